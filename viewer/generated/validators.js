// Generated from format.schema.json by `make viewer`. Do not edit.
import func1Module from "ajv/dist/runtime/ucs2length.js";
"use strict";
export const isAnalysis = validate125;
const schema20 = {"description":"How one model read one input.\n\nFor a task other than \"qa\", one text is the `context`. Of two, the first is the `question`.","properties":{"format":{"const":2,"default":2,"title":"Format","type":"integer"},"task":{"default":"qa","enum":["qa","masked_word","tagging","classification","next_word","next_sentence"],"title":"Task","type":"string"},"model":{"maxLength":4096,"title":"Model","type":"string"},"revision":{"maxLength":500,"title":"Revision","type":"string"},"weight_bits":{"anyOf":[{"const":8,"type":"integer"},{"type":"null"}],"default":null,"title":"Weight Bits"},"projection":{"enum":["pca","ica","tsne","umap"],"title":"Projection","type":"string"},"question":{"default":"","maxLength":4000,"title":"Question","type":"string"},"context":{"maxLength":200000,"title":"Context","type":"string"},"known_answer":{"anyOf":[{"maxLength":2000,"type":"string"},{"type":"null"}],"default":null,"title":"Known Answer"},"also_accepted":{"default":[],"items":{"maxLength":200000,"type":"string"},"title":"Also Accepted","type":"array"},"unanswerable":{"default":false,"title":"Unanswerable","type":"boolean"},"known_span":{"anyOf":[{"$ref":"#/$defs/Span"},{"type":"null"}],"default":null},"window":{"$ref":"#/$defs/Span"},"facts":{"default":[],"items":{"$ref":"#/$defs/Span"},"maxItems":512,"title":"Facts","type":"array"},"sentences":{"default":[],"items":{"$ref":"#/$defs/Span"},"maxItems":512,"title":"Sentences","type":"array"},"answer":{"anyOf":[{"$ref":"#/$defs/Answer"},{"type":"null"}],"default":null},"no_answer":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"default":null,"title":"No Answer"},"abstained":{"default":false,"title":"Abstained","type":"boolean"},"scores":{"anyOf":[{"$ref":"#/$defs/Scores"},{"type":"null"}],"default":null},"verdict":{"anyOf":[{"enum":["right","partly","wrong"],"type":"string"},{"type":"null"}],"default":null,"title":"Verdict"},"readout":{"anyOf":[{"enum":["fitted","own"],"type":"string"},{"type":"null"}],"default":null,"title":"Readout"},"settled":{"anyOf":[{"minimum":0,"type":"integer"},{"type":"null"}],"default":null,"title":"Settled"},"paths":{"anyOf":[{"$ref":"#/$defs/Paths"},{"type":"null"}],"default":null},"diagnosis":{"default":[],"items":{"$ref":"#/$defs/Diagnosis"},"maxItems":5,"title":"Diagnosis","type":"array"},"phases":{"anyOf":[{"$ref":"#/$defs/Phases"},{"type":"null"}],"default":null},"why":{"anyOf":[{"$ref":"#/$defs/Why"},{"type":"null"}],"default":null},"why_known":{"anyOf":[{"$ref":"#/$defs/Why"},{"type":"null"}],"default":null},"why_other":{"anyOf":[{"$ref":"#/$defs/Why"},{"type":"null"}],"default":null},"muting":{"anyOf":[{"$ref":"#/$defs/Muting"},{"type":"null"}],"default":null},"notices":{"default":[],"items":{"maxLength":500,"type":"string"},"maxItems":20,"title":"Notices","type":"array"},"groups":{"items":{"$ref":"#/$defs/Group"},"maxItems":512,"title":"Groups","type":"array"},"tokens":{"items":{"$ref":"#/$defs/Token"},"maxItems":512,"minItems":1,"title":"Tokens","type":"array"},"layers":{"items":{"$ref":"#/$defs/Layer"},"maxItems":129,"minItems":2,"title":"Layers","type":"array"},"cosines":{"anyOf":[{"$ref":"#/$defs/Cosines"},{"type":"null"}],"default":null},"retired":{"additionalProperties":true,"title":"Retired","type":"object"}},"required":["model","revision","projection","context","window","groups","tokens","layers"],"title":"Analysis","type":"object"};
const func1 = func1Module.default ?? func1Module;
const schema21 = {"properties":{"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"}},"required":["start","end"],"type":"object"};

function validate54(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate54.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((data.start === undefined) && (missing0 = "start")) || ((data.end === undefined) && (missing0 = "end"))){
validate54.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.start !== undefined){
let data0 = data.start;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate54.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs1){
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 < 0 || isNaN(data0)){
validate54.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data1 = data.end;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate54.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate54.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
}
}
}
else {
validate54.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate54.errors = vErrors;
return errors === 0;
}
validate54.evaluated = {"props":{"start":true,"end":true},"dynamicProps":false,"dynamicItems":false};

const schema22 = {"properties":{"text":{"maxLength":200000,"title":"Text","type":"string"},"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"},"probability":{"maximum":1,"minimum":0,"title":"Probability","type":"number"}},"required":["text","start","end","probability"],"type":"object"};

