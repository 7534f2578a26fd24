"""Our states equal those of the user's own forward pass, or one line says why we cannot run it."""

import json
import string
from pathlib import Path

import numpy as np
import peft
import pytest
import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_QUESTION_ANSWERING_MAPPING_NAMES

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import InputError
from visbert.core.sample import Sample
from visbert.model import batches, checkpoints, models

SMALL = {
    **dict.fromkeys(["hidden_size", "d_model", "embedding_size", "true_hidden_size"], 32),
    **dict.fromkeys(["intra_bottleneck_size", "input_embedding_size", "output_embedding_size"], 32),
    **dict.fromkeys(["word_embed_proj_dim", "entity_emb_size", "ffn_dim", "d_inner", "d_ff"], 32),
    **dict.fromkeys(["intermediate_size", "moe_intermediate_size", "hidden_dim"], 32),
    **dict.fromkeys(["shared_expert_intermediate_size", "encoder_ffn_dim", "decoder_ffn_dim"], 32),
    **dict.fromkeys(["num_attention_heads", "num_key_value_heads", "decoder_attention_heads"], 2),
    **dict.fromkeys(["num_hidden_layers", "decoder_layers", "num_decoder_layers"], 2),
    **dict.fromkeys(["num_experts", "num_local_experts", "num_experts_per_tok"], 2),
    **dict.fromkeys(["head_dim", "d_head", "d_kv"], 16),
    **dict.fromkeys(["entity_vocab_size", "rotary_dim", "attention_window"], 8),
    **{"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3, "sep_token_id": 3},
}
SPECIAL = {
    "funnel": {"num_hidden_layers": None, "block_sizes": [1, 1]},
    "gpt_neo": {"attention_types": [[["global", "local"], 1]]},
    "falcon": {"head_dim": None},
    "lilt": {"hidden_size": 48},
    "layoutlmv3": {"hidden_size": 48, "coordinate_size": 8, "shape_size": 8},
    "lxmert": {"num_hidden_layers": None, "l_layers": 1, "x_layers": 1, "r_layers": 1},
    "reformer": {"num_hidden_layers": None, "axial_pos_embds": False, "attn_layers": ["local"] * 2},
}
UNBUILT = {"layoutlmv2"}
"""It needs detectron2."""
MUST_RUN = """albert bert big_bird camembert convbert deberta deberta-v2 distilbert electra gpt2
llama longformer modernbert mpnet qwen2 roberta xlm-roberta xlnet""".split()
LEAKY = ["convbert", "fnet", "mobilebert", "nystromformer", "yoso"]
"""A muted token still reaches the others in these."""


def built(kind, tokenizer, **more):
    usual = transformers.AutoConfig.for_model(kind)
    sizes = {name: size for name, size in SMALL.items() if hasattr(usual, name)}
    sizes |= {"vocab_size": len(tokenizer)} | SPECIAL.get(kind, {}) | more
    config = transformers.AutoConfig.for_model(
        kind, **{name: size for name, size in sizes.items() if size is not None}
    )
    torch.manual_seed(0)
    return transformers.AutoModelForQuestionAnswering.from_config(config).eval()


def own_states(network, tokenizer, context=CONTEXT, **options):
    texts = (context, QUESTION) if tokenizer.padding_side == "left" else (QUESTION, context)
    inputs = tokenizer(*texts, return_tensors="pt", **options)
    with torch.no_grad():
        last = network(**inputs, output_hidden_states=True).hidden_states[-1]
    return pytest.approx(last[0, : inputs.input_ids.shape[1]].numpy(), abs=1e-4)


def saved(folder, *parts):
    for part in parts:
        part.save_pretrained(folder)
    return str(folder)


def sentencepiece(kind):
    specials = ["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]", "<s>", "</s>", "<mask>"]
    pieces = [(piece, 0.0) for piece in specials] + [
        (c, -6.0) for c in "▁.?" + string.ascii_letters
    ]
    return kind(vocab=pieces)


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(set(MODEL_FOR_QUESTION_ANSWERING_MAPPING_NAMES) - UNBUILT))
def test_every_architecture_gives_its_own_states_or_one_line(kind, tmp_path):
    tokenizer = tiny_models.bytelevel()
    network = built(kind, tokenizer)
    for model in ((network, tokenizer), saved(tmp_path, network, tokenizer)):
        try:
            analysis = visbert.analyze(QUESTION, CONTEXT, model=model)
        except InputError as error:
            assert kind not in MUST_RUN and "\n" not in str(error) and "Choose" in str(error)
            continue
        assert analysis.answer and len(analysis.layers[-1].points) == len(analysis.tokens)
        # Some kinds load every tokenizer as a class of their own, for the user as for us.
        own = (
            transformers.AutoTokenizer.from_pretrained(model)
            if isinstance(model, str)
            else tokenizer
        )
        assert visbert.hidden_states(QUESTION, CONTEXT, model)[-1] == own_states(network, own)
    try:
        assert visbert.explain(QUESTION, CONTEXT, model=(network, tokenizer)).words
    except InputError as error:
        assert kind in LEAKY or "cannot be muted" not in str(error)
        assert "\n" not in str(error) and "Choose" in str(error)


@pytest.mark.parametrize(("version", "segments"), [("4.30.2", True), ("5.0.0", False)])
def test_albert_gets_segment_ids_if_it_was_trained_with_them(tmp_path, version, segments):
    tokenizer = sentencepiece(transformers.AlbertTokenizer)
    network = built("albert", tokenizer)
    config = Path(saved(tmp_path, network, tokenizer), "config.json")
    config.write_text(
        json.dumps(json.loads(config.read_text()) | {"transformers_version": version})
    )
    expected = own_states(network, tokenizer, return_token_type_ids=segments)
    assert visbert.hidden_states(QUESTION, CONTEXT, tmp_path)[-1] == expected


@pytest.mark.parametrize("word", ["Mira", "mira"])
def test_a_bare_vocabulary_keeps_case_only_if_it_has_any(tmp_path, word):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", word, "won"]
    saved(tmp_path, built("bert", words))
    (tmp_path / "vocab.txt").write_text("\n".join(words))
    known, unknown = (visbert.hidden_states("won", text, tmp_path) for text in ("Mira", "Zed"))
    assert not np.allclose(known, unknown)


def test_a_short_text_leaves_a_sparse_big_bird_as_it_was():
    tokenizer, long = tiny_models.wordpiece(), " ".join([CONTEXT] * 5)
    network = built("big_bird", tokenizer, block_size=8, num_random_blocks=2)
    expected = own_states(network, tokenizer, long)
    visbert.analyze(QUESTION, CONTEXT, model=(network, tokenizer))
    assert network.base_model.attention_type == "block_sparse"
    assert visbert.analyze(QUESTION, long, model=(network, tokenizer)).answer
    assert visbert.hidden_states(QUESTION, long, (network, tokenizer))[-1] == expected


def test_a_token_without_an_embedding_is_named(tmp_path):
    network, tokenizer = tiny_models.build()
    tokenizer.add_tokens(["quillfeather"])
    folder = saved(tmp_path, network, tokenizer)
    assert visbert.analyze(QUESTION, CONTEXT, model=folder).answer
    with pytest.raises(InputError, match=r"'quillfeather'.*resize_token_embeddings"):
        visbert.analyze(QUESTION, "Quillfeather won.", model=folder)


def test_an_adapter_brings_its_added_tokens(tiny, tmp_path):
    network = transformers.AutoModelForQuestionAnswering.from_pretrained(tiny)
    tokenizer, text = tiny_models.wordpiece(), "Quillfeather won."
    tokenizer.add_tokens(["quillfeather"])
    network.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    config = peft.LoraConfig(task_type="QUESTION_ANS", init_lora_weights=False)
    adapted = peft.get_peft_model(network, config).eval()
    with pytest.warns(UserWarning, match="embedding"):
        folder = saved(tmp_path, adapted, tokenizer)
    assert visbert.hidden_states(QUESTION, text, folder)[-1] == own_states(adapted, tokenizer, text)


@pytest.mark.slow
def test_a_compiled_model_answers_as_the_plain_one():
    network, tokenizer = tiny_models.build()
    plain, compiled = (
        visbert.analyze(QUESTION, CONTEXT, model=(model, tokenizer))
        for model in (network, torch.compile(network, backend="eager"))
    )
    assert compiled.answer and compiled == plain