function validate59(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate59.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((data.text === undefined) && (missing0 = "text")) || ((data.start === undefined) && (missing0 = "start"))) || ((data.end === undefined) && (missing0 = "end"))) || ((data.probability === undefined) && (missing0 = "probability"))){
validate59.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.text !== undefined){
let data0 = data.text;
const _errs1 = errors;
if(errors === _errs1){
if(typeof data0 === "string"){
if(func1(data0) > 200000){
validate59.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate59.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.start !== undefined){
let data1 = data.start;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate59.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate59.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate59.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate59.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.probability !== undefined){
let data3 = data.probability;
const _errs7 = errors;
if(errors === _errs7){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 1 || isNaN(data3)){
validate59.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data3 < 0 || isNaN(data3)){
validate59.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate59.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
else {
validate59.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate59.errors = vErrors;
return errors === 0;
}
validate59.evaluated = {"props":{"text":true,"start":true,"end":true,"probability":true},"dynamicProps":false,"dynamicItems":false};

const schema23 = {"properties":{"start":{"items":{"type":"number"},"maxItems":512,"title":"Start","type":"array"},"end":{"items":{"type":"number"},"maxItems":512,"title":"End","type":"array"}},"required":["start","end"],"type":"object"};

function validate61(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate61.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((data.start === undefined) && (missing0 = "start")) || ((data.end === undefined) && (missing0 = "end"))){
validate61.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.start !== undefined){
let data0 = data.start;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 512){
validate61.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(!((typeof data1 == "number") && (isFinite(data1)))){
validate61.errors = [{instancePath:instancePath+"/start/" + i0,schemaPath:"#/properties/start/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate61.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(errors === _errs5){
if(Array.isArray(data2)){
if(data2.length > 512){
validate61.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid2 = true;
const len1 = data2.length;
for(let i1=0; i1<len1; i1++){
let data3 = data2[i1];
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate61.errors = [{instancePath:instancePath+"/end/" + i1,schemaPath:"#/properties/end/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid2 = _errs7 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate61.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
else {
validate61.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate61.errors = vErrors;
return errors === 0;
}
validate61.evaluated = {"props":{"start":true,"end":true},"dynamicProps":false,"dynamicItems":false};

const schema24 = {"properties":{"known":{"$ref":"#/$defs/Path"},"predicted":{"$ref":"#/$defs/Path"},"overtaken":{"anyOf":[{"minimum":0,"type":"integer"},{"type":"null"}],"title":"Overtaken"},"text":{"maxLength":500,"title":"Text","type":"string"}},"required":["known","predicted","overtaken","text"],"type":"object"};
const schema25 = {"properties":{"probabilities":{"items":{"maximum":1,"minimum":0,"type":"number"},"maxItems":129,"title":"Probabilities","type":"array"},"ranks":{"items":{"anyOf":[{"minimum":1,"type":"integer"},{"type":"null"}]},"maxItems":129,"title":"Ranks","type":"array"}},"required":["probabilities","ranks"],"type":"object"};

function validate64(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate64.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((data.probabilities === undefined) && (missing0 = "probabilities")) || ((data.ranks === undefined) && (missing0 = "ranks"))){
validate64.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.probabilities !== undefined){
let data0 = data.probabilities;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 129){
validate64.errors = [{instancePath:instancePath+"/probabilities",schemaPath:"#/properties/probabilities/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 > 1 || isNaN(data1)){
validate64.errors = [{instancePath:instancePath+"/probabilities/" + i0,schemaPath:"#/properties/probabilities/items/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data1 < 0 || isNaN(data1)){
validate64.errors = [{instancePath:instancePath+"/probabilities/" + i0,schemaPath:"#/properties/probabilities/items/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate64.errors = [{instancePath:instancePath+"/probabilities/" + i0,schemaPath:"#/properties/probabilities/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate64.errors = [{instancePath:instancePath+"/probabilities",schemaPath:"#/properties/probabilities/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.ranks !== undefined){
let data2 = data.ranks;
const _errs5 = errors;
if(errors === _errs5){
if(Array.isArray(data2)){
if(data2.length > 129){
validate64.errors = [{instancePath:instancePath+"/ranks",schemaPath:"#/properties/ranks/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid2 = true;
const len1 = data2.length;
for(let i1=0; i1<len1; i1++){
let data3 = data2[i1];
const _errs7 = errors;
const _errs8 = errors;
let valid3 = false;
const _errs9 = errors;
if(!(((typeof data3 == "number") && (!(data3 % 1) && !isNaN(data3))) && (isFinite(data3)))){
const err0 = {instancePath:instancePath+"/ranks/" + i1,schemaPath:"#/properties/ranks/items/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(errors === _errs9){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 < 1 || isNaN(data3)){
const err1 = {instancePath:instancePath+"/ranks/" + i1,schemaPath:"#/properties/ranks/items/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 1}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
var _valid0 = _errs9 === errors;
valid3 = valid3 || _valid0;
const _errs11 = errors;
if(data3 !== null){
const err2 = {instancePath:instancePath+"/ranks/" + i1,schemaPath:"#/properties/ranks/items/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs11 === errors;
valid3 = valid3 || _valid0;
if(!valid3){
const err3 = {instancePath:instancePath+"/ranks/" + i1,schemaPath:"#/properties/ranks/items/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate64.errors = vErrors;
return false;
}
else {
errors = _errs8;
if(vErrors !== null){
if(_errs8){
vErrors.length = _errs8;
}
else {
vErrors = null;
}
}
}
var valid2 = _errs7 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate64.errors = [{instancePath:instancePath+"/ranks",schemaPath:"#/properties/ranks/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
else {
validate64.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate64.errors = vErrors;
return errors === 0;
}
validate64.evaluated = {"props":{"probabilities":true,"ranks":true},"dynamicProps":false,"dynamicItems":false};


function validate63(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate63.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((data.known === undefined) && (missing0 = "known")) || ((data.predicted === undefined) && (missing0 = "predicted"))) || ((data.overtaken === undefined) && (missing0 = "overtaken"))) || ((data.text === undefined) && (missing0 = "text"))){
validate63.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.known !== undefined){
const _errs1 = errors;
if(!(validate64(data.known, {instancePath:instancePath+"/known",parentData:data,parentDataProperty:"known",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate64.errors : vErrors.concat(validate64.errors);
errors = vErrors.length;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.predicted !== undefined){
const _errs2 = errors;
if(!(validate64(data.predicted, {instancePath:instancePath+"/predicted",parentData:data,parentDataProperty:"predicted",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate64.errors : vErrors.concat(validate64.errors);
errors = vErrors.length;
}
var valid0 = _errs2 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.overtaken !== undefined){
let data2 = data.overtaken;
const _errs3 = errors;
const _errs4 = errors;
let valid1 = false;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
const err0 = {instancePath:instancePath+"/overtaken",schemaPath:"#/properties/overtaken/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
const err1 = {instancePath:instancePath+"/overtaken",schemaPath:"#/properties/overtaken/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
var _valid0 = _errs5 === errors;
valid1 = valid1 || _valid0;
const _errs7 = errors;
if(data2 !== null){
const err2 = {instancePath:instancePath+"/overtaken",schemaPath:"#/properties/overtaken/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs7 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err3 = {instancePath:instancePath+"/overtaken",schemaPath:"#/properties/overtaken/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate63.errors = vErrors;
return false;
}
else {
errors = _errs4;
if(vErrors !== null){
if(_errs4){
vErrors.length = _errs4;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.text !== undefined){
let data3 = data.text;
const _errs9 = errors;
if(errors === _errs9){
if(typeof data3 === "string"){
if(func1(data3) > 500){
validate63.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate63.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
else {
validate63.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate63.errors = vErrors;
return errors === 0;
}
validate63.evaluated = {"props":{"known":true,"predicted":true,"overtaken":true,"text":true},"dynamicProps":false,"dynamicItems":false};

const schema26 = {"properties":{"kind":{"maxLength":40,"title":"Kind","type":"string"},"text":{"maxLength":500,"title":"Text","type":"string"},"layer":{"minimum":0,"title":"Layer","type":"integer"}},"required":["kind","text","layer"],"type":"object"};

function validate68(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate68.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.kind === undefined) && (missing0 = "kind")) || ((data.text === undefined) && (missing0 = "text"))) || ((data.layer === undefined) && (missing0 = "layer"))){
validate68.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.kind !== undefined){
let data0 = data.kind;
const _errs1 = errors;
if(errors === _errs1){
if(typeof data0 === "string"){
if(func1(data0) > 40){
validate68.errors = [{instancePath:instancePath+"/kind",schemaPath:"#/properties/kind/maxLength",keyword:"maxLength",params:{limit: 40}}];
return false;
}
}
else {
validate68.errors = [{instancePath:instancePath+"/kind",schemaPath:"#/properties/kind/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.text !== undefined){
let data1 = data.text;
const _errs3 = errors;
if(errors === _errs3){
if(typeof data1 === "string"){
if(func1(data1) > 500){
validate68.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate68.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.layer !== undefined){
let data2 = data.layer;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate68.errors = [{instancePath:instancePath+"/layer",schemaPath:"#/properties/layer/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate68.errors = [{instancePath:instancePath+"/layer",schemaPath:"#/properties/layer/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate68.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate68.errors = vErrors;
return errors === 0;
}
validate68.evaluated = {"props":{"kind":true,"text":true,"layer":true},"dynamicProps":false,"dynamicItems":false};

const schema27 = {"properties":{"runs":{"maxItems":4,"minItems":4,"prefixItems":[{"anyOf":[{"$ref":"#/$defs/Run"},{"type":"null"}]},{"anyOf":[{"$ref":"#/$defs/Run"},{"type":"null"}]},{"anyOf":[{"$ref":"#/$defs/Run"},{"type":"null"}]},{"anyOf":[{"$ref":"#/$defs/Run"},{"type":"null"}]}],"title":"Runs","type":"array"},"fitted":{"title":"Fitted","type":"boolean"},"measured":{"default":[],"items":{"type":"boolean"},"maxItems":4,"title":"Measured","type":"array"},"usual":{"default":[],"items":{"$ref":"#/$defs/Usual"},"maxItems":4,"title":"Usual","type":"array"},"weak":{"default":[],"items":{"enum":[1,2,3,4],"type":"integer"},"maxItems":4,"title":"Weak","type":"array"},"per_text":{"default":false,"title":"Per Text","type":"boolean"},"unseen":{"default":[],"items":{"enum":[1,2,3,4],"type":"integer"},"maxItems":4,"title":"Unseen","type":"array"}},"required":["runs","fitted"],"type":"object"};
const schema28 = {"properties":{"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"}},"required":["start","end"],"type":"object"};

function validate71(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate71.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((data.start === undefined) && (missing0 = "start")) || ((data.end === undefined) && (missing0 = "end"))){
validate71.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.start !== undefined){
let data0 = data.start;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate71.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs1){
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 < 0 || isNaN(data0)){
validate71.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data1 = data.end;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate71.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate71.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
}
}
}
else {
validate71.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate71.errors = vErrors;
return errors === 0;
}
validate71.evaluated = {"props":{"start":true,"end":true},"dynamicProps":false,"dynamicItems":false};

const schema29 = {"properties":{"low":{"items":{"type":"number"},"maxItems":129,"title":"Low","type":"array"},"high":{"items":{"type":"number"},"maxItems":129,"title":"High","type":"array"},"shuffled":{"items":{"type":"number"},"maxItems":129,"title":"Shuffled","type":"array"}},"required":["low","high","shuffled"],"type":"object"};

function validate76(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate76.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.low === undefined) && (missing0 = "low")) || ((data.high === undefined) && (missing0 = "high"))) || ((data.shuffled === undefined) && (missing0 = "shuffled"))){
validate76.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.low !== undefined){
let data0 = data.low;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 129){
validate76.errors = [{instancePath:instancePath+"/low",schemaPath:"#/properties/low/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(!((typeof data1 == "number") && (isFinite(data1)))){
validate76.errors = [{instancePath:instancePath+"/low/" + i0,schemaPath:"#/properties/low/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate76.errors = [{instancePath:instancePath+"/low",schemaPath:"#/properties/low/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.high !== undefined){
let data2 = data.high;
const _errs5 = errors;
if(errors === _errs5){
if(Array.isArray(data2)){
if(data2.length > 129){
validate76.errors = [{instancePath:instancePath+"/high",schemaPath:"#/properties/high/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid2 = true;
const len1 = data2.length;
for(let i1=0; i1<len1; i1++){
let data3 = data2[i1];
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate76.errors = [{instancePath:instancePath+"/high/" + i1,schemaPath:"#/properties/high/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid2 = _errs7 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate76.errors = [{instancePath:instancePath+"/high",schemaPath:"#/properties/high/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.shuffled !== undefined){
let data4 = data.shuffled;
const _errs9 = errors;
if(errors === _errs9){
if(Array.isArray(data4)){
if(data4.length > 129){
validate76.errors = [{instancePath:instancePath+"/shuffled",schemaPath:"#/properties/shuffled/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid3 = true;
const len2 = data4.length;
for(let i2=0; i2<len2; i2++){
let data5 = data4[i2];
const _errs11 = errors;
if(!((typeof data5 == "number") && (isFinite(data5)))){
validate76.errors = [{instancePath:instancePath+"/shuffled/" + i2,schemaPath:"#/properties/shuffled/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid3 = _errs11 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate76.errors = [{instancePath:instancePath+"/shuffled",schemaPath:"#/properties/shuffled/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate76.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate76.errors = vErrors;
return errors === 0;
}
validate76.evaluated = {"props":{"low":true,"high":true,"shuffled":true},"dynamicProps":false,"dynamicItems":false};


function validate70(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate70.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.measured === undefined){
data.measured = [];
}
if(data.usual === undefined){
data.usual = [];
}
if(data.weak === undefined){
data.weak = [];
}
if(data.per_text === undefined){
data.per_text = false;
}
if(data.unseen === undefined){
data.unseen = [];
}
let missing0;
if(((data.runs === undefined) && (missing0 = "runs")) || ((data.fitted === undefined) && (missing0 = "fitted"))){
validate70.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.runs !== undefined){
let data0 = data.runs;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 4){
validate70.errors = [{instancePath:instancePath+"/runs",schemaPath:"#/properties/runs/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
if(data0.length < 4){
validate70.errors = [{instancePath:instancePath+"/runs",schemaPath:"#/properties/runs/minItems",keyword:"minItems",params:{limit: 4}}];
return false;
}
else {
const len0 = data0.length;
if(len0 > 0){
let data1 = data0[0];
const _errs3 = errors;
const _errs4 = errors;
let valid2 = false;
const _errs5 = errors;
if(!(validate71(data1, {instancePath:instancePath+"/runs/0",parentData:data0,parentDataProperty:0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate71.errors : vErrors.concat(validate71.errors);
errors = vErrors.length;
}
var _valid0 = _errs5 === errors;
valid2 = valid2 || _valid0;
if(_valid0){
var props0 = {};
props0.start = true;
props0.end = true;
}
const _errs6 = errors;
if(data1 !== null){
const err0 = {instancePath:instancePath+"/runs/0",schemaPath:"#/properties/runs/prefixItems/0/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
var _valid0 = _errs6 === errors;
valid2 = valid2 || _valid0;
if(!valid2){
const err1 = {instancePath:instancePath+"/runs/0",schemaPath:"#/properties/runs/prefixItems/0/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
validate70.errors = vErrors;
return false;
}
else {
errors = _errs4;
if(vErrors !== null){
if(_errs4){
vErrors.length = _errs4;
}
else {
vErrors = null;
}
}
}
var valid1 = _errs3 === errors;
}
if(valid1){
if(len0 > 1){
let data2 = data0[1];
const _errs8 = errors;
const _errs9 = errors;
let valid3 = false;
const _errs10 = errors;
if(!(validate71(data2, {instancePath:instancePath+"/runs/1",parentData:data0,parentDataProperty:1,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate71.errors : vErrors.concat(validate71.errors);
errors = vErrors.length;
}
var _valid1 = _errs10 === errors;
valid3 = valid3 || _valid1;
if(_valid1){
var props1 = {};
props1.start = true;
props1.end = true;
}
const _errs11 = errors;
if(data2 !== null){
const err2 = {instancePath:instancePath+"/runs/1",schemaPath:"#/properties/runs/prefixItems/1/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid1 = _errs11 === errors;
valid3 = valid3 || _valid1;
if(!valid3){
const err3 = {instancePath:instancePath+"/runs/1",schemaPath:"#/properties/runs/prefixItems/1/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate70.errors = vErrors;
return false;
}
else {
errors = _errs9;
if(vErrors !== null){
if(_errs9){
vErrors.length = _errs9;
}
else {
vErrors = null;
}
}
}
var valid1 = _errs8 === errors;
}
if(valid1){
if(len0 > 2){
let data3 = data0[2];
const _errs13 = errors;
const _errs14 = errors;
let valid4 = false;
const _errs15 = errors;
if(!(validate71(data3, {instancePath:instancePath+"/runs/2",parentData:data0,parentDataProperty:2,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate71.errors : vErrors.concat(validate71.errors);
errors = vErrors.length;
}
var _valid2 = _errs15 === errors;
valid4 = valid4 || _valid2;
if(_valid2){
var props2 = {};
props2.start = true;
props2.end = true;
}
const _errs16 = errors;
if(data3 !== null){
const err4 = {instancePath:instancePath+"/runs/2",schemaPath:"#/properties/runs/prefixItems/2/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
var _valid2 = _errs16 === errors;
valid4 = valid4 || _valid2;
if(!valid4){
const err5 = {instancePath:instancePath+"/runs/2",schemaPath:"#/properties/runs/prefixItems/2/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
validate70.errors = vErrors;
return false;
}
else {
errors = _errs14;
if(vErrors !== null){
if(_errs14){
vErrors.length = _errs14;
}
else {
vErrors = null;
}
}
}
var valid1 = _errs13 === errors;
}
if(valid1){
if(len0 > 3){
let data4 = data0[3];
const _errs18 = errors;
const _errs19 = errors;
let valid5 = false;
const _errs20 = errors;
if(!(validate71(data4, {instancePath:instancePath+"/runs/3",parentData:data0,parentDataProperty:3,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate71.errors : vErrors.concat(validate71.errors);
errors = vErrors.length;
}
var _valid3 = _errs20 === errors;
valid5 = valid5 || _valid3;
if(_valid3){
var props3 = {};
props3.start = true;
props3.end = true;
}
const _errs21 = errors;
if(data4 !== null){
const err6 = {instancePath:instancePath+"/runs/3",schemaPath:"#/properties/runs/prefixItems/3/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid3 = _errs21 === errors;
valid5 = valid5 || _valid3;
if(!valid5){
const err7 = {instancePath:instancePath+"/runs/3",schemaPath:"#/properties/runs/prefixItems/3/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
validate70.errors = vErrors;
return false;
}
else {
errors = _errs19;
if(vErrors !== null){
if(_errs19){
vErrors.length = _errs19;
}
else {
vErrors = null;
}
}
}
var valid1 = _errs18 === errors;
}
}
}
}
}
}
}
else {
validate70.errors = [{instancePath:instancePath+"/runs",schemaPath:"#/properties/runs/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.fitted !== undefined){
const _errs23 = errors;
if(typeof data.fitted !== "boolean"){
validate70.errors = [{instancePath:instancePath+"/fitted",schemaPath:"#/properties/fitted/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs23 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data6 = data.measured;
const _errs25 = errors;
if(errors === _errs25){
if(Array.isArray(data6)){
if(data6.length > 4){
validate70.errors = [{instancePath:instancePath+"/measured",schemaPath:"#/properties/measured/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
var valid6 = true;
const len1 = data6.length;
for(let i0=0; i0<len1; i0++){
const _errs27 = errors;
if(typeof data6[i0] !== "boolean"){
validate70.errors = [{instancePath:instancePath+"/measured/" + i0,schemaPath:"#/properties/measured/items/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid6 = _errs27 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate70.errors = [{instancePath:instancePath+"/measured",schemaPath:"#/properties/measured/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs25 === errors;
if(valid0){
let data8 = data.usual;
const _errs29 = errors;
if(errors === _errs29){
if(Array.isArray(data8)){
if(data8.length > 4){
validate70.errors = [{instancePath:instancePath+"/usual",schemaPath:"#/properties/usual/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
var valid7 = true;
const len2 = data8.length;
for(let i1=0; i1<len2; i1++){
const _errs31 = errors;
if(!(validate76(data8[i1], {instancePath:instancePath+"/usual/" + i1,parentData:data8,parentDataProperty:i1,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate76.errors : vErrors.concat(validate76.errors);
errors = vErrors.length;
}
var valid7 = _errs31 === errors;
if(!valid7){
break;
}
}
}
}
else {
validate70.errors = [{instancePath:instancePath+"/usual",schemaPath:"#/properties/usual/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs29 === errors;
if(valid0){
let data10 = data.weak;
const _errs32 = errors;
if(errors === _errs32){
if(Array.isArray(data10)){
if(data10.length > 4){
validate70.errors = [{instancePath:instancePath+"/weak",schemaPath:"#/properties/weak/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
var valid8 = true;
const len3 = data10.length;
for(let i2=0; i2<len3; i2++){
let data11 = data10[i2];
const _errs34 = errors;
if(!(((typeof data11 == "number") && (!(data11 % 1) && !isNaN(data11))) && (isFinite(data11)))){
validate70.errors = [{instancePath:instancePath+"/weak/" + i2,schemaPath:"#/properties/weak/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(!((((data11 === 1) || (data11 === 2)) || (data11 === 3)) || (data11 === 4))){
validate70.errors = [{instancePath:instancePath+"/weak/" + i2,schemaPath:"#/properties/weak/items/enum",keyword:"enum",params:{allowedValues: schema27.properties.weak.items.enum}}];
return false;
}
var valid8 = _errs34 === errors;
if(!valid8){
break;
}
}
}
}
else {
validate70.errors = [{instancePath:instancePath+"/weak",schemaPath:"#/properties/weak/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs32 === errors;
if(valid0){
const _errs36 = errors;
if(typeof data.per_text !== "boolean"){
validate70.errors = [{instancePath:instancePath+"/per_text",schemaPath:"#/properties/per_text/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs36 === errors;
if(valid0){
let data13 = data.unseen;
const _errs38 = errors;
if(errors === _errs38){
if(Array.isArray(data13)){
if(data13.length > 4){
validate70.errors = [{instancePath:instancePath+"/unseen",schemaPath:"#/properties/unseen/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
var valid9 = true;
const len4 = data13.length;
for(let i3=0; i3<len4; i3++){
let data14 = data13[i3];
const _errs40 = errors;
if(!(((typeof data14 == "number") && (!(data14 % 1) && !isNaN(data14))) && (isFinite(data14)))){
validate70.errors = [{instancePath:instancePath+"/unseen/" + i3,schemaPath:"#/properties/unseen/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(!((((data14 === 1) || (data14 === 2)) || (data14 === 3)) || (data14 === 4))){
validate70.errors = [{instancePath:instancePath+"/unseen/" + i3,schemaPath:"#/properties/unseen/items/enum",keyword:"enum",params:{allowedValues: schema27.properties.unseen.items.enum}}];
return false;
}
var valid9 = _errs40 === errors;
if(!valid9){
break;
}
}
}
}
else {
validate70.errors = [{instancePath:instancePath+"/unseen",schemaPath:"#/properties/unseen/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs38 === errors;
}
}
}
}
}
}
}
}
else {
validate70.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate70.errors = vErrors;
return errors === 0;
}
validate70.evaluated = {"props":{"runs":true,"fitted":true,"measured":true,"usual":true,"weak":true,"per_text":true,"unseen":true},"dynamicProps":false,"dynamicItems":false};

const schema30 = {"description":"The attribution of an answer to words, and the layers in which it needs the question.","properties":{"answer":{"$ref":"#/$defs/Answer"},"no_answer":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"default":null,"title":"No Answer"},"words":{"items":{"$ref":"#/$defs/WordWeight"},"maxItems":512,"title":"Words","type":"array"},"effects":{"default":[],"items":{"$ref":"#/$defs/Effect"},"maxItems":5,"title":"Effects","type":"array"},"left":{"maximum":1,"minimum":0,"title":"Left","type":"number"},"matching":{"anyOf":[{"$ref":"#/$defs/Run"},{"type":"null"}]},"kept":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"title":"Kept"}},"required":["answer","words","left","matching","kept"],"title":"Why","type":"object"};
const schema31 = {"properties":{"side":{"enum":["question","context"],"title":"Side","type":"string"},"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"},"weight":{"maximum":1,"minimum":0,"title":"Weight","type":"number"}},"required":["side","start","end","weight"],"type":"object"};

function validate81(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate81.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((data.side === undefined) && (missing0 = "side")) || ((data.start === undefined) && (missing0 = "start"))) || ((data.end === undefined) && (missing0 = "end"))) || ((data.weight === undefined) && (missing0 = "weight"))){
validate81.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.side !== undefined){
let data0 = data.side;
const _errs1 = errors;
if(typeof data0 !== "string"){
validate81.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((data0 === "question") || (data0 === "context"))){
validate81.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/enum",keyword:"enum",params:{allowedValues: schema31.properties.side.enum}}];
return false;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.start !== undefined){
let data1 = data.start;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate81.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate81.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate81.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate81.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.weight !== undefined){
let data3 = data.weight;
const _errs7 = errors;
if(errors === _errs7){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 1 || isNaN(data3)){
validate81.errors = [{instancePath:instancePath+"/weight",schemaPath:"#/properties/weight/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data3 < 0 || isNaN(data3)){
validate81.errors = [{instancePath:instancePath+"/weight",schemaPath:"#/properties/weight/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate81.errors = [{instancePath:instancePath+"/weight",schemaPath:"#/properties/weight/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
else {
validate81.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate81.errors = vErrors;
return errors === 0;
}
validate81.evaluated = {"props":{"side":true,"start":true,"end":true,"weight":true},"dynamicProps":false,"dynamicItems":false};

const schema32 = {"properties":{"side":{"enum":["question","context"],"title":"Side","type":"string"},"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"},"probability":{"maximum":1,"minimum":0,"title":"Probability","type":"number"}},"required":["side","start","end","probability"],"type":"object"};

function validate83(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate83.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((data.side === undefined) && (missing0 = "side")) || ((data.start === undefined) && (missing0 = "start"))) || ((data.end === undefined) && (missing0 = "end"))) || ((data.probability === undefined) && (missing0 = "probability"))){
validate83.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.side !== undefined){
let data0 = data.side;
const _errs1 = errors;
if(typeof data0 !== "string"){
validate83.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((data0 === "question") || (data0 === "context"))){
validate83.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/enum",keyword:"enum",params:{allowedValues: schema32.properties.side.enum}}];
return false;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.start !== undefined){
let data1 = data.start;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate83.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate83.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate83.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate83.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.probability !== undefined){
let data3 = data.probability;
const _errs7 = errors;
if(errors === _errs7){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 1 || isNaN(data3)){
validate83.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data3 < 0 || isNaN(data3)){
validate83.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate83.errors = [{instancePath:instancePath+"/probability",schemaPath:"#/properties/probability/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
else {
validate83.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate83.errors = vErrors;
return errors === 0;
}
validate83.evaluated = {"props":{"side":true,"start":true,"end":true,"probability":true},"dynamicProps":false,"dynamicItems":false};


function validate79(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate79.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.no_answer === undefined){
data.no_answer = null;
}
if(data.effects === undefined){
data.effects = [];
}
let missing0;
if((((((data.answer === undefined) && (missing0 = "answer")) || ((data.words === undefined) && (missing0 = "words"))) || ((data.left === undefined) && (missing0 = "left"))) || ((data.matching === undefined) && (missing0 = "matching"))) || ((data.kept === undefined) && (missing0 = "kept"))){
validate79.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.answer !== undefined){
const _errs1 = errors;
if(!(validate59(data.answer, {instancePath:instancePath+"/answer",parentData:data,parentDataProperty:"answer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate59.errors : vErrors.concat(validate59.errors);
errors = vErrors.length;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data1 = data.no_answer;
const _errs2 = errors;
const _errs3 = errors;
let valid1 = false;
const _errs4 = errors;
if(errors === _errs4){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 > 1 || isNaN(data1)){
const err0 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
else {
if(data1 < 0 || isNaN(data1)){
const err1 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
else {
const err2 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
var _valid0 = _errs4 === errors;
valid1 = valid1 || _valid0;
const _errs6 = errors;
if(data1 !== null){
const err3 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
var _valid0 = _errs6 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err4 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
validate79.errors = vErrors;
return false;
}
else {
errors = _errs3;
if(vErrors !== null){
if(_errs3){
vErrors.length = _errs3;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs2 === errors;
if(valid0){
if(data.words !== undefined){
let data2 = data.words;
const _errs8 = errors;
if(errors === _errs8){
if(Array.isArray(data2)){
if(data2.length > 512){
validate79.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid2 = true;
const len0 = data2.length;
for(let i0=0; i0<len0; i0++){
const _errs10 = errors;
if(!(validate81(data2[i0], {instancePath:instancePath+"/words/" + i0,parentData:data2,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate81.errors : vErrors.concat(validate81.errors);
errors = vErrors.length;
}
var valid2 = _errs10 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate79.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs8 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data4 = data.effects;
const _errs11 = errors;
if(errors === _errs11){
if(Array.isArray(data4)){
if(data4.length > 5){
validate79.errors = [{instancePath:instancePath+"/effects",schemaPath:"#/properties/effects/maxItems",keyword:"maxItems",params:{limit: 5}}];
return false;
}
else {
var valid3 = true;
const len1 = data4.length;
for(let i1=0; i1<len1; i1++){
const _errs13 = errors;
if(!(validate83(data4[i1], {instancePath:instancePath+"/effects/" + i1,parentData:data4,parentDataProperty:i1,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate83.errors : vErrors.concat(validate83.errors);
errors = vErrors.length;
}
var valid3 = _errs13 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate79.errors = [{instancePath:instancePath+"/effects",schemaPath:"#/properties/effects/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs11 === errors;
if(valid0){
if(data.left !== undefined){
let data6 = data.left;
const _errs14 = errors;
if(errors === _errs14){
if((typeof data6 == "number") && (isFinite(data6))){
if(data6 > 1 || isNaN(data6)){
validate79.errors = [{instancePath:instancePath+"/left",schemaPath:"#/properties/left/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data6 < 0 || isNaN(data6)){
validate79.errors = [{instancePath:instancePath+"/left",schemaPath:"#/properties/left/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate79.errors = [{instancePath:instancePath+"/left",schemaPath:"#/properties/left/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs14 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.matching !== undefined){
let data7 = data.matching;
const _errs16 = errors;
const _errs17 = errors;
let valid4 = false;
const _errs18 = errors;
if(!(validate71(data7, {instancePath:instancePath+"/matching",parentData:data,parentDataProperty:"matching",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate71.errors : vErrors.concat(validate71.errors);
errors = vErrors.length;
}
var _valid1 = _errs18 === errors;
valid4 = valid4 || _valid1;
if(_valid1){
var props0 = {};
props0.start = true;
props0.end = true;
}
const _errs19 = errors;
if(data7 !== null){
const err5 = {instancePath:instancePath+"/matching",schemaPath:"#/properties/matching/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
var _valid1 = _errs19 === errors;
valid4 = valid4 || _valid1;
if(!valid4){
const err6 = {instancePath:instancePath+"/matching",schemaPath:"#/properties/matching/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
validate79.errors = vErrors;
return false;
}
else {
errors = _errs17;
if(vErrors !== null){
if(_errs17){
vErrors.length = _errs17;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs16 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.kept !== undefined){
let data8 = data.kept;
const _errs21 = errors;
const _errs22 = errors;
let valid5 = false;
const _errs23 = errors;
if(errors === _errs23){
if((typeof data8 == "number") && (isFinite(data8))){
if(data8 > 1 || isNaN(data8)){
const err7 = {instancePath:instancePath+"/kept",schemaPath:"#/properties/kept/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
else {
if(data8 < 0 || isNaN(data8)){
const err8 = {instancePath:instancePath+"/kept",schemaPath:"#/properties/kept/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
}
}
else {
const err9 = {instancePath:instancePath+"/kept",schemaPath:"#/properties/kept/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
}
var _valid2 = _errs23 === errors;
valid5 = valid5 || _valid2;
const _errs25 = errors;
if(data8 !== null){
const err10 = {instancePath:instancePath+"/kept",schemaPath:"#/properties/kept/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
var _valid2 = _errs25 === errors;
valid5 = valid5 || _valid2;
if(!valid5){
const err11 = {instancePath:instancePath+"/kept",schemaPath:"#/properties/kept/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
validate79.errors = vErrors;
return false;
}
else {
errors = _errs22;
if(vErrors !== null){
if(_errs22){
vErrors.length = _errs22;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs21 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
else {
validate79.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate79.errors = vErrors;
return errors === 0;
}
validate79.evaluated = {"props":{"answer":true,"no_answer":true,"words":true,"effects":true,"left":true,"matching":true,"kept":true},"dynamicProps":false,"dynamicItems":false};

const schema33 = {"properties":{"words":{"items":{"$ref":"#/$defs/Place"},"maxItems":512,"title":"Words","type":"array"},"answer":{"$ref":"#/$defs/Span"},"before":{"maximum":1,"minimum":0,"title":"Before","type":"number"},"after":{"maximum":1,"minimum":0,"title":"After","type":"number"},"no_answer":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"default":null,"title":"No Answer"},"abstained":{"default":false,"title":"Abstained","type":"boolean"}},"required":["words","answer","before","after"],"type":"object"};
const schema34 = {"properties":{"side":{"enum":["question","context"],"title":"Side","type":"string"},"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"}},"required":["side","start","end"],"type":"object"};

function validate90(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate90.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.side === undefined) && (missing0 = "side")) || ((data.start === undefined) && (missing0 = "start"))) || ((data.end === undefined) && (missing0 = "end"))){
validate90.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.side !== undefined){
let data0 = data.side;
const _errs1 = errors;
if(typeof data0 !== "string"){
validate90.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((data0 === "question") || (data0 === "context"))){
validate90.errors = [{instancePath:instancePath+"/side",schemaPath:"#/properties/side/enum",keyword:"enum",params:{allowedValues: schema34.properties.side.enum}}];
return false;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.start !== undefined){
let data1 = data.start;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate90.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate90.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate90.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate90.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate90.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate90.errors = vErrors;
return errors === 0;
}
validate90.evaluated = {"props":{"side":true,"start":true,"end":true},"dynamicProps":false,"dynamicItems":false};


function validate89(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate89.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.no_answer === undefined){
data.no_answer = null;
}
if(data.abstained === undefined){
data.abstained = false;
}
let missing0;
if(((((data.words === undefined) && (missing0 = "words")) || ((data.answer === undefined) && (missing0 = "answer"))) || ((data.before === undefined) && (missing0 = "before"))) || ((data.after === undefined) && (missing0 = "after"))){
validate89.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.words !== undefined){
let data0 = data.words;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 512){
validate89.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
const _errs3 = errors;
if(!(validate90(data0[i0], {instancePath:instancePath+"/words/" + i0,parentData:data0,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate89.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.answer !== undefined){
const _errs4 = errors;
if(!(validate54(data.answer, {instancePath:instancePath+"/answer",parentData:data,parentDataProperty:"answer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid0 = _errs4 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.before !== undefined){
let data3 = data.before;
const _errs5 = errors;
if(errors === _errs5){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 > 1 || isNaN(data3)){
validate89.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data3 < 0 || isNaN(data3)){
validate89.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate89.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.after !== undefined){
let data4 = data.after;
const _errs7 = errors;
if(errors === _errs7){
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 1 || isNaN(data4)){
validate89.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data4 < 0 || isNaN(data4)){
validate89.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate89.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data5 = data.no_answer;
const _errs9 = errors;
const _errs10 = errors;
let valid2 = false;
const _errs11 = errors;
if(errors === _errs11){
if((typeof data5 == "number") && (isFinite(data5))){
if(data5 > 1 || isNaN(data5)){
const err0 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
else {
if(data5 < 0 || isNaN(data5)){
const err1 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
else {
const err2 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
var _valid0 = _errs11 === errors;
valid2 = valid2 || _valid0;
const _errs13 = errors;
if(data5 !== null){
const err3 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
var _valid0 = _errs13 === errors;
valid2 = valid2 || _valid0;
if(!valid2){
const err4 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
validate89.errors = vErrors;
return false;
}
else {
errors = _errs10;
if(vErrors !== null){
if(_errs10){
vErrors.length = _errs10;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs9 === errors;
if(valid0){
const _errs15 = errors;
if(typeof data.abstained !== "boolean"){
validate89.errors = [{instancePath:instancePath+"/abstained",schemaPath:"#/properties/abstained/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs15 === errors;
}
}
}
}
}
}
}
else {
validate89.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate89.errors = vErrors;
return errors === 0;
}
validate89.evaluated = {"props":{"words":true,"answer":true,"before":true,"after":true,"no_answer":true,"abstained":true},"dynamicProps":false,"dynamicItems":false};

const schema35 = {"properties":{"id":{"maxLength":40,"title":"Id","type":"string"},"label":{"maxLength":40,"title":"Label","type":"string"},"style":{"enum":["answer","known","question","fact","fact2","fact3","fact4","fact5","fact6","added","context","special"],"title":"Style","type":"string"}},"required":["id","label","style"],"type":"object"};

function validate94(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate94.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.id === undefined) && (missing0 = "id")) || ((data.label === undefined) && (missing0 = "label"))) || ((data.style === undefined) && (missing0 = "style"))){
validate94.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.id !== undefined){
let data0 = data.id;
const _errs1 = errors;
if(errors === _errs1){
if(typeof data0 === "string"){
if(func1(data0) > 40){
validate94.errors = [{instancePath:instancePath+"/id",schemaPath:"#/properties/id/maxLength",keyword:"maxLength",params:{limit: 40}}];
return false;
}
}
else {
validate94.errors = [{instancePath:instancePath+"/id",schemaPath:"#/properties/id/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.label !== undefined){
let data1 = data.label;
const _errs3 = errors;
if(errors === _errs3){
if(typeof data1 === "string"){
if(func1(data1) > 40){
validate94.errors = [{instancePath:instancePath+"/label",schemaPath:"#/properties/label/maxLength",keyword:"maxLength",params:{limit: 40}}];
return false;
}
}
else {
validate94.errors = [{instancePath:instancePath+"/label",schemaPath:"#/properties/label/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.style !== undefined){
let data2 = data.style;
const _errs5 = errors;
if(typeof data2 !== "string"){
validate94.errors = [{instancePath:instancePath+"/style",schemaPath:"#/properties/style/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((((((((((data2 === "answer") || (data2 === "known")) || (data2 === "question")) || (data2 === "fact")) || (data2 === "fact2")) || (data2 === "fact3")) || (data2 === "fact4")) || (data2 === "fact5")) || (data2 === "fact6")) || (data2 === "added")) || (data2 === "context")) || (data2 === "special"))){
validate94.errors = [{instancePath:instancePath+"/style",schemaPath:"#/properties/style/enum",keyword:"enum",params:{allowedValues: schema35.properties.style.enum}}];
return false;
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate94.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate94.errors = vErrors;
return errors === 0;
}
validate94.evaluated = {"props":{"id":true,"label":true,"style":true},"dynamicProps":false,"dynamicItems":false};

const schema36 = {"properties":{"text":{"maxLength":200000,"title":"Text","type":"string"},"start":{"minimum":0,"title":"Start","type":"integer"},"end":{"minimum":0,"title":"End","type":"integer"},"role":{"enum":["question","fact","context","answer","special"],"title":"Role","type":"string"},"group":{"maxLength":40,"title":"Group","type":"string"},"word":{"$ref":"#/$defs/Span"}},"required":["text","start","end","role","group","word"],"type":"object"};

function validate96(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate96.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((((data.text === undefined) && (missing0 = "text")) || ((data.start === undefined) && (missing0 = "start"))) || ((data.end === undefined) && (missing0 = "end"))) || ((data.role === undefined) && (missing0 = "role"))) || ((data.group === undefined) && (missing0 = "group"))) || ((data.word === undefined) && (missing0 = "word"))){
validate96.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.text !== undefined){
let data0 = data.text;
const _errs1 = errors;
if(errors === _errs1){
if(typeof data0 === "string"){
if(func1(data0) > 200000){
validate96.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate96.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.start !== undefined){
let data1 = data.start;
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate96.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate96.errors = [{instancePath:instancePath+"/start",schemaPath:"#/properties/start/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.end !== undefined){
let data2 = data.end;
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate96.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate96.errors = [{instancePath:instancePath+"/end",schemaPath:"#/properties/end/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.role !== undefined){
let data3 = data.role;
const _errs7 = errors;
if(typeof data3 !== "string"){
validate96.errors = [{instancePath:instancePath+"/role",schemaPath:"#/properties/role/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!(((((data3 === "question") || (data3 === "fact")) || (data3 === "context")) || (data3 === "answer")) || (data3 === "special"))){
validate96.errors = [{instancePath:instancePath+"/role",schemaPath:"#/properties/role/enum",keyword:"enum",params:{allowedValues: schema36.properties.role.enum}}];
return false;
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.group !== undefined){
let data4 = data.group;
const _errs9 = errors;
if(errors === _errs9){
if(typeof data4 === "string"){
if(func1(data4) > 40){
validate96.errors = [{instancePath:instancePath+"/group",schemaPath:"#/properties/group/maxLength",keyword:"maxLength",params:{limit: 40}}];
return false;
}
}
else {
validate96.errors = [{instancePath:instancePath+"/group",schemaPath:"#/properties/group/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.word !== undefined){
const _errs11 = errors;
if(!(validate54(data.word, {instancePath:instancePath+"/word",parentData:data,parentDataProperty:"word",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid0 = _errs11 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
else {
validate96.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate96.errors = vErrors;
return errors === 0;
}
validate96.evaluated = {"props":{"text":true,"start":true,"end":true,"role":true,"group":true,"word":true},"dynamicProps":false,"dynamicItems":false};

const schema37 = {"description":"One layer's picture, and what was measured in its full space.","properties":{"points":{"items":{"maxItems":2,"minItems":2,"prefixItems":[{"type":"number"},{"type":"number"}],"type":"array"},"maxItems":512,"title":"Points","type":"array"},"variance_kept":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"title":"Variance Kept"},"neighbours_kept":{"maximum":1,"minimum":0,"title":"Neighbours Kept","type":"number"},"neighbours":{"items":{"items":{"exclusiveMaximum":512,"minimum":0,"type":"integer"},"maxItems":20,"type":"array"},"maxItems":512,"title":"Neighbours","type":"array"},"clusters":{"items":{"exclusiveMaximum":20,"minimum":-1,"type":"integer"},"maxItems":512,"title":"Clusters","type":"array"},"phase":{"anyOf":[{"enum":[1,2,3,4],"type":"integer"},{"type":"null"}],"default":null,"title":"Phase"},"signals":{"anyOf":[{"$ref":"#/$defs/Signals"},{"maxItems":0,"minItems":0,"type":"array"}],"default":[],"title":"Signals"},"candidates":{"default":[],"items":{"$ref":"#/$defs/Answer"},"maxItems":512,"title":"Candidates","type":"array"},"no_answer":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"default":null,"title":"No Answer"},"closeness":{"default":[],"items":{"type":"number"},"title":"Closeness","type":"array"},"repeat_similarity":{"anyOf":[{"type":"number"},{"type":"null"}],"default":null,"title":"Repeat Similarity"},"evidence":{"default":[],"items":{"$ref":"#/$defs/Evidence"},"maxItems":4,"title":"Evidence","type":"array"}},"required":["points","variance_kept","neighbours_kept","neighbours","clusters"],"title":"Layer","type":"object"};
const schema38 = {"maxItems":4,"minItems":4,"prefixItems":[{"title":"Topics","type":"number"},{"title":"Relations","type":"number"},{"title":"Matching","type":"number"},{"title":"Extraction","type":"number"}],"type":"array"};

function validate100(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate100.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(Array.isArray(data)){
if(data.length > 4){
validate100.errors = [{instancePath,schemaPath:"#/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
if(data.length < 4){
validate100.errors = [{instancePath,schemaPath:"#/minItems",keyword:"minItems",params:{limit: 4}}];
return false;
}
else {
const len0 = data.length;
if(len0 > 0){
let data0 = data[0];
const _errs1 = errors;
if(!((typeof data0 == "number") && (isFinite(data0)))){
validate100.errors = [{instancePath:instancePath+"/0",schemaPath:"#/prefixItems/0/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs1 === errors;
}
if(valid0){
if(len0 > 1){
let data1 = data[1];
const _errs3 = errors;
if(!((typeof data1 == "number") && (isFinite(data1)))){
validate100.errors = [{instancePath:instancePath+"/1",schemaPath:"#/prefixItems/1/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs3 === errors;
}
if(valid0){
if(len0 > 2){
let data2 = data[2];
const _errs5 = errors;
if(!((typeof data2 == "number") && (isFinite(data2)))){
validate100.errors = [{instancePath:instancePath+"/2",schemaPath:"#/prefixItems/2/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs5 === errors;
}
if(valid0){
if(len0 > 3){
let data3 = data[3];
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate100.errors = [{instancePath:instancePath+"/3",schemaPath:"#/prefixItems/3/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs7 === errors;
}
}
}
}
}
}
}
else {
validate100.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
validate100.errors = vErrors;
return errors === 0;
}
validate100.evaluated = {"items":4,"dynamicProps":false,"dynamicItems":false};

const schema39 = {"properties":{"phase":{"enum":[1,2,3,4],"title":"Phase","type":"integer"},"text":{"maxLength":500,"title":"Text","type":"string"},"marks":{"items":{"$ref":"#/$defs/Mark"},"maxItems":3,"title":"Marks","type":"array"}},"required":["phase","text","marks"],"type":"object"};
const schema40 = {"properties":{"kind":{"enum":["pair","group"],"title":"Kind","type":"string"},"tokens":{"items":{"minimum":0,"type":"integer"},"maxItems":6,"minItems":1,"title":"Tokens","type":"array"},"value":{"title":"Value","type":"number"},"at_first":{"title":"At First","type":"number"}},"required":["kind","tokens","value","at_first"],"type":"object"};

function validate104(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate104.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((((data.kind === undefined) && (missing0 = "kind")) || ((data.tokens === undefined) && (missing0 = "tokens"))) || ((data.value === undefined) && (missing0 = "value"))) || ((data.at_first === undefined) && (missing0 = "at_first"))){
validate104.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.kind !== undefined){
let data0 = data.kind;
const _errs1 = errors;
if(typeof data0 !== "string"){
validate104.errors = [{instancePath:instancePath+"/kind",schemaPath:"#/properties/kind/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((data0 === "pair") || (data0 === "group"))){
validate104.errors = [{instancePath:instancePath+"/kind",schemaPath:"#/properties/kind/enum",keyword:"enum",params:{allowedValues: schema40.properties.kind.enum}}];
return false;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.tokens !== undefined){
let data1 = data.tokens;
const _errs3 = errors;
if(errors === _errs3){
if(Array.isArray(data1)){
if(data1.length > 6){
validate104.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/maxItems",keyword:"maxItems",params:{limit: 6}}];
return false;
}
else {
if(data1.length < 1){
validate104.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/minItems",keyword:"minItems",params:{limit: 1}}];
return false;
}
else {
var valid1 = true;
const len0 = data1.length;
for(let i0=0; i0<len0; i0++){
let data2 = data1[i0];
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate104.errors = [{instancePath:instancePath+"/tokens/" + i0,schemaPath:"#/properties/tokens/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate104.errors = [{instancePath:instancePath+"/tokens/" + i0,schemaPath:"#/properties/tokens/items/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid1 = _errs5 === errors;
if(!valid1){
break;
}
}
}
}
}
else {
validate104.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.value !== undefined){
let data3 = data.value;
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate104.errors = [{instancePath:instancePath+"/value",schemaPath:"#/properties/value/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.at_first !== undefined){
let data4 = data.at_first;
const _errs9 = errors;
if(!((typeof data4 == "number") && (isFinite(data4)))){
validate104.errors = [{instancePath:instancePath+"/at_first",schemaPath:"#/properties/at_first/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
else {
validate104.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate104.errors = vErrors;
return errors === 0;
}
validate104.evaluated = {"props":{"kind":true,"tokens":true,"value":true,"at_first":true},"dynamicProps":false,"dynamicItems":false};


function validate103(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate103.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.phase === undefined) && (missing0 = "phase")) || ((data.text === undefined) && (missing0 = "text"))) || ((data.marks === undefined) && (missing0 = "marks"))){
validate103.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.phase !== undefined){
let data0 = data.phase;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate103.errors = [{instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(!((((data0 === 1) || (data0 === 2)) || (data0 === 3)) || (data0 === 4))){
validate103.errors = [{instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/enum",keyword:"enum",params:{allowedValues: schema39.properties.phase.enum}}];
return false;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.text !== undefined){
let data1 = data.text;
const _errs3 = errors;
if(errors === _errs3){
if(typeof data1 === "string"){
if(func1(data1) > 500){
validate103.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate103.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.marks !== undefined){
let data2 = data.marks;
const _errs5 = errors;
if(errors === _errs5){
if(Array.isArray(data2)){
if(data2.length > 3){
validate103.errors = [{instancePath:instancePath+"/marks",schemaPath:"#/properties/marks/maxItems",keyword:"maxItems",params:{limit: 3}}];
return false;
}
else {
var valid1 = true;
const len0 = data2.length;
for(let i0=0; i0<len0; i0++){
const _errs7 = errors;
if(!(validate104(data2[i0], {instancePath:instancePath+"/marks/" + i0,parentData:data2,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate104.errors : vErrors.concat(validate104.errors);
errors = vErrors.length;
}
var valid1 = _errs7 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate103.errors = [{instancePath:instancePath+"/marks",schemaPath:"#/properties/marks/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate103.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate103.errors = vErrors;
return errors === 0;
}
validate103.evaluated = {"props":{"phase":true,"text":true,"marks":true},"dynamicProps":false,"dynamicItems":false};


function validate99(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate99.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.phase === undefined){
data.phase = null;
}
if(data.signals === undefined){
data.signals = [];
}
if(data.candidates === undefined){
data.candidates = [];
}
if(data.no_answer === undefined){
data.no_answer = null;
}
if(data.closeness === undefined){
data.closeness = [];
}
if(data.repeat_similarity === undefined){
data.repeat_similarity = null;
}
if(data.evidence === undefined){
data.evidence = [];
}
let missing0;
if((((((data.points === undefined) && (missing0 = "points")) || ((data.variance_kept === undefined) && (missing0 = "variance_kept"))) || ((data.neighbours_kept === undefined) && (missing0 = "neighbours_kept"))) || ((data.neighbours === undefined) && (missing0 = "neighbours"))) || ((data.clusters === undefined) && (missing0 = "clusters"))){
validate99.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.points !== undefined){
let data0 = data.points;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 512){
validate99.errors = [{instancePath:instancePath+"/points",schemaPath:"#/properties/points/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(errors === _errs3){
if(Array.isArray(data1)){
if(data1.length > 2){
validate99.errors = [{instancePath:instancePath+"/points/" + i0,schemaPath:"#/properties/points/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data1.length < 2){
validate99.errors = [{instancePath:instancePath+"/points/" + i0,schemaPath:"#/properties/points/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len1 = data1.length;
if(len1 > 0){
let data2 = data1[0];
const _errs5 = errors;
if(!((typeof data2 == "number") && (isFinite(data2)))){
validate99.errors = [{instancePath:instancePath+"/points/" + i0+"/0",schemaPath:"#/properties/points/items/prefixItems/0/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid2 = _errs5 === errors;
}
if(valid2){
if(len1 > 1){
let data3 = data1[1];
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate99.errors = [{instancePath:instancePath+"/points/" + i0+"/1",schemaPath:"#/properties/points/items/prefixItems/1/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid2 = _errs7 === errors;
}
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/points/" + i0,schemaPath:"#/properties/points/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/points",schemaPath:"#/properties/points/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.variance_kept !== undefined){
let data4 = data.variance_kept;
const _errs9 = errors;
const _errs10 = errors;
let valid3 = false;
const _errs11 = errors;
if(errors === _errs11){
if((typeof data4 == "number") && (isFinite(data4))){
if(data4 > 1 || isNaN(data4)){
const err0 = {instancePath:instancePath+"/variance_kept",schemaPath:"#/properties/variance_kept/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
else {
if(data4 < 0 || isNaN(data4)){
const err1 = {instancePath:instancePath+"/variance_kept",schemaPath:"#/properties/variance_kept/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
else {
const err2 = {instancePath:instancePath+"/variance_kept",schemaPath:"#/properties/variance_kept/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
var _valid0 = _errs11 === errors;
valid3 = valid3 || _valid0;
const _errs13 = errors;
if(data4 !== null){
const err3 = {instancePath:instancePath+"/variance_kept",schemaPath:"#/properties/variance_kept/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
var _valid0 = _errs13 === errors;
valid3 = valid3 || _valid0;
if(!valid3){
const err4 = {instancePath:instancePath+"/variance_kept",schemaPath:"#/properties/variance_kept/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
validate99.errors = vErrors;
return false;
}
else {
errors = _errs10;
if(vErrors !== null){
if(_errs10){
vErrors.length = _errs10;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.neighbours_kept !== undefined){
let data5 = data.neighbours_kept;
const _errs15 = errors;
if(errors === _errs15){
if((typeof data5 == "number") && (isFinite(data5))){
if(data5 > 1 || isNaN(data5)){
validate99.errors = [{instancePath:instancePath+"/neighbours_kept",schemaPath:"#/properties/neighbours_kept/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data5 < 0 || isNaN(data5)){
validate99.errors = [{instancePath:instancePath+"/neighbours_kept",schemaPath:"#/properties/neighbours_kept/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/neighbours_kept",schemaPath:"#/properties/neighbours_kept/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs15 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.neighbours !== undefined){
let data6 = data.neighbours;
const _errs17 = errors;
if(errors === _errs17){
if(Array.isArray(data6)){
if(data6.length > 512){
validate99.errors = [{instancePath:instancePath+"/neighbours",schemaPath:"#/properties/neighbours/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid4 = true;
const len2 = data6.length;
for(let i1=0; i1<len2; i1++){
let data7 = data6[i1];
const _errs19 = errors;
if(errors === _errs19){
if(Array.isArray(data7)){
if(data7.length > 20){
validate99.errors = [{instancePath:instancePath+"/neighbours/" + i1,schemaPath:"#/properties/neighbours/items/maxItems",keyword:"maxItems",params:{limit: 20}}];
return false;
}
else {
var valid5 = true;
const len3 = data7.length;
for(let i2=0; i2<len3; i2++){
let data8 = data7[i2];
const _errs21 = errors;
if(!(((typeof data8 == "number") && (!(data8 % 1) && !isNaN(data8))) && (isFinite(data8)))){
validate99.errors = [{instancePath:instancePath+"/neighbours/" + i1+"/" + i2,schemaPath:"#/properties/neighbours/items/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs21){
if((typeof data8 == "number") && (isFinite(data8))){
if(data8 < 0 || isNaN(data8)){
validate99.errors = [{instancePath:instancePath+"/neighbours/" + i1+"/" + i2,schemaPath:"#/properties/neighbours/items/items/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
else {
if(data8 >= 512 || isNaN(data8)){
validate99.errors = [{instancePath:instancePath+"/neighbours/" + i1+"/" + i2,schemaPath:"#/properties/neighbours/items/items/exclusiveMaximum",keyword:"exclusiveMaximum",params:{comparison: "<", limit: 512}}];
return false;
}
}
}
}
var valid5 = _errs21 === errors;
if(!valid5){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/neighbours/" + i1,schemaPath:"#/properties/neighbours/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid4 = _errs19 === errors;
if(!valid4){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/neighbours",schemaPath:"#/properties/neighbours/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs17 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.clusters !== undefined){
let data9 = data.clusters;
const _errs23 = errors;
if(errors === _errs23){
if(Array.isArray(data9)){
if(data9.length > 512){
validate99.errors = [{instancePath:instancePath+"/clusters",schemaPath:"#/properties/clusters/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid6 = true;
const len4 = data9.length;
for(let i3=0; i3<len4; i3++){
let data10 = data9[i3];
const _errs25 = errors;
if(!(((typeof data10 == "number") && (!(data10 % 1) && !isNaN(data10))) && (isFinite(data10)))){
validate99.errors = [{instancePath:instancePath+"/clusters/" + i3,schemaPath:"#/properties/clusters/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs25){
if((typeof data10 == "number") && (isFinite(data10))){
if(data10 < -1 || isNaN(data10)){
validate99.errors = [{instancePath:instancePath+"/clusters/" + i3,schemaPath:"#/properties/clusters/items/minimum",keyword:"minimum",params:{comparison: ">=", limit: -1}}];
return false;
}
else {
if(data10 >= 20 || isNaN(data10)){
validate99.errors = [{instancePath:instancePath+"/clusters/" + i3,schemaPath:"#/properties/clusters/items/exclusiveMaximum",keyword:"exclusiveMaximum",params:{comparison: "<", limit: 20}}];
return false;
}
}
}
}
var valid6 = _errs25 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/clusters",schemaPath:"#/properties/clusters/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs23 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data11 = data.phase;
const _errs27 = errors;
const _errs28 = errors;
let valid7 = false;
const _errs29 = errors;
if(!(((typeof data11 == "number") && (!(data11 % 1) && !isNaN(data11))) && (isFinite(data11)))){
const err5 = {instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
if(!((((data11 === 1) || (data11 === 2)) || (data11 === 3)) || (data11 === 4))){
const err6 = {instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema37.properties.phase.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid1 = _errs29 === errors;
valid7 = valid7 || _valid1;
const _errs31 = errors;
if(data11 !== null){
const err7 = {instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
var _valid1 = _errs31 === errors;
valid7 = valid7 || _valid1;
if(!valid7){
const err8 = {instancePath:instancePath+"/phase",schemaPath:"#/properties/phase/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
validate99.errors = vErrors;
return false;
}
else {
errors = _errs28;
if(vErrors !== null){
if(_errs28){
vErrors.length = _errs28;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs27 === errors;
if(valid0){
let data12 = data.signals;
const _errs33 = errors;
const _errs34 = errors;
let valid8 = false;
const _errs35 = errors;
if(!(validate100(data12, {instancePath:instancePath+"/signals",parentData:data,parentDataProperty:"signals",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate100.errors : vErrors.concat(validate100.errors);
errors = vErrors.length;
}
var _valid2 = _errs35 === errors;
valid8 = valid8 || _valid2;
const _errs36 = errors;
if(errors === _errs36){
if(Array.isArray(data12)){
if(data12.length > 0){
const err9 = {instancePath:instancePath+"/signals",schemaPath:"#/properties/signals/anyOf/1/maxItems",keyword:"maxItems",params:{limit: 0}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
else {
if(data12.length < 0){
const err10 = {instancePath:instancePath+"/signals",schemaPath:"#/properties/signals/anyOf/1/minItems",keyword:"minItems",params:{limit: 0}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
}
}
else {
const err11 = {instancePath:instancePath+"/signals",schemaPath:"#/properties/signals/anyOf/1/type",keyword:"type",params:{type: "array"}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
}
var _valid2 = _errs36 === errors;
valid8 = valid8 || _valid2;
if(!valid8){
const err12 = {instancePath:instancePath+"/signals",schemaPath:"#/properties/signals/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
validate99.errors = vErrors;
return false;
}
else {
errors = _errs34;
if(vErrors !== null){
if(_errs34){
vErrors.length = _errs34;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs33 === errors;
if(valid0){
let data13 = data.candidates;
const _errs38 = errors;
if(errors === _errs38){
if(Array.isArray(data13)){
if(data13.length > 512){
validate99.errors = [{instancePath:instancePath+"/candidates",schemaPath:"#/properties/candidates/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid9 = true;
const len5 = data13.length;
for(let i4=0; i4<len5; i4++){
const _errs40 = errors;
if(!(validate59(data13[i4], {instancePath:instancePath+"/candidates/" + i4,parentData:data13,parentDataProperty:i4,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate59.errors : vErrors.concat(validate59.errors);
errors = vErrors.length;
}
var valid9 = _errs40 === errors;
if(!valid9){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/candidates",schemaPath:"#/properties/candidates/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs38 === errors;
if(valid0){
let data15 = data.no_answer;
const _errs41 = errors;
const _errs42 = errors;
let valid10 = false;
const _errs43 = errors;
if(errors === _errs43){
if((typeof data15 == "number") && (isFinite(data15))){
if(data15 > 1 || isNaN(data15)){
const err13 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
else {
if(data15 < 0 || isNaN(data15)){
const err14 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
}
else {
const err15 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
}
var _valid3 = _errs43 === errors;
valid10 = valid10 || _valid3;
const _errs45 = errors;
if(data15 !== null){
const err16 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
}
var _valid3 = _errs45 === errors;
valid10 = valid10 || _valid3;
if(!valid10){
const err17 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
validate99.errors = vErrors;
return false;
}
else {
errors = _errs42;
if(vErrors !== null){
if(_errs42){
vErrors.length = _errs42;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs41 === errors;
if(valid0){
let data16 = data.closeness;
const _errs47 = errors;
if(errors === _errs47){
if(Array.isArray(data16)){
var valid11 = true;
const len6 = data16.length;
for(let i5=0; i5<len6; i5++){
let data17 = data16[i5];
const _errs49 = errors;
if(!((typeof data17 == "number") && (isFinite(data17)))){
validate99.errors = [{instancePath:instancePath+"/closeness/" + i5,schemaPath:"#/properties/closeness/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid11 = _errs49 === errors;
if(!valid11){
break;
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/closeness",schemaPath:"#/properties/closeness/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs47 === errors;
if(valid0){
let data18 = data.repeat_similarity;
const _errs51 = errors;
const _errs52 = errors;
let valid12 = false;
const _errs53 = errors;
if(!((typeof data18 == "number") && (isFinite(data18)))){
const err18 = {instancePath:instancePath+"/repeat_similarity",schemaPath:"#/properties/repeat_similarity/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
}
var _valid4 = _errs53 === errors;
valid12 = valid12 || _valid4;
const _errs55 = errors;
if(data18 !== null){
const err19 = {instancePath:instancePath+"/repeat_similarity",schemaPath:"#/properties/repeat_similarity/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
var _valid4 = _errs55 === errors;
valid12 = valid12 || _valid4;
if(!valid12){
const err20 = {instancePath:instancePath+"/repeat_similarity",schemaPath:"#/properties/repeat_similarity/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
validate99.errors = vErrors;
return false;
}
else {
errors = _errs52;
if(vErrors !== null){
if(_errs52){
vErrors.length = _errs52;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs51 === errors;
if(valid0){
let data19 = data.evidence;
const _errs57 = errors;
if(errors === _errs57){
if(Array.isArray(data19)){
if(data19.length > 4){
validate99.errors = [{instancePath:instancePath+"/evidence",schemaPath:"#/properties/evidence/maxItems",keyword:"maxItems",params:{limit: 4}}];
return false;
}
else {
var valid13 = true;
const len7 = data19.length;
for(let i6=0; i6<len7; i6++){
const _errs59 = errors;
if(!(validate103(data19[i6], {instancePath:instancePath+"/evidence/" + i6,parentData:data19,parentDataProperty:i6,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate103.errors : vErrors.concat(validate103.errors);
errors = vErrors.length;
}
var valid13 = _errs59 === errors;
if(!valid13){
break;
}
}
}
}
else {
validate99.errors = [{instancePath:instancePath+"/evidence",schemaPath:"#/properties/evidence/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs57 === errors;
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate99.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate99.errors = vErrors;
return errors === 0;
}
validate99.evaluated = {"props":{"points":true,"variance_kept":true,"neighbours_kept":true,"neighbours":true,"clusters":true,"phase":true,"signals":true,"candidates":true,"no_answer":true,"closeness":true,"repeat_similarity":true,"evidence":true},"dynamicProps":false,"dynamicItems":false};

const schema41 = {"properties":{"words":{"items":{"minimum":0,"type":"integer"},"maxItems":512,"title":"Words","type":"array"},"packed":{"maxLength":2000000,"title":"Packed","type":"string"}},"required":["words","packed"],"type":"object"};

function validate108(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate108.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if(((data.words === undefined) && (missing0 = "words")) || ((data.packed === undefined) && (missing0 = "packed"))){
validate108.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.words !== undefined){
let data0 = data.words;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 512){
validate108.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate108.errors = [{instancePath:instancePath+"/words/" + i0,schemaPath:"#/properties/words/items/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate108.errors = [{instancePath:instancePath+"/words/" + i0,schemaPath:"#/properties/words/items/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate108.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.packed !== undefined){
let data2 = data.packed;
const _errs5 = errors;
if(errors === _errs5){
if(typeof data2 === "string"){
if(func1(data2) > 2000000){
validate108.errors = [{instancePath:instancePath+"/packed",schemaPath:"#/properties/packed/maxLength",keyword:"maxLength",params:{limit: 2000000}}];
return false;
}
}
else {
validate108.errors = [{instancePath:instancePath+"/packed",schemaPath:"#/properties/packed/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
}
}
}
else {
validate108.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate108.errors = vErrors;
return errors === 0;
}
validate108.evaluated = {"props":{"words":true,"packed":true},"dynamicProps":false,"dynamicItems":false};


function validate125(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate125.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.format === undefined){
data.format = 2;
}
if(data.task === undefined){
data.task = "qa";
}
if(data.weight_bits === undefined){
data.weight_bits = null;
}
if(data.question === undefined){
data.question = "";
}
if(data.known_answer === undefined){
data.known_answer = null;
}
if(data.also_accepted === undefined){
data.also_accepted = [];
}
if(data.unanswerable === undefined){
data.unanswerable = false;
}
if(data.known_span === undefined){
data.known_span = null;
}
if(data.facts === undefined){
data.facts = [];
}
if(data.sentences === undefined){
data.sentences = [];
}
if(data.answer === undefined){
data.answer = null;
}
if(data.no_answer === undefined){
data.no_answer = null;
}
if(data.abstained === undefined){
data.abstained = false;
}
if(data.scores === undefined){
data.scores = null;
}
if(data.verdict === undefined){
data.verdict = null;
}
if(data.readout === undefined){
data.readout = null;
}
if(data.settled === undefined){
data.settled = null;
}
if(data.paths === undefined){
data.paths = null;
}
if(data.diagnosis === undefined){
data.diagnosis = [];
}
if(data.phases === undefined){
data.phases = null;
}
if(data.why === undefined){
data.why = null;
}
if(data.why_known === undefined){
data.why_known = null;
}
if(data.why_other === undefined){
data.why_other = null;
}
if(data.muting === undefined){
data.muting = null;
}
if(data.notices === undefined){
data.notices = [];
}
if(data.cosines === undefined){
data.cosines = null;
}
let missing0;
if(((((((((data.model === undefined) && (missing0 = "model")) || ((data.revision === undefined) && (missing0 = "revision"))) || ((data.projection === undefined) && (missing0 = "projection"))) || ((data.context === undefined) && (missing0 = "context"))) || ((data.window === undefined) && (missing0 = "window"))) || ((data.groups === undefined) && (missing0 = "groups"))) || ((data.tokens === undefined) && (missing0 = "tokens"))) || ((data.layers === undefined) && (missing0 = "layers"))){
validate125.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
let data0 = data.format;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate125.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(2 !== data0){
validate125.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/const",keyword:"const",params:{allowedValue: 2}}];
return false;
}
var valid0 = _errs1 === errors;
if(valid0){
let data1 = data.task;
const _errs3 = errors;
if(typeof data1 !== "string"){
validate125.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((((data1 === "qa") || (data1 === "masked_word")) || (data1 === "tagging")) || (data1 === "classification")) || (data1 === "next_word")) || (data1 === "next_sentence"))){
validate125.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/enum",keyword:"enum",params:{allowedValues: schema20.properties.task.enum}}];
return false;
}
var valid0 = _errs3 === errors;
if(valid0){
if(data.model !== undefined){
let data2 = data.model;
const _errs5 = errors;
if(errors === _errs5){
if(typeof data2 === "string"){
if(func1(data2) > 4096){
validate125.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/maxLength",keyword:"maxLength",params:{limit: 4096}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.revision !== undefined){
let data3 = data.revision;
const _errs7 = errors;
if(errors === _errs7){
if(typeof data3 === "string"){
if(func1(data3) > 500){
validate125.errors = [{instancePath:instancePath+"/revision",schemaPath:"#/properties/revision/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/revision",schemaPath:"#/properties/revision/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data4 = data.weight_bits;
const _errs9 = errors;
const _errs10 = errors;
let valid1 = false;
const _errs11 = errors;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err0 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(8 !== data4){
const err1 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/0/const",keyword:"const",params:{allowedValue: 8}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
var _valid0 = _errs11 === errors;
valid1 = valid1 || _valid0;
const _errs13 = errors;
if(data4 !== null){
const err2 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs13 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err3 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs10;
if(vErrors !== null){
if(_errs10){
vErrors.length = _errs10;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs9 === errors;
if(valid0){
if(data.projection !== undefined){
let data5 = data.projection;
const _errs15 = errors;
if(typeof data5 !== "string"){
validate125.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((data5 === "pca") || (data5 === "ica")) || (data5 === "tsne")) || (data5 === "umap"))){
validate125.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/enum",keyword:"enum",params:{allowedValues: schema20.properties.projection.enum}}];
return false;
}
var valid0 = _errs15 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data6 = data.question;
const _errs17 = errors;
if(errors === _errs17){
if(typeof data6 === "string"){
if(func1(data6) > 4000){
validate125.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/maxLength",keyword:"maxLength",params:{limit: 4000}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs17 === errors;
if(valid0){
if(data.context !== undefined){
let data7 = data.context;
const _errs19 = errors;
if(errors === _errs19){
if(typeof data7 === "string"){
if(func1(data7) > 200000){
validate125.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs19 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data8 = data.known_answer;
const _errs21 = errors;
const _errs22 = errors;
let valid2 = false;
const _errs23 = errors;
if(errors === _errs23){
if(typeof data8 === "string"){
if(func1(data8) > 2000){
const err4 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/0/maxLength",keyword:"maxLength",params:{limit: 2000}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
else {
const err5 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
var _valid1 = _errs23 === errors;
valid2 = valid2 || _valid1;
const _errs25 = errors;
if(data8 !== null){
const err6 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid1 = _errs25 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const err7 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs22;
if(vErrors !== null){
if(_errs22){
vErrors.length = _errs22;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs21 === errors;
if(valid0){
let data9 = data.also_accepted;
const _errs27 = errors;
if(errors === _errs27){
if(Array.isArray(data9)){
var valid3 = true;
const len0 = data9.length;
for(let i0=0; i0<len0; i0++){
let data10 = data9[i0];
const _errs29 = errors;
if(errors === _errs29){
if(typeof data10 === "string"){
if(func1(data10) > 200000){
validate125.errors = [{instancePath:instancePath+"/also_accepted/" + i0,schemaPath:"#/properties/also_accepted/items/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/also_accepted/" + i0,schemaPath:"#/properties/also_accepted/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid3 = _errs29 === errors;
if(!valid3){
break;
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/also_accepted",schemaPath:"#/properties/also_accepted/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs27 === errors;
if(valid0){
const _errs31 = errors;
if(typeof data.unanswerable !== "boolean"){
validate125.errors = [{instancePath:instancePath+"/unanswerable",schemaPath:"#/properties/unanswerable/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs31 === errors;
if(valid0){
let data12 = data.known_span;
const _errs33 = errors;
const _errs34 = errors;
let valid4 = false;
const _errs35 = errors;
if(!(validate54(data12, {instancePath:instancePath+"/known_span",parentData:data,parentDataProperty:"known_span",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var _valid2 = _errs35 === errors;
valid4 = valid4 || _valid2;
if(_valid2){
var props0 = {};
props0.start = true;
props0.end = true;
}
const _errs36 = errors;
if(data12 !== null){
const err8 = {instancePath:instancePath+"/known_span",schemaPath:"#/properties/known_span/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
var _valid2 = _errs36 === errors;
valid4 = valid4 || _valid2;
if(!valid4){
const err9 = {instancePath:instancePath+"/known_span",schemaPath:"#/properties/known_span/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs34;
if(vErrors !== null){
if(_errs34){
vErrors.length = _errs34;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs33 === errors;
if(valid0){
if(data.window !== undefined){
const _errs38 = errors;
if(!(validate54(data.window, {instancePath:instancePath+"/window",parentData:data,parentDataProperty:"window",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid0 = _errs38 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data14 = data.facts;
const _errs39 = errors;
if(errors === _errs39){
if(Array.isArray(data14)){
if(data14.length > 512){
validate125.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid5 = true;
const len1 = data14.length;
for(let i1=0; i1<len1; i1++){
const _errs41 = errors;
if(!(validate54(data14[i1], {instancePath:instancePath+"/facts/" + i1,parentData:data14,parentDataProperty:i1,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid5 = _errs41 === errors;
if(!valid5){
break;
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs39 === errors;
if(valid0){
let data16 = data.sentences;
const _errs42 = errors;
if(errors === _errs42){
if(Array.isArray(data16)){
if(data16.length > 512){
validate125.errors = [{instancePath:instancePath+"/sentences",schemaPath:"#/properties/sentences/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid6 = true;
const len2 = data16.length;
for(let i2=0; i2<len2; i2++){
const _errs44 = errors;
if(!(validate54(data16[i2], {instancePath:instancePath+"/sentences/" + i2,parentData:data16,parentDataProperty:i2,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid6 = _errs44 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/sentences",schemaPath:"#/properties/sentences/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs42 === errors;
if(valid0){
let data18 = data.answer;
const _errs45 = errors;
const _errs46 = errors;
let valid7 = false;
const _errs47 = errors;
if(!(validate59(data18, {instancePath:instancePath+"/answer",parentData:data,parentDataProperty:"answer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate59.errors : vErrors.concat(validate59.errors);
errors = vErrors.length;
}
var _valid3 = _errs47 === errors;
valid7 = valid7 || _valid3;
if(_valid3){
var props1 = {};
props1.text = true;
props1.start = true;
props1.end = true;
props1.probability = true;
}
const _errs48 = errors;
if(data18 !== null){
const err10 = {instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
var _valid3 = _errs48 === errors;
valid7 = valid7 || _valid3;
if(!valid7){
const err11 = {instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs46;
if(vErrors !== null){
if(_errs46){
vErrors.length = _errs46;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs45 === errors;
if(valid0){
let data19 = data.no_answer;
const _errs50 = errors;
const _errs51 = errors;
let valid8 = false;
const _errs52 = errors;
if(errors === _errs52){
if((typeof data19 == "number") && (isFinite(data19))){
if(data19 > 1 || isNaN(data19)){
const err12 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
else {
if(data19 < 0 || isNaN(data19)){
const err13 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
}
else {
const err14 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
var _valid4 = _errs52 === errors;
valid8 = valid8 || _valid4;
const _errs54 = errors;
if(data19 !== null){
const err15 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
var _valid4 = _errs54 === errors;
valid8 = valid8 || _valid4;
if(!valid8){
const err16 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs51;
if(vErrors !== null){
if(_errs51){
vErrors.length = _errs51;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs50 === errors;
if(valid0){
const _errs56 = errors;
if(typeof data.abstained !== "boolean"){
validate125.errors = [{instancePath:instancePath+"/abstained",schemaPath:"#/properties/abstained/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs56 === errors;
if(valid0){
let data21 = data.scores;
const _errs58 = errors;
const _errs59 = errors;
let valid9 = false;
const _errs60 = errors;
if(!(validate61(data21, {instancePath:instancePath+"/scores",parentData:data,parentDataProperty:"scores",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
var _valid5 = _errs60 === errors;
valid9 = valid9 || _valid5;
if(_valid5){
var props2 = {};
props2.start = true;
props2.end = true;
}
const _errs61 = errors;
if(data21 !== null){
const err17 = {instancePath:instancePath+"/scores",schemaPath:"#/properties/scores/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
var _valid5 = _errs61 === errors;
valid9 = valid9 || _valid5;
if(!valid9){
const err18 = {instancePath:instancePath+"/scores",schemaPath:"#/properties/scores/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs59;
if(vErrors !== null){
if(_errs59){
vErrors.length = _errs59;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs58 === errors;
if(valid0){
let data22 = data.verdict;
const _errs63 = errors;
const _errs64 = errors;
let valid10 = false;
const _errs65 = errors;
if(typeof data22 !== "string"){
const err19 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
if(!(((data22 === "right") || (data22 === "partly")) || (data22 === "wrong"))){
const err20 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema20.properties.verdict.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
var _valid6 = _errs65 === errors;
valid10 = valid10 || _valid6;
const _errs67 = errors;
if(data22 !== null){
const err21 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
var _valid6 = _errs67 === errors;
valid10 = valid10 || _valid6;
if(!valid10){
const err22 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs64;
if(vErrors !== null){
if(_errs64){
vErrors.length = _errs64;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs63 === errors;
if(valid0){
let data23 = data.readout;
const _errs69 = errors;
const _errs70 = errors;
let valid11 = false;
const _errs71 = errors;
if(typeof data23 !== "string"){
const err23 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
if(!((data23 === "fitted") || (data23 === "own"))){
const err24 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema20.properties.readout.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
var _valid7 = _errs71 === errors;
valid11 = valid11 || _valid7;
const _errs73 = errors;
if(data23 !== null){
const err25 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
var _valid7 = _errs73 === errors;
valid11 = valid11 || _valid7;
if(!valid11){
const err26 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs70;
if(vErrors !== null){
if(_errs70){
vErrors.length = _errs70;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs69 === errors;
if(valid0){
let data24 = data.settled;
const _errs75 = errors;
const _errs76 = errors;
let valid12 = false;
const _errs77 = errors;
if(!(((typeof data24 == "number") && (!(data24 % 1) && !isNaN(data24))) && (isFinite(data24)))){
const err27 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
if(errors === _errs77){
if((typeof data24 == "number") && (isFinite(data24))){
if(data24 < 0 || isNaN(data24)){
const err28 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
}
}
var _valid8 = _errs77 === errors;
valid12 = valid12 || _valid8;
const _errs79 = errors;
if(data24 !== null){
const err29 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
var _valid8 = _errs79 === errors;
valid12 = valid12 || _valid8;
if(!valid12){
const err30 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs76;
if(vErrors !== null){
if(_errs76){
vErrors.length = _errs76;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs75 === errors;
if(valid0){
let data25 = data.paths;
const _errs81 = errors;
const _errs82 = errors;
let valid13 = false;
const _errs83 = errors;
if(!(validate63(data25, {instancePath:instancePath+"/paths",parentData:data,parentDataProperty:"paths",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate63.errors : vErrors.concat(validate63.errors);
errors = vErrors.length;
}
var _valid9 = _errs83 === errors;
valid13 = valid13 || _valid9;
if(_valid9){
var props3 = {};
props3.known = true;
props3.predicted = true;
props3.overtaken = true;
props3.text = true;
}
const _errs84 = errors;
if(data25 !== null){
const err31 = {instancePath:instancePath+"/paths",schemaPath:"#/properties/paths/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
var _valid9 = _errs84 === errors;
valid13 = valid13 || _valid9;
if(!valid13){
const err32 = {instancePath:instancePath+"/paths",schemaPath:"#/properties/paths/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs82;
if(vErrors !== null){
if(_errs82){
vErrors.length = _errs82;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs81 === errors;
if(valid0){
let data26 = data.diagnosis;
const _errs86 = errors;
if(errors === _errs86){
if(Array.isArray(data26)){
if(data26.length > 5){
validate125.errors = [{instancePath:instancePath+"/diagnosis",schemaPath:"#/properties/diagnosis/maxItems",keyword:"maxItems",params:{limit: 5}}];
return false;
}
else {
var valid14 = true;
const len3 = data26.length;
for(let i3=0; i3<len3; i3++){
const _errs88 = errors;
if(!(validate68(data26[i3], {instancePath:instancePath+"/diagnosis/" + i3,parentData:data26,parentDataProperty:i3,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate68.errors : vErrors.concat(validate68.errors);
errors = vErrors.length;
}
var valid14 = _errs88 === errors;
if(!valid14){
break;
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/diagnosis",schemaPath:"#/properties/diagnosis/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs86 === errors;
if(valid0){
let data28 = data.phases;
const _errs89 = errors;
const _errs90 = errors;
let valid15 = false;
const _errs91 = errors;
if(!(validate70(data28, {instancePath:instancePath+"/phases",parentData:data,parentDataProperty:"phases",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate70.errors : vErrors.concat(validate70.errors);
errors = vErrors.length;
}
var _valid10 = _errs91 === errors;
valid15 = valid15 || _valid10;
if(_valid10){
var props4 = {};
props4.runs = true;
props4.fitted = true;
props4.measured = true;
props4.usual = true;
props4.weak = true;
props4.per_text = true;
props4.unseen = true;
}
const _errs92 = errors;
if(data28 !== null){
const err33 = {instancePath:instancePath+"/phases",schemaPath:"#/properties/phases/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
var _valid10 = _errs92 === errors;
valid15 = valid15 || _valid10;
if(!valid15){
const err34 = {instancePath:instancePath+"/phases",schemaPath:"#/properties/phases/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs90;
if(vErrors !== null){
if(_errs90){
vErrors.length = _errs90;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs89 === errors;
if(valid0){
let data29 = data.why;
const _errs94 = errors;
const _errs95 = errors;
let valid16 = false;
const _errs96 = errors;
if(!(validate79(data29, {instancePath:instancePath+"/why",parentData:data,parentDataProperty:"why",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid11 = _errs96 === errors;
valid16 = valid16 || _valid11;
if(_valid11){
var props5 = {};
props5.answer = true;
props5.no_answer = true;
props5.words = true;
props5.effects = true;
props5.left = true;
props5.matching = true;
props5.kept = true;
}
const _errs97 = errors;
if(data29 !== null){
const err35 = {instancePath:instancePath+"/why",schemaPath:"#/properties/why/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
var _valid11 = _errs97 === errors;
valid16 = valid16 || _valid11;
if(!valid16){
const err36 = {instancePath:instancePath+"/why",schemaPath:"#/properties/why/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs95;
if(vErrors !== null){
if(_errs95){
vErrors.length = _errs95;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs94 === errors;
if(valid0){
let data30 = data.why_known;
const _errs99 = errors;
const _errs100 = errors;
let valid17 = false;
const _errs101 = errors;
if(!(validate79(data30, {instancePath:instancePath+"/why_known",parentData:data,parentDataProperty:"why_known",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid12 = _errs101 === errors;
valid17 = valid17 || _valid12;
if(_valid12){
var props6 = {};
props6.answer = true;
props6.no_answer = true;
props6.words = true;
props6.effects = true;
props6.left = true;
props6.matching = true;
props6.kept = true;
}
const _errs102 = errors;
if(data30 !== null){
const err37 = {instancePath:instancePath+"/why_known",schemaPath:"#/properties/why_known/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
var _valid12 = _errs102 === errors;
valid17 = valid17 || _valid12;
if(!valid17){
const err38 = {instancePath:instancePath+"/why_known",schemaPath:"#/properties/why_known/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs100;
if(vErrors !== null){
if(_errs100){
vErrors.length = _errs100;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs99 === errors;
if(valid0){
let data31 = data.why_other;
const _errs104 = errors;
const _errs105 = errors;
let valid18 = false;
const _errs106 = errors;
if(!(validate79(data31, {instancePath:instancePath+"/why_other",parentData:data,parentDataProperty:"why_other",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid13 = _errs106 === errors;
valid18 = valid18 || _valid13;
if(_valid13){
var props7 = {};
props7.answer = true;
props7.no_answer = true;
props7.words = true;
props7.effects = true;
props7.left = true;
props7.matching = true;
props7.kept = true;
}
const _errs107 = errors;
if(data31 !== null){
const err39 = {instancePath:instancePath+"/why_other",schemaPath:"#/properties/why_other/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
var _valid13 = _errs107 === errors;
valid18 = valid18 || _valid13;
if(!valid18){
const err40 = {instancePath:instancePath+"/why_other",schemaPath:"#/properties/why_other/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs105;
if(vErrors !== null){
if(_errs105){
vErrors.length = _errs105;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs104 === errors;
if(valid0){
let data32 = data.muting;
const _errs109 = errors;
const _errs110 = errors;
let valid19 = false;
const _errs111 = errors;
if(!(validate89(data32, {instancePath:instancePath+"/muting",parentData:data,parentDataProperty:"muting",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate89.errors : vErrors.concat(validate89.errors);
errors = vErrors.length;
}
var _valid14 = _errs111 === errors;
valid19 = valid19 || _valid14;
if(_valid14){
var props8 = {};
props8.words = true;
props8.answer = true;
props8.before = true;
props8.after = true;
props8.no_answer = true;
props8.abstained = true;
}
const _errs112 = errors;
if(data32 !== null){
const err41 = {instancePath:instancePath+"/muting",schemaPath:"#/properties/muting/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err41];
}
else {
vErrors.push(err41);
}
errors++;
}
var _valid14 = _errs112 === errors;
valid19 = valid19 || _valid14;
if(!valid19){
const err42 = {instancePath:instancePath+"/muting",schemaPath:"#/properties/muting/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs110;
if(vErrors !== null){
if(_errs110){
vErrors.length = _errs110;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs109 === errors;
if(valid0){
let data33 = data.notices;
const _errs114 = errors;
if(errors === _errs114){
if(Array.isArray(data33)){
if(data33.length > 20){
validate125.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/maxItems",keyword:"maxItems",params:{limit: 20}}];
return false;
}
else {
var valid20 = true;
const len4 = data33.length;
for(let i4=0; i4<len4; i4++){
let data34 = data33[i4];
const _errs116 = errors;
if(errors === _errs116){
if(typeof data34 === "string"){
if(func1(data34) > 500){
validate125.errors = [{instancePath:instancePath+"/notices/" + i4,schemaPath:"#/properties/notices/items/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate125.errors = [{instancePath:instancePath+"/notices/" + i4,schemaPath:"#/properties/notices/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid20 = _errs116 === errors;
if(!valid20){
break;
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs114 === errors;
if(valid0){
if(data.groups !== undefined){
let data35 = data.groups;
const _errs118 = errors;
if(errors === _errs118){
if(Array.isArray(data35)){
if(data35.length > 512){
validate125.errors = [{instancePath:instancePath+"/groups",schemaPath:"#/properties/groups/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid21 = true;
const len5 = data35.length;
for(let i5=0; i5<len5; i5++){
const _errs120 = errors;
if(!(validate94(data35[i5], {instancePath:instancePath+"/groups/" + i5,parentData:data35,parentDataProperty:i5,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate94.errors : vErrors.concat(validate94.errors);
errors = vErrors.length;
}
var valid21 = _errs120 === errors;
if(!valid21){
break;
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/groups",schemaPath:"#/properties/groups/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs118 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.tokens !== undefined){
let data37 = data.tokens;
const _errs121 = errors;
if(errors === _errs121){
if(Array.isArray(data37)){
if(data37.length > 512){
validate125.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
if(data37.length < 1){
validate125.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/minItems",keyword:"minItems",params:{limit: 1}}];
return false;
}
else {
var valid22 = true;
const len6 = data37.length;
for(let i6=0; i6<len6; i6++){
const _errs123 = errors;
if(!(validate96(data37[i6], {instancePath:instancePath+"/tokens/" + i6,parentData:data37,parentDataProperty:i6,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate96.errors : vErrors.concat(validate96.errors);
errors = vErrors.length;
}
var valid22 = _errs123 === errors;
if(!valid22){
break;
}
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs121 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.layers !== undefined){
let data39 = data.layers;
const _errs124 = errors;
if(errors === _errs124){
if(Array.isArray(data39)){
if(data39.length > 129){
validate125.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
if(data39.length < 2){
validate125.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
var valid23 = true;
const len7 = data39.length;
for(let i7=0; i7<len7; i7++){
const _errs126 = errors;
if(!(validate99(data39[i7], {instancePath:instancePath+"/layers/" + i7,parentData:data39,parentDataProperty:i7,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate99.errors : vErrors.concat(validate99.errors);
errors = vErrors.length;
}
var valid23 = _errs126 === errors;
if(!valid23){
break;
}
}
}
}
}
else {
validate125.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs124 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data41 = data.cosines;
const _errs127 = errors;
const _errs128 = errors;
let valid24 = false;
const _errs129 = errors;
if(!(validate108(data41, {instancePath:instancePath+"/cosines",parentData:data,parentDataProperty:"cosines",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate108.errors : vErrors.concat(validate108.errors);
errors = vErrors.length;
}
var _valid15 = _errs129 === errors;
valid24 = valid24 || _valid15;
if(_valid15){
var props9 = {};
props9.words = true;
props9.packed = true;
}
const _errs130 = errors;
if(data41 !== null){
const err43 = {instancePath:instancePath+"/cosines",schemaPath:"#/properties/cosines/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err43];
}
else {
vErrors.push(err43);
}
errors++;
}
var _valid15 = _errs130 === errors;
valid24 = valid24 || _valid15;
if(!valid24){
const err44 = {instancePath:instancePath+"/cosines",schemaPath:"#/properties/cosines/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err44];
}
else {
vErrors.push(err44);
}
errors++;
validate125.errors = vErrors;
return false;
}
else {
errors = _errs128;
if(vErrors !== null){
if(_errs128){
vErrors.length = _errs128;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs127 === errors;
if(valid0){
if(data.retired !== undefined){
let data42 = data.retired;
const _errs132 = errors;
if(errors === _errs132){
if(data42 && typeof data42 == "object" && !Array.isArray(data42)){
}
else {
validate125.errors = [{instancePath:instancePath+"/retired",schemaPath:"#/properties/retired/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
var valid0 = _errs132 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate125.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate125.errors = vErrors;
return errors === 0;
}
validate125.evaluated = {"props":{"format":true,"task":true,"model":true,"revision":true,"weight_bits":true,"projection":true,"question":true,"context":true,"known_answer":true,"also_accepted":true,"unanswerable":true,"known_span":true,"window":true,"facts":true,"sentences":true,"answer":true,"no_answer":true,"abstained":true,"scores":true,"verdict":true,"readout":true,"settled":true,"paths":true,"diagnosis":true,"phases":true,"why":true,"why_known":true,"why_other":true,"muting":true,"notices":true,"groups":true,"tokens":true,"layers":true,"cosines":true,"retired":true},"dynamicProps":false,"dynamicItems":false};

export const isComparison = validate143;
const schema42 = {"description":"Two analyses, and the map between their tokens.","properties":{"format":{"const":2,"default":2,"title":"Format","type":"integer"},"task":{"const":"comparison","default":"comparison","title":"Task","type":"string"},"before":{"$ref":"#/$defs/Analysis"},"after":{"$ref":"#/$defs/Analysis"},"verdict":{"anyOf":[{"enum":["held","fooled","silenced","wrong","mended","agree","differ"],"type":"string"},{"type":"null"}],"title":"Verdict"},"condition":{"anyOf":[{"maxLength":500,"type":"string"},{"type":"null"}],"default":null,"title":"Condition"},"notices":{"default":[],"items":{"maxLength":500,"type":"string"},"maxItems":20,"title":"Notices","type":"array"},"twins":{"items":{"maxItems":2,"minItems":2,"prefixItems":[{"minimum":0,"type":"integer"},{"minimum":0,"type":"integer"}],"type":"array"},"maxItems":512,"title":"Twins","type":"array"},"removed":{"items":{"$ref":"#/$defs/Place"},"maxItems":200000,"title":"Removed","type":"array"},"added":{"items":{"$ref":"#/$defs/Place"},"maxItems":200000,"title":"Added","type":"array"},"steps":{"items":{"$ref":"#/$defs/Step"},"maxItems":129,"minItems":2,"title":"Steps","type":"array"},"patching":{"anyOf":[{"$ref":"#/$defs/Patching"},{"type":"null"}],"default":null},"retired":{"additionalProperties":true,"title":"Retired","type":"object"}},"required":["before","after","verdict","twins","removed","added","steps"],"title":"Comparison","type":"object"};

function validate53(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate53.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.format === undefined){
data.format = 2;
}
if(data.task === undefined){
data.task = "qa";
}
if(data.weight_bits === undefined){
data.weight_bits = null;
}
if(data.question === undefined){
data.question = "";
}
if(data.known_answer === undefined){
data.known_answer = null;
}
if(data.also_accepted === undefined){
data.also_accepted = [];
}
if(data.unanswerable === undefined){
data.unanswerable = false;
}
if(data.known_span === undefined){
data.known_span = null;
}
if(data.facts === undefined){
data.facts = [];
}
if(data.sentences === undefined){
data.sentences = [];
}
if(data.answer === undefined){
data.answer = null;
}
if(data.no_answer === undefined){
data.no_answer = null;
}
if(data.abstained === undefined){
data.abstained = false;
}
if(data.scores === undefined){
data.scores = null;
}
if(data.verdict === undefined){
data.verdict = null;
}
if(data.readout === undefined){
data.readout = null;
}
if(data.settled === undefined){
data.settled = null;
}
if(data.paths === undefined){
data.paths = null;
}
if(data.diagnosis === undefined){
data.diagnosis = [];
}
if(data.phases === undefined){
data.phases = null;
}
if(data.why === undefined){
data.why = null;
}
if(data.why_known === undefined){
data.why_known = null;
}
if(data.why_other === undefined){
data.why_other = null;
}
if(data.muting === undefined){
data.muting = null;
}
if(data.notices === undefined){
data.notices = [];
}
if(data.cosines === undefined){
data.cosines = null;
}
let missing0;
if(((((((((data.model === undefined) && (missing0 = "model")) || ((data.revision === undefined) && (missing0 = "revision"))) || ((data.projection === undefined) && (missing0 = "projection"))) || ((data.context === undefined) && (missing0 = "context"))) || ((data.window === undefined) && (missing0 = "window"))) || ((data.groups === undefined) && (missing0 = "groups"))) || ((data.tokens === undefined) && (missing0 = "tokens"))) || ((data.layers === undefined) && (missing0 = "layers"))){
validate53.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
let data0 = data.format;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate53.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(2 !== data0){
validate53.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/const",keyword:"const",params:{allowedValue: 2}}];
return false;
}
var valid0 = _errs1 === errors;
if(valid0){
let data1 = data.task;
const _errs3 = errors;
if(typeof data1 !== "string"){
validate53.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((((data1 === "qa") || (data1 === "masked_word")) || (data1 === "tagging")) || (data1 === "classification")) || (data1 === "next_word")) || (data1 === "next_sentence"))){
validate53.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/enum",keyword:"enum",params:{allowedValues: schema20.properties.task.enum}}];
return false;
}
var valid0 = _errs3 === errors;
if(valid0){
if(data.model !== undefined){
let data2 = data.model;
const _errs5 = errors;
if(errors === _errs5){
if(typeof data2 === "string"){
if(func1(data2) > 4096){
validate53.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/maxLength",keyword:"maxLength",params:{limit: 4096}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.revision !== undefined){
let data3 = data.revision;
const _errs7 = errors;
if(errors === _errs7){
if(typeof data3 === "string"){
if(func1(data3) > 500){
validate53.errors = [{instancePath:instancePath+"/revision",schemaPath:"#/properties/revision/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/revision",schemaPath:"#/properties/revision/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data4 = data.weight_bits;
const _errs9 = errors;
const _errs10 = errors;
let valid1 = false;
const _errs11 = errors;
if(!(((typeof data4 == "number") && (!(data4 % 1) && !isNaN(data4))) && (isFinite(data4)))){
const err0 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(8 !== data4){
const err1 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/0/const",keyword:"const",params:{allowedValue: 8}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
var _valid0 = _errs11 === errors;
valid1 = valid1 || _valid0;
const _errs13 = errors;
if(data4 !== null){
const err2 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs13 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err3 = {instancePath:instancePath+"/weight_bits",schemaPath:"#/properties/weight_bits/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs10;
if(vErrors !== null){
if(_errs10){
vErrors.length = _errs10;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs9 === errors;
if(valid0){
if(data.projection !== undefined){
let data5 = data.projection;
const _errs15 = errors;
if(typeof data5 !== "string"){
validate53.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((data5 === "pca") || (data5 === "ica")) || (data5 === "tsne")) || (data5 === "umap"))){
validate53.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/enum",keyword:"enum",params:{allowedValues: schema20.properties.projection.enum}}];
return false;
}
var valid0 = _errs15 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data6 = data.question;
const _errs17 = errors;
if(errors === _errs17){
if(typeof data6 === "string"){
if(func1(data6) > 4000){
validate53.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/maxLength",keyword:"maxLength",params:{limit: 4000}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs17 === errors;
if(valid0){
if(data.context !== undefined){
let data7 = data.context;
const _errs19 = errors;
if(errors === _errs19){
if(typeof data7 === "string"){
if(func1(data7) > 200000){
validate53.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs19 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data8 = data.known_answer;
const _errs21 = errors;
const _errs22 = errors;
let valid2 = false;
const _errs23 = errors;
if(errors === _errs23){
if(typeof data8 === "string"){
if(func1(data8) > 2000){
const err4 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/0/maxLength",keyword:"maxLength",params:{limit: 2000}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
else {
const err5 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
var _valid1 = _errs23 === errors;
valid2 = valid2 || _valid1;
const _errs25 = errors;
if(data8 !== null){
const err6 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid1 = _errs25 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const err7 = {instancePath:instancePath+"/known_answer",schemaPath:"#/properties/known_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs22;
if(vErrors !== null){
if(_errs22){
vErrors.length = _errs22;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs21 === errors;
if(valid0){
let data9 = data.also_accepted;
const _errs27 = errors;
if(errors === _errs27){
if(Array.isArray(data9)){
var valid3 = true;
const len0 = data9.length;
for(let i0=0; i0<len0; i0++){
let data10 = data9[i0];
const _errs29 = errors;
if(errors === _errs29){
if(typeof data10 === "string"){
if(func1(data10) > 200000){
validate53.errors = [{instancePath:instancePath+"/also_accepted/" + i0,schemaPath:"#/properties/also_accepted/items/maxLength",keyword:"maxLength",params:{limit: 200000}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/also_accepted/" + i0,schemaPath:"#/properties/also_accepted/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid3 = _errs29 === errors;
if(!valid3){
break;
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/also_accepted",schemaPath:"#/properties/also_accepted/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs27 === errors;
if(valid0){
const _errs31 = errors;
if(typeof data.unanswerable !== "boolean"){
validate53.errors = [{instancePath:instancePath+"/unanswerable",schemaPath:"#/properties/unanswerable/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs31 === errors;
if(valid0){
let data12 = data.known_span;
const _errs33 = errors;
const _errs34 = errors;
let valid4 = false;
const _errs35 = errors;
if(!(validate54(data12, {instancePath:instancePath+"/known_span",parentData:data,parentDataProperty:"known_span",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var _valid2 = _errs35 === errors;
valid4 = valid4 || _valid2;
if(_valid2){
var props0 = {};
props0.start = true;
props0.end = true;
}
const _errs36 = errors;
if(data12 !== null){
const err8 = {instancePath:instancePath+"/known_span",schemaPath:"#/properties/known_span/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
var _valid2 = _errs36 === errors;
valid4 = valid4 || _valid2;
if(!valid4){
const err9 = {instancePath:instancePath+"/known_span",schemaPath:"#/properties/known_span/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs34;
if(vErrors !== null){
if(_errs34){
vErrors.length = _errs34;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs33 === errors;
if(valid0){
if(data.window !== undefined){
const _errs38 = errors;
if(!(validate54(data.window, {instancePath:instancePath+"/window",parentData:data,parentDataProperty:"window",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid0 = _errs38 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data14 = data.facts;
const _errs39 = errors;
if(errors === _errs39){
if(Array.isArray(data14)){
if(data14.length > 512){
validate53.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid5 = true;
const len1 = data14.length;
for(let i1=0; i1<len1; i1++){
const _errs41 = errors;
if(!(validate54(data14[i1], {instancePath:instancePath+"/facts/" + i1,parentData:data14,parentDataProperty:i1,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid5 = _errs41 === errors;
if(!valid5){
break;
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs39 === errors;
if(valid0){
let data16 = data.sentences;
const _errs42 = errors;
if(errors === _errs42){
if(Array.isArray(data16)){
if(data16.length > 512){
validate53.errors = [{instancePath:instancePath+"/sentences",schemaPath:"#/properties/sentences/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid6 = true;
const len2 = data16.length;
for(let i2=0; i2<len2; i2++){
const _errs44 = errors;
if(!(validate54(data16[i2], {instancePath:instancePath+"/sentences/" + i2,parentData:data16,parentDataProperty:i2,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid6 = _errs44 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/sentences",schemaPath:"#/properties/sentences/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs42 === errors;
if(valid0){
let data18 = data.answer;
const _errs45 = errors;
const _errs46 = errors;
let valid7 = false;
const _errs47 = errors;
if(!(validate59(data18, {instancePath:instancePath+"/answer",parentData:data,parentDataProperty:"answer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate59.errors : vErrors.concat(validate59.errors);
errors = vErrors.length;
}
var _valid3 = _errs47 === errors;
valid7 = valid7 || _valid3;
if(_valid3){
var props1 = {};
props1.text = true;
props1.start = true;
props1.end = true;
props1.probability = true;
}
const _errs48 = errors;
if(data18 !== null){
const err10 = {instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
}
var _valid3 = _errs48 === errors;
valid7 = valid7 || _valid3;
if(!valid7){
const err11 = {instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs46;
if(vErrors !== null){
if(_errs46){
vErrors.length = _errs46;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs45 === errors;
if(valid0){
let data19 = data.no_answer;
const _errs50 = errors;
const _errs51 = errors;
let valid8 = false;
const _errs52 = errors;
if(errors === _errs52){
if((typeof data19 == "number") && (isFinite(data19))){
if(data19 > 1 || isNaN(data19)){
const err12 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
}
else {
if(data19 < 0 || isNaN(data19)){
const err13 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
}
}
else {
const err14 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
}
}
var _valid4 = _errs52 === errors;
valid8 = valid8 || _valid4;
const _errs54 = errors;
if(data19 !== null){
const err15 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err15];
}
else {
vErrors.push(err15);
}
errors++;
}
var _valid4 = _errs54 === errors;
valid8 = valid8 || _valid4;
if(!valid8){
const err16 = {instancePath:instancePath+"/no_answer",schemaPath:"#/properties/no_answer/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err16];
}
else {
vErrors.push(err16);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs51;
if(vErrors !== null){
if(_errs51){
vErrors.length = _errs51;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs50 === errors;
if(valid0){
const _errs56 = errors;
if(typeof data.abstained !== "boolean"){
validate53.errors = [{instancePath:instancePath+"/abstained",schemaPath:"#/properties/abstained/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs56 === errors;
if(valid0){
let data21 = data.scores;
const _errs58 = errors;
const _errs59 = errors;
let valid9 = false;
const _errs60 = errors;
if(!(validate61(data21, {instancePath:instancePath+"/scores",parentData:data,parentDataProperty:"scores",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate61.errors : vErrors.concat(validate61.errors);
errors = vErrors.length;
}
var _valid5 = _errs60 === errors;
valid9 = valid9 || _valid5;
if(_valid5){
var props2 = {};
props2.start = true;
props2.end = true;
}
const _errs61 = errors;
if(data21 !== null){
const err17 = {instancePath:instancePath+"/scores",schemaPath:"#/properties/scores/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err17];
}
else {
vErrors.push(err17);
}
errors++;
}
var _valid5 = _errs61 === errors;
valid9 = valid9 || _valid5;
if(!valid9){
const err18 = {instancePath:instancePath+"/scores",schemaPath:"#/properties/scores/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err18];
}
else {
vErrors.push(err18);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs59;
if(vErrors !== null){
if(_errs59){
vErrors.length = _errs59;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs58 === errors;
if(valid0){
let data22 = data.verdict;
const _errs63 = errors;
const _errs64 = errors;
let valid10 = false;
const _errs65 = errors;
if(typeof data22 !== "string"){
const err19 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err19];
}
else {
vErrors.push(err19);
}
errors++;
}
if(!(((data22 === "right") || (data22 === "partly")) || (data22 === "wrong"))){
const err20 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema20.properties.verdict.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err20];
}
else {
vErrors.push(err20);
}
errors++;
}
var _valid6 = _errs65 === errors;
valid10 = valid10 || _valid6;
const _errs67 = errors;
if(data22 !== null){
const err21 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err21];
}
else {
vErrors.push(err21);
}
errors++;
}
var _valid6 = _errs67 === errors;
valid10 = valid10 || _valid6;
if(!valid10){
const err22 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err22];
}
else {
vErrors.push(err22);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs64;
if(vErrors !== null){
if(_errs64){
vErrors.length = _errs64;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs63 === errors;
if(valid0){
let data23 = data.readout;
const _errs69 = errors;
const _errs70 = errors;
let valid11 = false;
const _errs71 = errors;
if(typeof data23 !== "string"){
const err23 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err23];
}
else {
vErrors.push(err23);
}
errors++;
}
if(!((data23 === "fitted") || (data23 === "own"))){
const err24 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema20.properties.readout.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err24];
}
else {
vErrors.push(err24);
}
errors++;
}
var _valid7 = _errs71 === errors;
valid11 = valid11 || _valid7;
const _errs73 = errors;
if(data23 !== null){
const err25 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err25];
}
else {
vErrors.push(err25);
}
errors++;
}
var _valid7 = _errs73 === errors;
valid11 = valid11 || _valid7;
if(!valid11){
const err26 = {instancePath:instancePath+"/readout",schemaPath:"#/properties/readout/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err26];
}
else {
vErrors.push(err26);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs70;
if(vErrors !== null){
if(_errs70){
vErrors.length = _errs70;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs69 === errors;
if(valid0){
let data24 = data.settled;
const _errs75 = errors;
const _errs76 = errors;
let valid12 = false;
const _errs77 = errors;
if(!(((typeof data24 == "number") && (!(data24 % 1) && !isNaN(data24))) && (isFinite(data24)))){
const err27 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/0/type",keyword:"type",params:{type: "integer"}};
if(vErrors === null){
vErrors = [err27];
}
else {
vErrors.push(err27);
}
errors++;
}
if(errors === _errs77){
if((typeof data24 == "number") && (isFinite(data24))){
if(data24 < 0 || isNaN(data24)){
const err28 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err28];
}
else {
vErrors.push(err28);
}
errors++;
}
}
}
var _valid8 = _errs77 === errors;
valid12 = valid12 || _valid8;
const _errs79 = errors;
if(data24 !== null){
const err29 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err29];
}
else {
vErrors.push(err29);
}
errors++;
}
var _valid8 = _errs79 === errors;
valid12 = valid12 || _valid8;
if(!valid12){
const err30 = {instancePath:instancePath+"/settled",schemaPath:"#/properties/settled/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err30];
}
else {
vErrors.push(err30);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs76;
if(vErrors !== null){
if(_errs76){
vErrors.length = _errs76;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs75 === errors;
if(valid0){
let data25 = data.paths;
const _errs81 = errors;
const _errs82 = errors;
let valid13 = false;
const _errs83 = errors;
if(!(validate63(data25, {instancePath:instancePath+"/paths",parentData:data,parentDataProperty:"paths",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate63.errors : vErrors.concat(validate63.errors);
errors = vErrors.length;
}
var _valid9 = _errs83 === errors;
valid13 = valid13 || _valid9;
if(_valid9){
var props3 = {};
props3.known = true;
props3.predicted = true;
props3.overtaken = true;
props3.text = true;
}
const _errs84 = errors;
if(data25 !== null){
const err31 = {instancePath:instancePath+"/paths",schemaPath:"#/properties/paths/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err31];
}
else {
vErrors.push(err31);
}
errors++;
}
var _valid9 = _errs84 === errors;
valid13 = valid13 || _valid9;
if(!valid13){
const err32 = {instancePath:instancePath+"/paths",schemaPath:"#/properties/paths/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err32];
}
else {
vErrors.push(err32);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs82;
if(vErrors !== null){
if(_errs82){
vErrors.length = _errs82;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs81 === errors;
if(valid0){
let data26 = data.diagnosis;
const _errs86 = errors;
if(errors === _errs86){
if(Array.isArray(data26)){
if(data26.length > 5){
validate53.errors = [{instancePath:instancePath+"/diagnosis",schemaPath:"#/properties/diagnosis/maxItems",keyword:"maxItems",params:{limit: 5}}];
return false;
}
else {
var valid14 = true;
const len3 = data26.length;
for(let i3=0; i3<len3; i3++){
const _errs88 = errors;
if(!(validate68(data26[i3], {instancePath:instancePath+"/diagnosis/" + i3,parentData:data26,parentDataProperty:i3,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate68.errors : vErrors.concat(validate68.errors);
errors = vErrors.length;
}
var valid14 = _errs88 === errors;
if(!valid14){
break;
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/diagnosis",schemaPath:"#/properties/diagnosis/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs86 === errors;
if(valid0){
let data28 = data.phases;
const _errs89 = errors;
const _errs90 = errors;
let valid15 = false;
const _errs91 = errors;
if(!(validate70(data28, {instancePath:instancePath+"/phases",parentData:data,parentDataProperty:"phases",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate70.errors : vErrors.concat(validate70.errors);
errors = vErrors.length;
}
var _valid10 = _errs91 === errors;
valid15 = valid15 || _valid10;
if(_valid10){
var props4 = {};
props4.runs = true;
props4.fitted = true;
props4.measured = true;
props4.usual = true;
props4.weak = true;
props4.per_text = true;
props4.unseen = true;
}
const _errs92 = errors;
if(data28 !== null){
const err33 = {instancePath:instancePath+"/phases",schemaPath:"#/properties/phases/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err33];
}
else {
vErrors.push(err33);
}
errors++;
}
var _valid10 = _errs92 === errors;
valid15 = valid15 || _valid10;
if(!valid15){
const err34 = {instancePath:instancePath+"/phases",schemaPath:"#/properties/phases/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err34];
}
else {
vErrors.push(err34);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs90;
if(vErrors !== null){
if(_errs90){
vErrors.length = _errs90;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs89 === errors;
if(valid0){
let data29 = data.why;
const _errs94 = errors;
const _errs95 = errors;
let valid16 = false;
const _errs96 = errors;
if(!(validate79(data29, {instancePath:instancePath+"/why",parentData:data,parentDataProperty:"why",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid11 = _errs96 === errors;
valid16 = valid16 || _valid11;
if(_valid11){
var props5 = {};
props5.answer = true;
props5.no_answer = true;
props5.words = true;
props5.effects = true;
props5.left = true;
props5.matching = true;
props5.kept = true;
}
const _errs97 = errors;
if(data29 !== null){
const err35 = {instancePath:instancePath+"/why",schemaPath:"#/properties/why/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err35];
}
else {
vErrors.push(err35);
}
errors++;
}
var _valid11 = _errs97 === errors;
valid16 = valid16 || _valid11;
if(!valid16){
const err36 = {instancePath:instancePath+"/why",schemaPath:"#/properties/why/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err36];
}
else {
vErrors.push(err36);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs95;
if(vErrors !== null){
if(_errs95){
vErrors.length = _errs95;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs94 === errors;
if(valid0){
let data30 = data.why_known;
const _errs99 = errors;
const _errs100 = errors;
let valid17 = false;
const _errs101 = errors;
if(!(validate79(data30, {instancePath:instancePath+"/why_known",parentData:data,parentDataProperty:"why_known",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid12 = _errs101 === errors;
valid17 = valid17 || _valid12;
if(_valid12){
var props6 = {};
props6.answer = true;
props6.no_answer = true;
props6.words = true;
props6.effects = true;
props6.left = true;
props6.matching = true;
props6.kept = true;
}
const _errs102 = errors;
if(data30 !== null){
const err37 = {instancePath:instancePath+"/why_known",schemaPath:"#/properties/why_known/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err37];
}
else {
vErrors.push(err37);
}
errors++;
}
var _valid12 = _errs102 === errors;
valid17 = valid17 || _valid12;
if(!valid17){
const err38 = {instancePath:instancePath+"/why_known",schemaPath:"#/properties/why_known/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err38];
}
else {
vErrors.push(err38);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs100;
if(vErrors !== null){
if(_errs100){
vErrors.length = _errs100;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs99 === errors;
if(valid0){
let data31 = data.why_other;
const _errs104 = errors;
const _errs105 = errors;
let valid18 = false;
const _errs106 = errors;
if(!(validate79(data31, {instancePath:instancePath+"/why_other",parentData:data,parentDataProperty:"why_other",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate79.errors : vErrors.concat(validate79.errors);
errors = vErrors.length;
}
var _valid13 = _errs106 === errors;
valid18 = valid18 || _valid13;
if(_valid13){
var props7 = {};
props7.answer = true;
props7.no_answer = true;
props7.words = true;
props7.effects = true;
props7.left = true;
props7.matching = true;
props7.kept = true;
}
const _errs107 = errors;
if(data31 !== null){
const err39 = {instancePath:instancePath+"/why_other",schemaPath:"#/properties/why_other/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err39];
}
else {
vErrors.push(err39);
}
errors++;
}
var _valid13 = _errs107 === errors;
valid18 = valid18 || _valid13;
if(!valid18){
const err40 = {instancePath:instancePath+"/why_other",schemaPath:"#/properties/why_other/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err40];
}
else {
vErrors.push(err40);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs105;
if(vErrors !== null){
if(_errs105){
vErrors.length = _errs105;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs104 === errors;
if(valid0){
let data32 = data.muting;
const _errs109 = errors;
const _errs110 = errors;
let valid19 = false;
const _errs111 = errors;
if(!(validate89(data32, {instancePath:instancePath+"/muting",parentData:data,parentDataProperty:"muting",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate89.errors : vErrors.concat(validate89.errors);
errors = vErrors.length;
}
var _valid14 = _errs111 === errors;
valid19 = valid19 || _valid14;
if(_valid14){
var props8 = {};
props8.words = true;
props8.answer = true;
props8.before = true;
props8.after = true;
props8.no_answer = true;
props8.abstained = true;
}
const _errs112 = errors;
if(data32 !== null){
const err41 = {instancePath:instancePath+"/muting",schemaPath:"#/properties/muting/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err41];
}
else {
vErrors.push(err41);
}
errors++;
}
var _valid14 = _errs112 === errors;
valid19 = valid19 || _valid14;
if(!valid19){
const err42 = {instancePath:instancePath+"/muting",schemaPath:"#/properties/muting/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err42];
}
else {
vErrors.push(err42);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs110;
if(vErrors !== null){
if(_errs110){
vErrors.length = _errs110;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs109 === errors;
if(valid0){
let data33 = data.notices;
const _errs114 = errors;
if(errors === _errs114){
if(Array.isArray(data33)){
if(data33.length > 20){
validate53.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/maxItems",keyword:"maxItems",params:{limit: 20}}];
return false;
}
else {
var valid20 = true;
const len4 = data33.length;
for(let i4=0; i4<len4; i4++){
let data34 = data33[i4];
const _errs116 = errors;
if(errors === _errs116){
if(typeof data34 === "string"){
if(func1(data34) > 500){
validate53.errors = [{instancePath:instancePath+"/notices/" + i4,schemaPath:"#/properties/notices/items/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate53.errors = [{instancePath:instancePath+"/notices/" + i4,schemaPath:"#/properties/notices/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid20 = _errs116 === errors;
if(!valid20){
break;
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs114 === errors;
if(valid0){
if(data.groups !== undefined){
let data35 = data.groups;
const _errs118 = errors;
if(errors === _errs118){
if(Array.isArray(data35)){
if(data35.length > 512){
validate53.errors = [{instancePath:instancePath+"/groups",schemaPath:"#/properties/groups/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid21 = true;
const len5 = data35.length;
for(let i5=0; i5<len5; i5++){
const _errs120 = errors;
if(!(validate94(data35[i5], {instancePath:instancePath+"/groups/" + i5,parentData:data35,parentDataProperty:i5,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate94.errors : vErrors.concat(validate94.errors);
errors = vErrors.length;
}
var valid21 = _errs120 === errors;
if(!valid21){
break;
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/groups",schemaPath:"#/properties/groups/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs118 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.tokens !== undefined){
let data37 = data.tokens;
const _errs121 = errors;
if(errors === _errs121){
if(Array.isArray(data37)){
if(data37.length > 512){
validate53.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
if(data37.length < 1){
validate53.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/minItems",keyword:"minItems",params:{limit: 1}}];
return false;
}
else {
var valid22 = true;
const len6 = data37.length;
for(let i6=0; i6<len6; i6++){
const _errs123 = errors;
if(!(validate96(data37[i6], {instancePath:instancePath+"/tokens/" + i6,parentData:data37,parentDataProperty:i6,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate96.errors : vErrors.concat(validate96.errors);
errors = vErrors.length;
}
var valid22 = _errs123 === errors;
if(!valid22){
break;
}
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/tokens",schemaPath:"#/properties/tokens/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs121 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.layers !== undefined){
let data39 = data.layers;
const _errs124 = errors;
if(errors === _errs124){
if(Array.isArray(data39)){
if(data39.length > 129){
validate53.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
if(data39.length < 2){
validate53.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
var valid23 = true;
const len7 = data39.length;
for(let i7=0; i7<len7; i7++){
const _errs126 = errors;
if(!(validate99(data39[i7], {instancePath:instancePath+"/layers/" + i7,parentData:data39,parentDataProperty:i7,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate99.errors : vErrors.concat(validate99.errors);
errors = vErrors.length;
}
var valid23 = _errs126 === errors;
if(!valid23){
break;
}
}
}
}
}
else {
validate53.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs124 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data41 = data.cosines;
const _errs127 = errors;
const _errs128 = errors;
let valid24 = false;
const _errs129 = errors;
if(!(validate108(data41, {instancePath:instancePath+"/cosines",parentData:data,parentDataProperty:"cosines",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate108.errors : vErrors.concat(validate108.errors);
errors = vErrors.length;
}
var _valid15 = _errs129 === errors;
valid24 = valid24 || _valid15;
if(_valid15){
var props9 = {};
props9.words = true;
props9.packed = true;
}
const _errs130 = errors;
if(data41 !== null){
const err43 = {instancePath:instancePath+"/cosines",schemaPath:"#/properties/cosines/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err43];
}
else {
vErrors.push(err43);
}
errors++;
}
var _valid15 = _errs130 === errors;
valid24 = valid24 || _valid15;
if(!valid24){
const err44 = {instancePath:instancePath+"/cosines",schemaPath:"#/properties/cosines/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err44];
}
else {
vErrors.push(err44);
}
errors++;
validate53.errors = vErrors;
return false;
}
else {
errors = _errs128;
if(vErrors !== null){
if(_errs128){
vErrors.length = _errs128;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs127 === errors;
if(valid0){
if(data.retired !== undefined){
let data42 = data.retired;
const _errs132 = errors;
if(errors === _errs132){
if(data42 && typeof data42 == "object" && !Array.isArray(data42)){
}
else {
validate53.errors = [{instancePath:instancePath+"/retired",schemaPath:"#/properties/retired/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
var valid0 = _errs132 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate53.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate53.errors = vErrors;
return errors === 0;
}
validate53.evaluated = {"props":{"format":true,"task":true,"model":true,"revision":true,"weight_bits":true,"projection":true,"question":true,"context":true,"known_answer":true,"also_accepted":true,"unanswerable":true,"known_span":true,"window":true,"facts":true,"sentences":true,"answer":true,"no_answer":true,"abstained":true,"scores":true,"verdict":true,"readout":true,"settled":true,"paths":true,"diagnosis":true,"phases":true,"why":true,"why_known":true,"why_other":true,"muting":true,"notices":true,"groups":true,"tokens":true,"layers":true,"cosines":true,"retired":true},"dynamicProps":false,"dynamicItems":false};

const schema43 = {"description":"One stop of a comparison's slider. Each pair is (before, after).","properties":{"layers":{"maxItems":2,"minItems":2,"prefixItems":[{"minimum":0,"type":"integer"},{"minimum":0,"type":"integer"}],"title":"Layers","type":"array"},"points":{"maxItems":2,"minItems":2,"prefixItems":[{"items":{"maxItems":2,"minItems":2,"prefixItems":[{"type":"number"},{"type":"number"}],"type":"array"},"maxItems":512,"type":"array"},{"items":{"maxItems":2,"minItems":2,"prefixItems":[{"type":"number"},{"type":"number"}],"type":"array"},"maxItems":512,"type":"array"}],"title":"Points","type":"array"},"drift":{"anyOf":[{"type":"number"},{"type":"null"}],"title":"Drift"},"fact":{"anyOf":[{"type":"number"},{"type":"null"}],"title":"Fact"},"distractor":{"anyOf":[{"type":"number"},{"type":"null"}],"title":"Distractor"}},"required":["layers","points","drift","fact","distractor"],"title":"Step","type":"object"};

function validate116(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate116.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((((data.layers === undefined) && (missing0 = "layers")) || ((data.points === undefined) && (missing0 = "points"))) || ((data.drift === undefined) && (missing0 = "drift"))) || ((data.fact === undefined) && (missing0 = "fact"))) || ((data.distractor === undefined) && (missing0 = "distractor"))){
validate116.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.layers !== undefined){
let data0 = data.layers;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 2){
validate116.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data0.length < 2){
validate116.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len0 = data0.length;
if(len0 > 0){
let data1 = data0[0];
const _errs3 = errors;
if(!(((typeof data1 == "number") && (!(data1 % 1) && !isNaN(data1))) && (isFinite(data1)))){
validate116.errors = [{instancePath:instancePath+"/layers/0",schemaPath:"#/properties/layers/prefixItems/0/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs3){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 < 0 || isNaN(data1)){
validate116.errors = [{instancePath:instancePath+"/layers/0",schemaPath:"#/properties/layers/prefixItems/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid1 = _errs3 === errors;
}
if(valid1){
if(len0 > 1){
let data2 = data0[1];
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate116.errors = [{instancePath:instancePath+"/layers/1",schemaPath:"#/properties/layers/prefixItems/1/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate116.errors = [{instancePath:instancePath+"/layers/1",schemaPath:"#/properties/layers/prefixItems/1/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid1 = _errs5 === errors;
}
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/layers",schemaPath:"#/properties/layers/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.points !== undefined){
let data3 = data.points;
const _errs7 = errors;
if(errors === _errs7){
if(Array.isArray(data3)){
if(data3.length > 2){
validate116.errors = [{instancePath:instancePath+"/points",schemaPath:"#/properties/points/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data3.length < 2){
validate116.errors = [{instancePath:instancePath+"/points",schemaPath:"#/properties/points/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len1 = data3.length;
if(len1 > 0){
let data4 = data3[0];
const _errs9 = errors;
if(errors === _errs9){
if(Array.isArray(data4)){
if(data4.length > 512){
validate116.errors = [{instancePath:instancePath+"/points/0",schemaPath:"#/properties/points/prefixItems/0/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid3 = true;
const len2 = data4.length;
for(let i0=0; i0<len2; i0++){
let data5 = data4[i0];
const _errs11 = errors;
if(errors === _errs11){
if(Array.isArray(data5)){
if(data5.length > 2){
validate116.errors = [{instancePath:instancePath+"/points/0/" + i0,schemaPath:"#/properties/points/prefixItems/0/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data5.length < 2){
validate116.errors = [{instancePath:instancePath+"/points/0/" + i0,schemaPath:"#/properties/points/prefixItems/0/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len3 = data5.length;
if(len3 > 0){
let data6 = data5[0];
const _errs13 = errors;
if(!((typeof data6 == "number") && (isFinite(data6)))){
validate116.errors = [{instancePath:instancePath+"/points/0/" + i0+"/0",schemaPath:"#/properties/points/prefixItems/0/items/prefixItems/0/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid4 = _errs13 === errors;
}
if(valid4){
if(len3 > 1){
let data7 = data5[1];
const _errs15 = errors;
if(!((typeof data7 == "number") && (isFinite(data7)))){
validate116.errors = [{instancePath:instancePath+"/points/0/" + i0+"/1",schemaPath:"#/properties/points/prefixItems/0/items/prefixItems/1/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid4 = _errs15 === errors;
}
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/points/0/" + i0,schemaPath:"#/properties/points/prefixItems/0/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid3 = _errs11 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/points/0",schemaPath:"#/properties/points/prefixItems/0/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid2 = _errs9 === errors;
}
if(valid2){
if(len1 > 1){
let data8 = data3[1];
const _errs17 = errors;
if(errors === _errs17){
if(Array.isArray(data8)){
if(data8.length > 512){
validate116.errors = [{instancePath:instancePath+"/points/1",schemaPath:"#/properties/points/prefixItems/1/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid5 = true;
const len4 = data8.length;
for(let i1=0; i1<len4; i1++){
let data9 = data8[i1];
const _errs19 = errors;
if(errors === _errs19){
if(Array.isArray(data9)){
if(data9.length > 2){
validate116.errors = [{instancePath:instancePath+"/points/1/" + i1,schemaPath:"#/properties/points/prefixItems/1/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data9.length < 2){
validate116.errors = [{instancePath:instancePath+"/points/1/" + i1,schemaPath:"#/properties/points/prefixItems/1/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len5 = data9.length;
if(len5 > 0){
let data10 = data9[0];
const _errs21 = errors;
if(!((typeof data10 == "number") && (isFinite(data10)))){
validate116.errors = [{instancePath:instancePath+"/points/1/" + i1+"/0",schemaPath:"#/properties/points/prefixItems/1/items/prefixItems/0/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid6 = _errs21 === errors;
}
if(valid6){
if(len5 > 1){
let data11 = data9[1];
const _errs23 = errors;
if(!((typeof data11 == "number") && (isFinite(data11)))){
validate116.errors = [{instancePath:instancePath+"/points/1/" + i1+"/1",schemaPath:"#/properties/points/prefixItems/1/items/prefixItems/1/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid6 = _errs23 === errors;
}
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/points/1/" + i1,schemaPath:"#/properties/points/prefixItems/1/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid5 = _errs19 === errors;
if(!valid5){
break;
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/points/1",schemaPath:"#/properties/points/prefixItems/1/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid2 = _errs17 === errors;
}
}
}
}
}
else {
validate116.errors = [{instancePath:instancePath+"/points",schemaPath:"#/properties/points/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.drift !== undefined){
let data12 = data.drift;
const _errs25 = errors;
const _errs26 = errors;
let valid7 = false;
const _errs27 = errors;
if(!((typeof data12 == "number") && (isFinite(data12)))){
const err0 = {instancePath:instancePath+"/drift",schemaPath:"#/properties/drift/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
var _valid0 = _errs27 === errors;
valid7 = valid7 || _valid0;
const _errs29 = errors;
if(data12 !== null){
const err1 = {instancePath:instancePath+"/drift",schemaPath:"#/properties/drift/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
var _valid0 = _errs29 === errors;
valid7 = valid7 || _valid0;
if(!valid7){
const err2 = {instancePath:instancePath+"/drift",schemaPath:"#/properties/drift/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
validate116.errors = vErrors;
return false;
}
else {
errors = _errs26;
if(vErrors !== null){
if(_errs26){
vErrors.length = _errs26;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs25 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.fact !== undefined){
let data13 = data.fact;
const _errs31 = errors;
const _errs32 = errors;
let valid8 = false;
const _errs33 = errors;
if(!((typeof data13 == "number") && (isFinite(data13)))){
const err3 = {instancePath:instancePath+"/fact",schemaPath:"#/properties/fact/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
var _valid1 = _errs33 === errors;
valid8 = valid8 || _valid1;
const _errs35 = errors;
if(data13 !== null){
const err4 = {instancePath:instancePath+"/fact",schemaPath:"#/properties/fact/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
var _valid1 = _errs35 === errors;
valid8 = valid8 || _valid1;
if(!valid8){
const err5 = {instancePath:instancePath+"/fact",schemaPath:"#/properties/fact/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
validate116.errors = vErrors;
return false;
}
else {
errors = _errs32;
if(vErrors !== null){
if(_errs32){
vErrors.length = _errs32;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs31 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.distractor !== undefined){
let data14 = data.distractor;
const _errs37 = errors;
const _errs38 = errors;
let valid9 = false;
const _errs39 = errors;
if(!((typeof data14 == "number") && (isFinite(data14)))){
const err6 = {instancePath:instancePath+"/distractor",schemaPath:"#/properties/distractor/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid2 = _errs39 === errors;
valid9 = valid9 || _valid2;
const _errs41 = errors;
if(data14 !== null){
const err7 = {instancePath:instancePath+"/distractor",schemaPath:"#/properties/distractor/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
}
var _valid2 = _errs41 === errors;
valid9 = valid9 || _valid2;
if(!valid9){
const err8 = {instancePath:instancePath+"/distractor",schemaPath:"#/properties/distractor/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
validate116.errors = vErrors;
return false;
}
else {
errors = _errs38;
if(vErrors !== null){
if(_errs38){
vErrors.length = _errs38;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs37 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
else {
validate116.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate116.errors = vErrors;
return errors === 0;
}
validate116.evaluated = {"props":{"layers":true,"points":true,"drift":true,"fact":true,"distractor":true},"dynamicProps":false,"dynamicItems":false};

const schema44 = {"properties":{"answer":{"$ref":"#/$defs/Span"},"before":{"maximum":1,"minimum":0,"title":"Before","type":"number"},"after":{"maximum":1,"minimum":0,"title":"After","type":"number"},"groups":{"$ref":"#/$defs/Recovered"},"words":{"items":{"$ref":"#/$defs/Place"},"maxItems":512,"title":"Words","type":"array"},"recovered":{"items":{"items":{"type":"number"},"maxItems":129,"type":"array"},"maxItems":512,"title":"Recovered","type":"array"},"text":{"maxLength":500,"title":"Text","type":"string"},"unmeasured":{"default":0,"minimum":0,"title":"Unmeasured","type":"integer"},"moved":{"anyOf":[{"maximum":1,"minimum":0,"type":"number"},{"type":"null"}],"default":null,"title":"Moved"}},"required":["answer","before","after","groups","words","recovered","text"],"type":"object"};
const schema45 = {"properties":{"question":{"items":{"type":"number"},"maxItems":129,"title":"Question","type":"array"},"passage":{"items":{"type":"number"},"maxItems":129,"title":"Passage","type":"array"},"answer":{"items":{"type":"number"},"maxItems":129,"title":"Answer","type":"array"}},"required":["question","passage","answer"],"type":"object"};

function validate120(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate120.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((((data.question === undefined) && (missing0 = "question")) || ((data.passage === undefined) && (missing0 = "passage"))) || ((data.answer === undefined) && (missing0 = "answer"))){
validate120.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.question !== undefined){
let data0 = data.question;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 129){
validate120.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(!((typeof data1 == "number") && (isFinite(data1)))){
validate120.errors = [{instancePath:instancePath+"/question/" + i0,schemaPath:"#/properties/question/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate120.errors = [{instancePath:instancePath+"/question",schemaPath:"#/properties/question/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.passage !== undefined){
let data2 = data.passage;
const _errs5 = errors;
if(errors === _errs5){
if(Array.isArray(data2)){
if(data2.length > 129){
validate120.errors = [{instancePath:instancePath+"/passage",schemaPath:"#/properties/passage/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid2 = true;
const len1 = data2.length;
for(let i1=0; i1<len1; i1++){
let data3 = data2[i1];
const _errs7 = errors;
if(!((typeof data3 == "number") && (isFinite(data3)))){
validate120.errors = [{instancePath:instancePath+"/passage/" + i1,schemaPath:"#/properties/passage/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid2 = _errs7 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate120.errors = [{instancePath:instancePath+"/passage",schemaPath:"#/properties/passage/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.answer !== undefined){
let data4 = data.answer;
const _errs9 = errors;
if(errors === _errs9){
if(Array.isArray(data4)){
if(data4.length > 129){
validate120.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid3 = true;
const len2 = data4.length;
for(let i2=0; i2<len2; i2++){
let data5 = data4[i2];
const _errs11 = errors;
if(!((typeof data5 == "number") && (isFinite(data5)))){
validate120.errors = [{instancePath:instancePath+"/answer/" + i2,schemaPath:"#/properties/answer/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid3 = _errs11 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate120.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs9 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
else {
validate120.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate120.errors = vErrors;
return errors === 0;
}
validate120.evaluated = {"props":{"question":true,"passage":true,"answer":true},"dynamicProps":false,"dynamicItems":false};


function validate118(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate118.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.unmeasured === undefined){
data.unmeasured = 0;
}
if(data.moved === undefined){
data.moved = null;
}
let missing0;
if((((((((data.answer === undefined) && (missing0 = "answer")) || ((data.before === undefined) && (missing0 = "before"))) || ((data.after === undefined) && (missing0 = "after"))) || ((data.groups === undefined) && (missing0 = "groups"))) || ((data.words === undefined) && (missing0 = "words"))) || ((data.recovered === undefined) && (missing0 = "recovered"))) || ((data.text === undefined) && (missing0 = "text"))){
validate118.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.answer !== undefined){
const _errs1 = errors;
if(!(validate54(data.answer, {instancePath:instancePath+"/answer",parentData:data,parentDataProperty:"answer",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate54.errors : vErrors.concat(validate54.errors);
errors = vErrors.length;
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.before !== undefined){
let data1 = data.before;
const _errs2 = errors;
if(errors === _errs2){
if((typeof data1 == "number") && (isFinite(data1))){
if(data1 > 1 || isNaN(data1)){
validate118.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data1 < 0 || isNaN(data1)){
validate118.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate118.errors = [{instancePath:instancePath+"/before",schemaPath:"#/properties/before/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs2 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.after !== undefined){
let data2 = data.after;
const _errs4 = errors;
if(errors === _errs4){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 > 1 || isNaN(data2)){
validate118.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}}];
return false;
}
else {
if(data2 < 0 || isNaN(data2)){
validate118.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
else {
validate118.errors = [{instancePath:instancePath+"/after",schemaPath:"#/properties/after/type",keyword:"type",params:{type: "number"}}];
return false;
}
}
var valid0 = _errs4 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.groups !== undefined){
const _errs6 = errors;
if(!(validate120(data.groups, {instancePath:instancePath+"/groups",parentData:data,parentDataProperty:"groups",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate120.errors : vErrors.concat(validate120.errors);
errors = vErrors.length;
}
var valid0 = _errs6 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.words !== undefined){
let data4 = data.words;
const _errs7 = errors;
if(errors === _errs7){
if(Array.isArray(data4)){
if(data4.length > 512){
validate118.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid1 = true;
const len0 = data4.length;
for(let i0=0; i0<len0; i0++){
const _errs9 = errors;
if(!(validate90(data4[i0], {instancePath:instancePath+"/words/" + i0,parentData:data4,parentDataProperty:i0,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
var valid1 = _errs9 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate118.errors = [{instancePath:instancePath+"/words",schemaPath:"#/properties/words/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.recovered !== undefined){
let data6 = data.recovered;
const _errs10 = errors;
if(errors === _errs10){
if(Array.isArray(data6)){
if(data6.length > 512){
validate118.errors = [{instancePath:instancePath+"/recovered",schemaPath:"#/properties/recovered/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid2 = true;
const len1 = data6.length;
for(let i1=0; i1<len1; i1++){
let data7 = data6[i1];
const _errs12 = errors;
if(errors === _errs12){
if(Array.isArray(data7)){
if(data7.length > 129){
validate118.errors = [{instancePath:instancePath+"/recovered/" + i1,schemaPath:"#/properties/recovered/items/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
var valid3 = true;
const len2 = data7.length;
for(let i2=0; i2<len2; i2++){
let data8 = data7[i2];
const _errs14 = errors;
if(!((typeof data8 == "number") && (isFinite(data8)))){
validate118.errors = [{instancePath:instancePath+"/recovered/" + i1+"/" + i2,schemaPath:"#/properties/recovered/items/items/type",keyword:"type",params:{type: "number"}}];
return false;
}
var valid3 = _errs14 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate118.errors = [{instancePath:instancePath+"/recovered/" + i1,schemaPath:"#/properties/recovered/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid2 = _errs12 === errors;
if(!valid2){
break;
}
}
}
}
else {
validate118.errors = [{instancePath:instancePath+"/recovered",schemaPath:"#/properties/recovered/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs10 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.text !== undefined){
let data9 = data.text;
const _errs16 = errors;
if(errors === _errs16){
if(typeof data9 === "string"){
if(func1(data9) > 500){
validate118.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate118.errors = [{instancePath:instancePath+"/text",schemaPath:"#/properties/text/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs16 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data10 = data.unmeasured;
const _errs18 = errors;
if(!(((typeof data10 == "number") && (!(data10 % 1) && !isNaN(data10))) && (isFinite(data10)))){
validate118.errors = [{instancePath:instancePath+"/unmeasured",schemaPath:"#/properties/unmeasured/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs18){
if((typeof data10 == "number") && (isFinite(data10))){
if(data10 < 0 || isNaN(data10)){
validate118.errors = [{instancePath:instancePath+"/unmeasured",schemaPath:"#/properties/unmeasured/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid0 = _errs18 === errors;
if(valid0){
let data11 = data.moved;
const _errs20 = errors;
const _errs21 = errors;
let valid4 = false;
const _errs22 = errors;
if(errors === _errs22){
if((typeof data11 == "number") && (isFinite(data11))){
if(data11 > 1 || isNaN(data11)){
const err0 = {instancePath:instancePath+"/moved",schemaPath:"#/properties/moved/anyOf/0/maximum",keyword:"maximum",params:{comparison: "<=", limit: 1}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
else {
if(data11 < 0 || isNaN(data11)){
const err1 = {instancePath:instancePath+"/moved",schemaPath:"#/properties/moved/anyOf/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
else {
const err2 = {instancePath:instancePath+"/moved",schemaPath:"#/properties/moved/anyOf/0/type",keyword:"type",params:{type: "number"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
var _valid0 = _errs22 === errors;
valid4 = valid4 || _valid0;
const _errs24 = errors;
if(data11 !== null){
const err3 = {instancePath:instancePath+"/moved",schemaPath:"#/properties/moved/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
}
var _valid0 = _errs24 === errors;
valid4 = valid4 || _valid0;
if(!valid4){
const err4 = {instancePath:instancePath+"/moved",schemaPath:"#/properties/moved/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
validate118.errors = vErrors;
return false;
}
else {
errors = _errs21;
if(vErrors !== null){
if(_errs21){
vErrors.length = _errs21;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs20 === errors;
}
}
}
}
}
}
}
}
}
}
else {
validate118.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate118.errors = vErrors;
return errors === 0;
}
validate118.evaluated = {"props":{"answer":true,"before":true,"after":true,"groups":true,"words":true,"recovered":true,"text":true,"unmeasured":true,"moved":true},"dynamicProps":false,"dynamicItems":false};


function validate143(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate143.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.format === undefined){
data.format = 2;
}
if(data.task === undefined){
data.task = "comparison";
}
if(data.condition === undefined){
data.condition = null;
}
if(data.notices === undefined){
data.notices = [];
}
if(data.patching === undefined){
data.patching = null;
}
let missing0;
if((((((((data.before === undefined) && (missing0 = "before")) || ((data.after === undefined) && (missing0 = "after"))) || ((data.verdict === undefined) && (missing0 = "verdict"))) || ((data.twins === undefined) && (missing0 = "twins"))) || ((data.removed === undefined) && (missing0 = "removed"))) || ((data.added === undefined) && (missing0 = "added"))) || ((data.steps === undefined) && (missing0 = "steps"))){
validate143.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
let data0 = data.format;
const _errs1 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate143.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(2 !== data0){
validate143.errors = [{instancePath:instancePath+"/format",schemaPath:"#/properties/format/const",keyword:"const",params:{allowedValue: 2}}];
return false;
}
var valid0 = _errs1 === errors;
if(valid0){
let data1 = data.task;
const _errs3 = errors;
if(typeof data1 !== "string"){
validate143.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/type",keyword:"type",params:{type: "string"}}];
return false;
}
if("comparison" !== data1){
validate143.errors = [{instancePath:instancePath+"/task",schemaPath:"#/properties/task/const",keyword:"const",params:{allowedValue: "comparison"}}];
return false;
}
var valid0 = _errs3 === errors;
if(valid0){
if(data.before !== undefined){
const _errs5 = errors;
if(!(validate53(data.before, {instancePath:instancePath+"/before",parentData:data,parentDataProperty:"before",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate53.errors : vErrors.concat(validate53.errors);
errors = vErrors.length;
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.after !== undefined){
const _errs6 = errors;
if(!(validate53(data.after, {instancePath:instancePath+"/after",parentData:data,parentDataProperty:"after",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate53.errors : vErrors.concat(validate53.errors);
errors = vErrors.length;
}
var valid0 = _errs6 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.verdict !== undefined){
let data4 = data.verdict;
const _errs7 = errors;
const _errs8 = errors;
let valid1 = false;
const _errs9 = errors;
if(typeof data4 !== "string"){
const err0 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
if(!(((((((data4 === "held") || (data4 === "fooled")) || (data4 === "silenced")) || (data4 === "wrong")) || (data4 === "mended")) || (data4 === "agree")) || (data4 === "differ"))){
const err1 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/0/enum",keyword:"enum",params:{allowedValues: schema42.properties.verdict.anyOf[0].enum}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
var _valid0 = _errs9 === errors;
valid1 = valid1 || _valid0;
const _errs11 = errors;
if(data4 !== null){
const err2 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs11 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err3 = {instancePath:instancePath+"/verdict",schemaPath:"#/properties/verdict/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate143.errors = vErrors;
return false;
}
else {
errors = _errs8;
if(vErrors !== null){
if(_errs8){
vErrors.length = _errs8;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data5 = data.condition;
const _errs13 = errors;
const _errs14 = errors;
let valid2 = false;
const _errs15 = errors;
if(errors === _errs15){
if(typeof data5 === "string"){
if(func1(data5) > 500){
const err4 = {instancePath:instancePath+"/condition",schemaPath:"#/properties/condition/anyOf/0/maxLength",keyword:"maxLength",params:{limit: 500}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
else {
const err5 = {instancePath:instancePath+"/condition",schemaPath:"#/properties/condition/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
var _valid1 = _errs15 === errors;
valid2 = valid2 || _valid1;
const _errs17 = errors;
if(data5 !== null){
const err6 = {instancePath:instancePath+"/condition",schemaPath:"#/properties/condition/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid1 = _errs17 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const err7 = {instancePath:instancePath+"/condition",schemaPath:"#/properties/condition/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
validate143.errors = vErrors;
return false;
}
else {
errors = _errs14;
if(vErrors !== null){
if(_errs14){
vErrors.length = _errs14;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs13 === errors;
if(valid0){
let data6 = data.notices;
const _errs19 = errors;
if(errors === _errs19){
if(Array.isArray(data6)){
if(data6.length > 20){
validate143.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/maxItems",keyword:"maxItems",params:{limit: 20}}];
return false;
}
else {
var valid3 = true;
const len0 = data6.length;
for(let i0=0; i0<len0; i0++){
let data7 = data6[i0];
const _errs21 = errors;
if(errors === _errs21){
if(typeof data7 === "string"){
if(func1(data7) > 500){
validate143.errors = [{instancePath:instancePath+"/notices/" + i0,schemaPath:"#/properties/notices/items/maxLength",keyword:"maxLength",params:{limit: 500}}];
return false;
}
}
else {
validate143.errors = [{instancePath:instancePath+"/notices/" + i0,schemaPath:"#/properties/notices/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid3 = _errs21 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/notices",schemaPath:"#/properties/notices/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs19 === errors;
if(valid0){
if(data.twins !== undefined){
let data8 = data.twins;
const _errs23 = errors;
if(errors === _errs23){
if(Array.isArray(data8)){
if(data8.length > 512){
validate143.errors = [{instancePath:instancePath+"/twins",schemaPath:"#/properties/twins/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid4 = true;
const len1 = data8.length;
for(let i1=0; i1<len1; i1++){
let data9 = data8[i1];
const _errs25 = errors;
if(errors === _errs25){
if(Array.isArray(data9)){
if(data9.length > 2){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1,schemaPath:"#/properties/twins/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data9.length < 2){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1,schemaPath:"#/properties/twins/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len2 = data9.length;
if(len2 > 0){
let data10 = data9[0];
const _errs27 = errors;
if(!(((typeof data10 == "number") && (!(data10 % 1) && !isNaN(data10))) && (isFinite(data10)))){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1+"/0",schemaPath:"#/properties/twins/items/prefixItems/0/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs27){
if((typeof data10 == "number") && (isFinite(data10))){
if(data10 < 0 || isNaN(data10)){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1+"/0",schemaPath:"#/properties/twins/items/prefixItems/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid5 = _errs27 === errors;
}
if(valid5){
if(len2 > 1){
let data11 = data9[1];
const _errs29 = errors;
if(!(((typeof data11 == "number") && (!(data11 % 1) && !isNaN(data11))) && (isFinite(data11)))){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1+"/1",schemaPath:"#/properties/twins/items/prefixItems/1/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs29){
if((typeof data11 == "number") && (isFinite(data11))){
if(data11 < 0 || isNaN(data11)){
validate143.errors = [{instancePath:instancePath+"/twins/" + i1+"/1",schemaPath:"#/properties/twins/items/prefixItems/1/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid5 = _errs29 === errors;
}
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/twins/" + i1,schemaPath:"#/properties/twins/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid4 = _errs25 === errors;
if(!valid4){
break;
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/twins",schemaPath:"#/properties/twins/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs23 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.removed !== undefined){
let data12 = data.removed;
const _errs31 = errors;
if(errors === _errs31){
if(Array.isArray(data12)){
if(data12.length > 200000){
validate143.errors = [{instancePath:instancePath+"/removed",schemaPath:"#/properties/removed/maxItems",keyword:"maxItems",params:{limit: 200000}}];
return false;
}
else {
var valid6 = true;
const len3 = data12.length;
for(let i2=0; i2<len3; i2++){
const _errs33 = errors;
if(!(validate90(data12[i2], {instancePath:instancePath+"/removed/" + i2,parentData:data12,parentDataProperty:i2,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
var valid6 = _errs33 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/removed",schemaPath:"#/properties/removed/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs31 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.added !== undefined){
let data14 = data.added;
const _errs34 = errors;
if(errors === _errs34){
if(Array.isArray(data14)){
if(data14.length > 200000){
validate143.errors = [{instancePath:instancePath+"/added",schemaPath:"#/properties/added/maxItems",keyword:"maxItems",params:{limit: 200000}}];
return false;
}
else {
var valid7 = true;
const len4 = data14.length;
for(let i3=0; i3<len4; i3++){
const _errs36 = errors;
if(!(validate90(data14[i3], {instancePath:instancePath+"/added/" + i3,parentData:data14,parentDataProperty:i3,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate90.errors : vErrors.concat(validate90.errors);
errors = vErrors.length;
}
var valid7 = _errs36 === errors;
if(!valid7){
break;
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/added",schemaPath:"#/properties/added/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs34 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.steps !== undefined){
let data16 = data.steps;
const _errs37 = errors;
if(errors === _errs37){
if(Array.isArray(data16)){
if(data16.length > 129){
validate143.errors = [{instancePath:instancePath+"/steps",schemaPath:"#/properties/steps/maxItems",keyword:"maxItems",params:{limit: 129}}];
return false;
}
else {
if(data16.length < 2){
validate143.errors = [{instancePath:instancePath+"/steps",schemaPath:"#/properties/steps/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
var valid8 = true;
const len5 = data16.length;
for(let i4=0; i4<len5; i4++){
const _errs39 = errors;
if(!(validate116(data16[i4], {instancePath:instancePath+"/steps/" + i4,parentData:data16,parentDataProperty:i4,rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate116.errors : vErrors.concat(validate116.errors);
errors = vErrors.length;
}
var valid8 = _errs39 === errors;
if(!valid8){
break;
}
}
}
}
}
else {
validate143.errors = [{instancePath:instancePath+"/steps",schemaPath:"#/properties/steps/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs37 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data18 = data.patching;
const _errs40 = errors;
const _errs41 = errors;
let valid9 = false;
const _errs42 = errors;
if(!(validate118(data18, {instancePath:instancePath+"/patching",parentData:data,parentDataProperty:"patching",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate118.errors : vErrors.concat(validate118.errors);
errors = vErrors.length;
}
var _valid2 = _errs42 === errors;
valid9 = valid9 || _valid2;
if(_valid2){
var props0 = {};
props0.answer = true;
props0.before = true;
props0.after = true;
props0.groups = true;
props0.words = true;
props0.recovered = true;
props0.text = true;
props0.unmeasured = true;
props0.moved = true;
}
const _errs43 = errors;
if(data18 !== null){
const err8 = {instancePath:instancePath+"/patching",schemaPath:"#/properties/patching/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
var _valid2 = _errs43 === errors;
valid9 = valid9 || _valid2;
if(!valid9){
const err9 = {instancePath:instancePath+"/patching",schemaPath:"#/properties/patching/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
validate143.errors = vErrors;
return false;
}
else {
errors = _errs41;
if(vErrors !== null){
if(_errs41){
vErrors.length = _errs41;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs40 === errors;
if(valid0){
if(data.retired !== undefined){
let data19 = data.retired;
const _errs45 = errors;
if(errors === _errs45){
if(data19 && typeof data19 == "object" && !Array.isArray(data19)){
}
else {
validate143.errors = [{instancePath:instancePath+"/retired",schemaPath:"#/properties/retired/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
var valid0 = _errs45 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate143.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate143.errors = vErrors;
return errors === 0;
}
validate143.evaluated = {"props":{"format":true,"task":true,"before":true,"after":true,"verdict":true,"condition":true,"notices":true,"twins":true,"removed":true,"added":true,"steps":true,"patching":true,"retired":true},"dynamicProps":false,"dynamicItems":false};

export const isInput = validate150;
const schema48 = {"description":"Everything that an analysis or a comparison is made from.","properties":{"question":{"anyOf":[{"maxLength":4000,"type":"string"},{"type":"null"}],"title":"Question"},"context":{"maxLength":20000,"title":"Context","type":"string"},"pair":{"anyOf":[{"maxLength":20000,"type":"string"},{"type":"null"}],"default":null,"title":"Pair"},"answer":{"maxLength":2000,"title":"Answer","type":"string"},"model":{"maxLength":4096,"title":"Model","type":"string"},"abstains":{"anyOf":[{"type":"boolean"},{"type":"null"}],"default":null,"title":"Abstains"},"projection":{"default":"pca","enum":["pca","ica","tsne","umap"],"title":"Projection","type":"string"},"marks":{"anyOf":[{"$ref":"#/$defs/Marks"},{"type":"null"}],"default":null},"before":{"anyOf":[{"$ref":"#/$defs/Input"},{"type":"null"}],"default":null},"trace":{"default":false,"title":"Trace","type":"boolean"},"mute":{"default":[],"items":{"maxLength":2000,"type":"string"},"maxItems":512,"title":"Mute","type":"array"}},"required":["question","context","answer","model"],"title":"Input","type":"object"};
const schema49 = {"description":"What is known about a sample beyond its answer's text. A span is [start, end].","properties":{"answer":{"default":[],"items":{"maxItems":2,"minItems":2,"prefixItems":[{"minimum":0,"type":"integer"},{"minimum":0,"type":"integer"}],"type":"array"},"maxItems":2000,"title":"Answer","type":"array"},"also":{"default":[],"items":{"maxLength":2000,"type":"string"},"maxItems":200,"title":"Also","type":"array"},"facts":{"default":[],"items":{"maxItems":2,"minItems":2,"prefixItems":[{"minimum":0,"type":"integer"},{"minimum":0,"type":"integer"}],"type":"array"},"maxItems":2000,"title":"Facts","type":"array"},"unanswerable":{"default":false,"title":"Unanswerable","type":"boolean"},"parts":{"default":[],"items":{"maxItems":2,"minItems":2,"prefixItems":[{"minimum":0,"type":"integer"},{"minimum":0,"type":"integer"}],"type":"array"},"maxItems":2000,"title":"Parts","type":"array"},"drop":{"default":"nothing","enum":["nothing","oldest","distractors"],"title":"Drop","type":"string"}},"title":"Marks","type":"object"};

function validate151(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate151.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.answer === undefined){
data.answer = [];
}
if(data.also === undefined){
data.also = [];
}
if(data.facts === undefined){
data.facts = [];
}
if(data.unanswerable === undefined){
data.unanswerable = false;
}
if(data.parts === undefined){
data.parts = [];
}
if(data.drop === undefined){
data.drop = "nothing";
}
let data0 = data.answer;
const _errs1 = errors;
if(errors === _errs1){
if(Array.isArray(data0)){
if(data0.length > 2000){
validate151.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/maxItems",keyword:"maxItems",params:{limit: 2000}}];
return false;
}
else {
var valid1 = true;
const len0 = data0.length;
for(let i0=0; i0<len0; i0++){
let data1 = data0[i0];
const _errs3 = errors;
if(errors === _errs3){
if(Array.isArray(data1)){
if(data1.length > 2){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0,schemaPath:"#/properties/answer/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data1.length < 2){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0,schemaPath:"#/properties/answer/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len1 = data1.length;
if(len1 > 0){
let data2 = data1[0];
const _errs5 = errors;
if(!(((typeof data2 == "number") && (!(data2 % 1) && !isNaN(data2))) && (isFinite(data2)))){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0+"/0",schemaPath:"#/properties/answer/items/prefixItems/0/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs5){
if((typeof data2 == "number") && (isFinite(data2))){
if(data2 < 0 || isNaN(data2)){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0+"/0",schemaPath:"#/properties/answer/items/prefixItems/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid2 = _errs5 === errors;
}
if(valid2){
if(len1 > 1){
let data3 = data1[1];
const _errs7 = errors;
if(!(((typeof data3 == "number") && (!(data3 % 1) && !isNaN(data3))) && (isFinite(data3)))){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0+"/1",schemaPath:"#/properties/answer/items/prefixItems/1/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs7){
if((typeof data3 == "number") && (isFinite(data3))){
if(data3 < 0 || isNaN(data3)){
validate151.errors = [{instancePath:instancePath+"/answer/" + i0+"/1",schemaPath:"#/properties/answer/items/prefixItems/1/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid2 = _errs7 === errors;
}
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/answer/" + i0,schemaPath:"#/properties/answer/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid1 = _errs3 === errors;
if(!valid1){
break;
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs1 === errors;
if(valid0){
let data4 = data.also;
const _errs9 = errors;
if(errors === _errs9){
if(Array.isArray(data4)){
if(data4.length > 200){
validate151.errors = [{instancePath:instancePath+"/also",schemaPath:"#/properties/also/maxItems",keyword:"maxItems",params:{limit: 200}}];
return false;
}
else {
var valid3 = true;
const len2 = data4.length;
for(let i1=0; i1<len2; i1++){
let data5 = data4[i1];
const _errs11 = errors;
if(errors === _errs11){
if(typeof data5 === "string"){
if(func1(data5) > 2000){
validate151.errors = [{instancePath:instancePath+"/also/" + i1,schemaPath:"#/properties/also/items/maxLength",keyword:"maxLength",params:{limit: 2000}}];
return false;
}
}
else {
validate151.errors = [{instancePath:instancePath+"/also/" + i1,schemaPath:"#/properties/also/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid3 = _errs11 === errors;
if(!valid3){
break;
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/also",schemaPath:"#/properties/also/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs9 === errors;
if(valid0){
let data6 = data.facts;
const _errs13 = errors;
if(errors === _errs13){
if(Array.isArray(data6)){
if(data6.length > 2000){
validate151.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/maxItems",keyword:"maxItems",params:{limit: 2000}}];
return false;
}
else {
var valid4 = true;
const len3 = data6.length;
for(let i2=0; i2<len3; i2++){
let data7 = data6[i2];
const _errs15 = errors;
if(errors === _errs15){
if(Array.isArray(data7)){
if(data7.length > 2){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2,schemaPath:"#/properties/facts/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data7.length < 2){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2,schemaPath:"#/properties/facts/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len4 = data7.length;
if(len4 > 0){
let data8 = data7[0];
const _errs17 = errors;
if(!(((typeof data8 == "number") && (!(data8 % 1) && !isNaN(data8))) && (isFinite(data8)))){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2+"/0",schemaPath:"#/properties/facts/items/prefixItems/0/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs17){
if((typeof data8 == "number") && (isFinite(data8))){
if(data8 < 0 || isNaN(data8)){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2+"/0",schemaPath:"#/properties/facts/items/prefixItems/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid5 = _errs17 === errors;
}
if(valid5){
if(len4 > 1){
let data9 = data7[1];
const _errs19 = errors;
if(!(((typeof data9 == "number") && (!(data9 % 1) && !isNaN(data9))) && (isFinite(data9)))){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2+"/1",schemaPath:"#/properties/facts/items/prefixItems/1/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs19){
if((typeof data9 == "number") && (isFinite(data9))){
if(data9 < 0 || isNaN(data9)){
validate151.errors = [{instancePath:instancePath+"/facts/" + i2+"/1",schemaPath:"#/properties/facts/items/prefixItems/1/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid5 = _errs19 === errors;
}
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/facts/" + i2,schemaPath:"#/properties/facts/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid4 = _errs15 === errors;
if(!valid4){
break;
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/facts",schemaPath:"#/properties/facts/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs13 === errors;
if(valid0){
const _errs21 = errors;
if(typeof data.unanswerable !== "boolean"){
validate151.errors = [{instancePath:instancePath+"/unanswerable",schemaPath:"#/properties/unanswerable/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs21 === errors;
if(valid0){
let data11 = data.parts;
const _errs23 = errors;
if(errors === _errs23){
if(Array.isArray(data11)){
if(data11.length > 2000){
validate151.errors = [{instancePath:instancePath+"/parts",schemaPath:"#/properties/parts/maxItems",keyword:"maxItems",params:{limit: 2000}}];
return false;
}
else {
var valid6 = true;
const len5 = data11.length;
for(let i3=0; i3<len5; i3++){
let data12 = data11[i3];
const _errs25 = errors;
if(errors === _errs25){
if(Array.isArray(data12)){
if(data12.length > 2){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3,schemaPath:"#/properties/parts/items/maxItems",keyword:"maxItems",params:{limit: 2}}];
return false;
}
else {
if(data12.length < 2){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3,schemaPath:"#/properties/parts/items/minItems",keyword:"minItems",params:{limit: 2}}];
return false;
}
else {
const len6 = data12.length;
if(len6 > 0){
let data13 = data12[0];
const _errs27 = errors;
if(!(((typeof data13 == "number") && (!(data13 % 1) && !isNaN(data13))) && (isFinite(data13)))){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3+"/0",schemaPath:"#/properties/parts/items/prefixItems/0/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs27){
if((typeof data13 == "number") && (isFinite(data13))){
if(data13 < 0 || isNaN(data13)){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3+"/0",schemaPath:"#/properties/parts/items/prefixItems/0/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid7 = _errs27 === errors;
}
if(valid7){
if(len6 > 1){
let data14 = data12[1];
const _errs29 = errors;
if(!(((typeof data14 == "number") && (!(data14 % 1) && !isNaN(data14))) && (isFinite(data14)))){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3+"/1",schemaPath:"#/properties/parts/items/prefixItems/1/type",keyword:"type",params:{type: "integer"}}];
return false;
}
if(errors === _errs29){
if((typeof data14 == "number") && (isFinite(data14))){
if(data14 < 0 || isNaN(data14)){
validate151.errors = [{instancePath:instancePath+"/parts/" + i3+"/1",schemaPath:"#/properties/parts/items/prefixItems/1/minimum",keyword:"minimum",params:{comparison: ">=", limit: 0}}];
return false;
}
}
}
var valid7 = _errs29 === errors;
}
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/parts/" + i3,schemaPath:"#/properties/parts/items/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid6 = _errs25 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate151.errors = [{instancePath:instancePath+"/parts",schemaPath:"#/properties/parts/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs23 === errors;
if(valid0){
let data15 = data.drop;
const _errs31 = errors;
if(typeof data15 !== "string"){
validate151.errors = [{instancePath:instancePath+"/drop",schemaPath:"#/properties/drop/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!(((data15 === "nothing") || (data15 === "oldest")) || (data15 === "distractors"))){
validate151.errors = [{instancePath:instancePath+"/drop",schemaPath:"#/properties/drop/enum",keyword:"enum",params:{allowedValues: schema49.properties.drop.enum}}];
return false;
}
var valid0 = _errs31 === errors;
}
}
}
}
}
}
else {
validate151.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate151.errors = vErrors;
return errors === 0;
}
validate151.evaluated = {"props":{"answer":true,"also":true,"facts":true,"unanswerable":true,"parts":true,"drop":true},"dynamicProps":false,"dynamicItems":false};

const wrapper0 = {validate: validate150};

function validate150(data, {instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors={}}={}){
let vErrors = null;
let errors = 0;
const evaluated0 = validate150.evaluated;
if(evaluated0.dynamicProps){
evaluated0.props = undefined;
}
if(evaluated0.dynamicItems){
evaluated0.items = undefined;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data.pair === undefined){
data.pair = null;
}
if(data.abstains === undefined){
data.abstains = null;
}
if(data.projection === undefined){
data.projection = "pca";
}
if(data.marks === undefined){
data.marks = null;
}
if(data.before === undefined){
data.before = null;
}
if(data.trace === undefined){
data.trace = false;
}
if(data.mute === undefined){
data.mute = [];
}
let missing0;
if(((((data.question === undefined) && (missing0 = "question")) || ((data.context === undefined) && (missing0 = "context"))) || ((data.answer === undefined) && (missing0 = "answer"))) || ((data.model === undefined) && (missing0 = "model"))){
validate150.errors = [{instancePath,schemaPath:"#/required",keyword:"required",params:{missingProperty: missing0}}];
return false;
}
else {
if(data.question !== undefined){
let data0 = data.question;
const _errs1 = errors;
const _errs2 = errors;
let valid1 = false;
const _errs3 = errors;
if(errors === _errs3){
if(typeof data0 === "string"){
if(func1(data0) > 4000){
const err0 = {instancePath:instancePath+"/question",schemaPath:"#/properties/question/anyOf/0/maxLength",keyword:"maxLength",params:{limit: 4000}};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
else {
const err1 = {instancePath:instancePath+"/question",schemaPath:"#/properties/question/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
var _valid0 = _errs3 === errors;
valid1 = valid1 || _valid0;
const _errs5 = errors;
if(data0 !== null){
const err2 = {instancePath:instancePath+"/question",schemaPath:"#/properties/question/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
var _valid0 = _errs5 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const err3 = {instancePath:instancePath+"/question",schemaPath:"#/properties/question/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate150.errors = vErrors;
return false;
}
else {
errors = _errs2;
if(vErrors !== null){
if(_errs2){
vErrors.length = _errs2;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.context !== undefined){
let data1 = data.context;
const _errs7 = errors;
if(errors === _errs7){
if(typeof data1 === "string"){
if(func1(data1) > 20000){
validate150.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/maxLength",keyword:"maxLength",params:{limit: 20000}}];
return false;
}
}
else {
validate150.errors = [{instancePath:instancePath+"/context",schemaPath:"#/properties/context/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data2 = data.pair;
const _errs9 = errors;
const _errs10 = errors;
let valid2 = false;
const _errs11 = errors;
if(errors === _errs11){
if(typeof data2 === "string"){
if(func1(data2) > 20000){
const err4 = {instancePath:instancePath+"/pair",schemaPath:"#/properties/pair/anyOf/0/maxLength",keyword:"maxLength",params:{limit: 20000}};
if(vErrors === null){
vErrors = [err4];
}
else {
vErrors.push(err4);
}
errors++;
}
}
else {
const err5 = {instancePath:instancePath+"/pair",schemaPath:"#/properties/pair/anyOf/0/type",keyword:"type",params:{type: "string"}};
if(vErrors === null){
vErrors = [err5];
}
else {
vErrors.push(err5);
}
errors++;
}
}
var _valid1 = _errs11 === errors;
valid2 = valid2 || _valid1;
const _errs13 = errors;
if(data2 !== null){
const err6 = {instancePath:instancePath+"/pair",schemaPath:"#/properties/pair/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err6];
}
else {
vErrors.push(err6);
}
errors++;
}
var _valid1 = _errs13 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const err7 = {instancePath:instancePath+"/pair",schemaPath:"#/properties/pair/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err7];
}
else {
vErrors.push(err7);
}
errors++;
validate150.errors = vErrors;
return false;
}
else {
errors = _errs10;
if(vErrors !== null){
if(_errs10){
vErrors.length = _errs10;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs9 === errors;
if(valid0){
if(data.answer !== undefined){
let data3 = data.answer;
const _errs15 = errors;
if(errors === _errs15){
if(typeof data3 === "string"){
if(func1(data3) > 2000){
validate150.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/maxLength",keyword:"maxLength",params:{limit: 2000}}];
return false;
}
}
else {
validate150.errors = [{instancePath:instancePath+"/answer",schemaPath:"#/properties/answer/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs15 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.model !== undefined){
let data4 = data.model;
const _errs17 = errors;
if(errors === _errs17){
if(typeof data4 === "string"){
if(func1(data4) > 4096){
validate150.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/maxLength",keyword:"maxLength",params:{limit: 4096}}];
return false;
}
}
else {
validate150.errors = [{instancePath:instancePath+"/model",schemaPath:"#/properties/model/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid0 = _errs17 === errors;
}
else {
var valid0 = true;
}
if(valid0){
let data5 = data.abstains;
const _errs19 = errors;
const _errs20 = errors;
let valid3 = false;
const _errs21 = errors;
if(typeof data5 !== "boolean"){
const err8 = {instancePath:instancePath+"/abstains",schemaPath:"#/properties/abstains/anyOf/0/type",keyword:"type",params:{type: "boolean"}};
if(vErrors === null){
vErrors = [err8];
}
else {
vErrors.push(err8);
}
errors++;
}
var _valid2 = _errs21 === errors;
valid3 = valid3 || _valid2;
const _errs23 = errors;
if(data5 !== null){
const err9 = {instancePath:instancePath+"/abstains",schemaPath:"#/properties/abstains/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err9];
}
else {
vErrors.push(err9);
}
errors++;
}
var _valid2 = _errs23 === errors;
valid3 = valid3 || _valid2;
if(!valid3){
const err10 = {instancePath:instancePath+"/abstains",schemaPath:"#/properties/abstains/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err10];
}
else {
vErrors.push(err10);
}
errors++;
validate150.errors = vErrors;
return false;
}
else {
errors = _errs20;
if(vErrors !== null){
if(_errs20){
vErrors.length = _errs20;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs19 === errors;
if(valid0){
let data6 = data.projection;
const _errs25 = errors;
if(typeof data6 !== "string"){
validate150.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/type",keyword:"type",params:{type: "string"}}];
return false;
}
if(!((((data6 === "pca") || (data6 === "ica")) || (data6 === "tsne")) || (data6 === "umap"))){
validate150.errors = [{instancePath:instancePath+"/projection",schemaPath:"#/properties/projection/enum",keyword:"enum",params:{allowedValues: schema48.properties.projection.enum}}];
return false;
}
var valid0 = _errs25 === errors;
if(valid0){
let data7 = data.marks;
const _errs27 = errors;
const _errs28 = errors;
let valid4 = false;
const _errs29 = errors;
if(!(validate151(data7, {instancePath:instancePath+"/marks",parentData:data,parentDataProperty:"marks",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? validate151.errors : vErrors.concat(validate151.errors);
errors = vErrors.length;
}
var _valid3 = _errs29 === errors;
valid4 = valid4 || _valid3;
if(_valid3){
var props0 = {};
props0.answer = true;
props0.also = true;
props0.facts = true;
props0.unanswerable = true;
props0.parts = true;
props0.drop = true;
}
const _errs30 = errors;
if(data7 !== null){
const err11 = {instancePath:instancePath+"/marks",schemaPath:"#/properties/marks/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err11];
}
else {
vErrors.push(err11);
}
errors++;
}
var _valid3 = _errs30 === errors;
valid4 = valid4 || _valid3;
if(!valid4){
const err12 = {instancePath:instancePath+"/marks",schemaPath:"#/properties/marks/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err12];
}
else {
vErrors.push(err12);
}
errors++;
validate150.errors = vErrors;
return false;
}
else {
errors = _errs28;
if(vErrors !== null){
if(_errs28){
vErrors.length = _errs28;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs27 === errors;
if(valid0){
let data8 = data.before;
const _errs32 = errors;
const _errs33 = errors;
let valid5 = false;
const _errs34 = errors;
if(!(wrapper0.validate(data8, {instancePath:instancePath+"/before",parentData:data,parentDataProperty:"before",rootData,dynamicAnchors}))){
vErrors = vErrors === null ? wrapper0.validate.errors : vErrors.concat(wrapper0.validate.errors);
errors = vErrors.length;
}
var _valid4 = _errs34 === errors;
valid5 = valid5 || _valid4;
const _errs35 = errors;
if(data8 !== null){
const err13 = {instancePath:instancePath+"/before",schemaPath:"#/properties/before/anyOf/1/type",keyword:"type",params:{type: "null"}};
if(vErrors === null){
vErrors = [err13];
}
else {
vErrors.push(err13);
}
errors++;
}
var _valid4 = _errs35 === errors;
valid5 = valid5 || _valid4;
if(!valid5){
const err14 = {instancePath:instancePath+"/before",schemaPath:"#/properties/before/anyOf",keyword:"anyOf",params:{}};
if(vErrors === null){
vErrors = [err14];
}
else {
vErrors.push(err14);
}
errors++;
validate150.errors = vErrors;
return false;
}
else {
errors = _errs33;
if(vErrors !== null){
if(_errs33){
vErrors.length = _errs33;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs32 === errors;
if(valid0){
const _errs37 = errors;
if(typeof data.trace !== "boolean"){
validate150.errors = [{instancePath:instancePath+"/trace",schemaPath:"#/properties/trace/type",keyword:"type",params:{type: "boolean"}}];
return false;
}
var valid0 = _errs37 === errors;
if(valid0){
let data10 = data.mute;
const _errs39 = errors;
if(errors === _errs39){
if(Array.isArray(data10)){
if(data10.length > 512){
validate150.errors = [{instancePath:instancePath+"/mute",schemaPath:"#/properties/mute/maxItems",keyword:"maxItems",params:{limit: 512}}];
return false;
}
else {
var valid6 = true;
const len0 = data10.length;
for(let i0=0; i0<len0; i0++){
let data11 = data10[i0];
const _errs41 = errors;
if(errors === _errs41){
if(typeof data11 === "string"){
if(func1(data11) > 2000){
validate150.errors = [{instancePath:instancePath+"/mute/" + i0,schemaPath:"#/properties/mute/items/maxLength",keyword:"maxLength",params:{limit: 2000}}];
return false;
}
}
else {
validate150.errors = [{instancePath:instancePath+"/mute/" + i0,schemaPath:"#/properties/mute/items/type",keyword:"type",params:{type: "string"}}];
return false;
}
}
var valid6 = _errs41 === errors;
if(!valid6){
break;
}
}
}
}
else {
validate150.errors = [{instancePath:instancePath+"/mute",schemaPath:"#/properties/mute/type",keyword:"type",params:{type: "array"}}];
return false;
}
}
var valid0 = _errs39 === errors;
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate150.errors = [{instancePath,schemaPath:"#/type",keyword:"type",params:{type: "object"}}];
return false;
}
}
validate150.errors = vErrors;
return errors === 0;
}
validate150.evaluated = {"props":{"question":true,"context":true,"pair":true,"answer":true,"model":true,"abstains":true,"projection":true,"marks":true,"before":true,"trace":true,"mute":true},"dynamicProps":false,"dynamicItems":false};