@pytest.mark.filterwarnings("ignore:.*quantiz")
def test_a_quantized_model_answers_and_says_why_it_cannot_be_explained():
    network, tokenizer = tiny_models.build()
    model = torch.ao.quantization.quantize_dynamic(network, {torch.nn.Linear}), tokenizer
    assert visbert.analyze(QUESTION, CONTEXT, model=model).answer
    with pytest.raises(InputError, match="is quantized"):
        visbert.explain(QUESTION, CONTEXT, model=model)


def test_a_checkpoint_without_its_tokenizer_takes_a_named_one(run, tiny, analysis, tmp_path):
    network, tokenizer = tiny_models.build()
    folder = saved(tmp_path, network)
    status, _, error = run("ask", QUESTION, CONTEXT, "--model", folder)
    assert status == 2 and "no tokenizer files" in error and "--tokenizer" in error
    printed = run("ask", QUESTION, CONTEXT, "--model", folder, "--tokenizer", tiny)[1]
    assert printed.startswith(analysis.answer.text)
    for model, given in ((folder, tokenizer), (folder, Path(tiny)), (network, tiny)):
        found = visbert.analyze(QUESTION, CONTEXT, model=model, tokenizer=given)
        assert found.answer.span == analysis.answer.span


def test_a_bare_space_of_sentencepiece_is_not_labelled_with_the_next_letter():
    tokenizer = sentencepiece(transformers.XLMRobertaTokenizer)
    model = built("xlm-roberta", tokenizer, pad_token_id=tokenizer.pad_token_id), tokenizer
    tokens = visbert.analyze("Who", "Ivo won", model=model).tokens
    assert "".join(token.text for token in tokens if token.role != "special") == "WhoIvowon"


@pytest.mark.parametrize("kind", LEAKY)
def test_muting_and_why_are_refused_where_a_muted_word_still_speaks(kind):
    tokenizer = tiny_models.wordpiece()
    model = built(kind, tokenizer), tokenizer
    assert visbert.analyze(QUESTION, CONTEXT, model=model).answer
    with pytest.raises(InputError, match="cannot be muted"):
        visbert.analyze(QUESTION, CONTEXT, model=model, mute=["won"])
    with pytest.raises(InputError, match="cannot be muted"):
        visbert.explain(QUESTION, CONTEXT, model=model)


def test_a_model_that_pads_on_the_left_reads_the_context_first_and_abstains_at_its_cls():
    specials = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]
    letters = [(letter, -6.0) for letter in "▁.?" + string.ascii_letters]
    tokenizer = transformers.XLNetTokenizer(vocab=[(name, 0.0) for name in specials] + letters)
    network = built("xlnet", tokenizer)
    analysis = visbert.analyze(QUESTION, CONTEXT, model=(network, tokenizer), abstains=True)

    inputs = tokenizer(CONTEXT, QUESTION, return_tensors="pt", return_token_type_ids=True)
    with torch.no_grad():
        output = network(**inputs)
    starts = output.start_logits[0]
    ends = output.end_logits[0]
    assert inputs.input_ids[0, -1] == tokenizer.cls_token_id
    assert analysis.scores.start == pytest.approx(starts.tolist(), abs=1e-3)
    best = [
        at
        for at, token in enumerate(analysis.tokens)
        if inputs.sequence_ids()[at] == 0 and token.word.overlaps(analysis.answer.span)
    ]
    margin = starts[-1] + ends[-1] - starts[best[0]] - ends[best[-1]]
    assert analysis.no_answer == pytest.approx(float(margin.sigmoid()), abs=1e-4)
    assert visbert.explain(QUESTION, CONTEXT, "Mira", (network, tokenizer)).answer.text == "Mira"


@pytest.mark.parametrize("value", [torch.nan, torch.inf])
@pytest.mark.parametrize("part", ["bert.encoder.layer.0.output.dense", "qa_outputs"])
def test_numbers_that_are_not_finite_stop_a_pass_and_a_batch(part, value):
    network, tokenizer = tiny_models.build()
    network.get_submodule(part).bias.data.fill_(value)
    with pytest.raises(InputError, match="not finite"):
        visbert.analyze(QUESTION, CONTEXT, model=(network, tokenizer))
    model = models.get(checkpoints.resolve(network, tokenizer))
    with pytest.raises(InputError, match="not finite"):
        batches.logits(model, model.encoder.windows(Sample(QUESTION, CONTEXT)))
