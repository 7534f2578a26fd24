"""An Analysis: everything the viewer draws, as plain data.

These classes define the JSON format, which docs/reference.md describes.
A new field needs a default, so that stored files still open; the mark `OPTIONAL` leaves it out of
the JSON while it is empty. To remove or reshape a field, see migration.py.
"""

from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from visbert.core.answers import Verdict, abstains
from visbert.core.errors import InputError
from visbert.core.evidence import Evidence
from visbert.core.interventions import Effect, Muting
from visbert.core.palette import STYLES
from visbert.core.paths import Paths
from visbert.core.phases import PhaseNumber, Phases, Run, Signals
from visbert.core.sample import (
    MAX_ANSWER_CHARACTERS,
    MAX_QUESTION_CHARACTERS,
    MAX_RECORD_CHARACTERS,
    Sample,
)
from visbert.core.schema import (
    MOST_LAYERS,
    MOST_TOKENS,
    OPTIONAL,
    Clusters,
    Index,
    Neighbours,
    Number,
    Points,
    Retired,
    Rule,
    Share,
    adapter,
    at_most,
    json_object,
)
from visbert.core.text import Span

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    StyleName = str
else:
    StyleName = Literal[tuple(STYLES)]

Task = Literal["qa", "masked_word", "tagging", "classification", "next_word", "next_sentence"]
Projection = Literal["pca", "ica", "tsne", "umap"]
Role = Literal["question", "fact", "context", "answer", "special"]
Name = Annotated[str, at_most(40)]
Sentence = Annotated[str, at_most(500)]
Text = Annotated[str, at_most(MAX_RECORD_CHARACTERS)]
Spans = Annotated[tuple[Span, ...], at_most(MOST_TOKENS)]
MOST_EFFECTS = 5
FAINT_SPAN = 0.05
"""A span below this probability is explained by the words whose muting raises it, not lowers it."""
PER_LAYER = Field(min_length=2, max_length=MOST_LAYERS + 1)


@json_object
class Answer(NamedTuple):
    """A span of the context, or for another task a word or a label and the span it is about."""

    text: Text
    start: Index
    end: Index
    probability: Share

    @property
    def span(self) -> Span:
        """Where it stands in the context."""
        return Span(self.start, self.end)


@json_object
class Token(NamedTuple):
    """One piece of the input. Its offsets count in the question or the context, by its role."""

    text: Text
    start: Index
    end: Index
    role: Role
    group: Name
    """The id of the group that sets its colour: its role, its supporting fact, or its tag."""
    word: Span
    """The whole word that it is a piece of."""


@json_object
class Group(NamedTuple):
    """Tokens of one colour: an item of the legend."""

    id: Name
    label: Name
    style: StyleName


@json_object
class Diagnosis(NamedTuple):
    """One sentence on how the answer came about, and the layer that shows it."""

    kind: Name
    text: Sentence
    layer: Index


@json_object
class WordWeight(NamedTuple):
    """How much of an answer depends on one word."""

    side: Literal["question", "context"]
    start: Index
    end: Index
    weight: Share
    """The share of the answer's probability lost when `effects` adds this word, or 0."""


@dataclass(frozen=True, kw_only=True)
class Why:
    """The attribution of an answer to words, and the layers in which it needs the question."""

    answer: Answer
    no_answer: Share | None = None
    """Set if what is explained is that the model gives no answer: its probability for that.
    `effects` then hold that probability, and `answer` is only the best span."""
    words: Annotated[tuple[WordWeight, ...], at_most(MOST_TOKENS)]
    effects: Annotated[tuple[Effect, ...], at_most(MOST_EFFECTS), OPTIONAL] = ()
    """The words in greedy order: each lowers the span's probability most when muted together with
    the earlier ones. For a span below `FAINT_SPAN`, each raises it instead."""
    left: Share
    """The share of the answer's probability that remains with all weighted words muted."""
    matching: Run | None
    """By attention knockout: the shortest range of layers that keeps half of the probability when
    question and context attend to each other only there. None if no layer is needed, or if the span
    is below `FAINT_SPAN`."""
    kept: Share | None
    """The share of the probability that `matching` keeps. None if a browser made the analysis."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        return dict(adapter(Why).dump_python(self, mode="json"))


@json_object
class Scores(NamedTuple):
    """The last layer's logit for each token: that the answer starts there, and that it ends."""

    start: Annotated[tuple[Number, ...], at_most(MOST_TOKENS)]
    end: Annotated[tuple[Number, ...], at_most(MOST_TOKENS)]


@json_object
class Cosines(NamedTuple):
    """The similarity of each two words in the full space, in every layer."""

    words: Annotated[tuple[Index, ...], at_most(MOST_TOKENS)]
    """Each word's first token."""
    packed: Annotated[str, at_most(2_000_000)]
    """Base64 of zlib of int8: each cosine's change from the layer before, in hundredths, modulo
    256. Shape: (layer, pair), with the pairs in the order (1, 0), (2, 0), (2, 1), (3, 0)…"""


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    """One layer's picture, and what was measured in its full space."""

    points: Points
    """Shape: (token, 2)."""
    variance_kept: Share | None
    neighbours_kept: Share
    neighbours: Neighbours
    """Each token's nearest others in the full space. Shape: (token, neighbour)."""
    clusters: Clusters
    """Shape: (token,). A special token has -1."""
    phase: PhaseNumber | None = None
    signals: Signals | tuple[()] = ()
    candidates: Annotated[tuple[Answer, ...], at_most(MOST_TOKENS)] = ()
    no_answer: Share | None = None
    """The probability that there is no answer, as read from this layer. None if it was not read."""
    closeness: tuple[Number, ...] = ()
    """Each sentence's similarity to the question."""
    repeat_similarity: Number | None = None
    evidence: Annotated[tuple[Evidence, ...], at_most(4), OPTIONAL] = ()
    """Evidence for this layer's phase, if any is visible."""

    def __post_init__(self) -> None:
        for array in (self.points, self.neighbours, self.clusters):
            array.flags.writeable = False


def check_layer(layer: object, count: int) -> None:
    """Raise InputError unless `layer` indexes one of `count` layers. -1 is the last."""
    if not isinstance(layer, Integral) or not -count <= int(layer) < count:
        raise InputError(f"There is no layer {layer!r}. Choose one from 0 to {count - 1}.")


def _export() -> ModuleType:
    """Import `export.methods` late. It is core's only upward import, for Document's methods."""
    from visbert.export import methods

    return methods


class Document:
    """The base of Analysis and Comparison, which can be saved and shown in a notebook."""

    RULES: ClassVar[tuple[Rule, ...]]

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        return dict(adapter(type(self)).dump_python(self, mode="json"))

    def to_pandas(self) -> "DataFrame":
        """A row for each token in each layer."""
        frame: DataFrame = _export().to_pandas(self)
        return frame

    def figure(self, layer: int = -1) -> "Figure":
        """One layer as a Plotly figure. Layer 0 is the embeddings; -1 is the last."""
        return _export().figure(self, layer)

    def save(self, path: str | Path, *, layer: int = -1) -> None:
        """Write a .json file, an .html file that holds the whole viewer and works offline, the
        rows of `to_pandas` as .csv, or the picture of one `layer` as .svg, .png or .pdf."""
        _export().save(self, Path(path), layer)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self))

    def _repr_html_(self) -> str:
        return str(_export().notebook_frame(self))


def _inside(text: str, *paths: str) -> list[Rule]:
    return [Rule(path, "span", text, "a span lies outside its text") for path in paths]


def _layers(*runs: str) -> list[Rule]:
    fault = "a run of layers lies outside the model"
    rules = []
    for run in runs:
        rules.append(Rule(run, "span", "layers", fault))
        rules.append(Rule(f"{run}.end", "index", "layers", fault))
    return rules


def _per_layer(fault: str, holder: str, *curves: str) -> list[Rule]:
    return [Rule(f"{holder}.{curve}", "length", "layers", fault) for curve in curves]


def _explained(why: str) -> list[Rule]:
    return [
        *_inside("question", f"{why}.words.side=question", f"{why}.effects.side=question"),
        *_inside("context", f"{why}.words.side=context", f"{why}.effects.side=context"),
        *_inside("context", f"{why}.answer"),
        *_layers(f"{why}.matching"),
    ]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Analysis(Document):
    """How one model read one input.

    For a task other than "qa", one text is the `context`. Of two, the first is the `question`.
    """

    format: Literal[2] = 2
    task: Task = "qa"
    model: Annotated[str, at_most(4096)]
    revision: Sentence
    weight_bits: Annotated[Literal[8] | None, OPTIONAL] = None
    """Set if the weights were rounded to so many bits, as for a model that runs in a browser."""
    projection: Projection
    question: Annotated[str, at_most(MAX_QUESTION_CHARACTERS)] = ""
    context: Text
    known_answer: Annotated[str, at_most(MAX_ANSWER_CHARACTERS)] | None = None
    also_accepted: Annotated[tuple[Text, ...], OPTIONAL] = ()
    """The known answers after the first."""
    unanswerable: Annotated[bool, OPTIONAL] = False
    """Known to have no answer in its context. The verdict is then on whether the model said so."""
    known_span: Span | None = None
    window: Span
    facts: Spans = ()
    sentences: Spans = ()
    answer: Answer | None = None
    """The best span, even if the model abstains. For what the model says, read `said`."""
    no_answer: Share | None = None
    abstained: bool = field(init=False, default=False)
    """Whether the model says that there is no answer. It follows from `no_answer`."""
    scores: Annotated[Scores | None, OPTIONAL] = None
    verdict: Verdict | None = None
    readout: Literal["fitted", "own"] | None = None
    """Which head gave the candidates: a tuned lens fitted per layer, or the model's own head."""
    settled: Index | None = None
    paths: Annotated[Paths | None, OPTIONAL] = None
    diagnosis: Annotated[tuple[Diagnosis, ...], at_most(5)] = ()
    phases: Annotated[Phases | None, OPTIONAL] = None
    why: Annotated[Why | None, OPTIONAL] = None
    why_known: Annotated[Why | None, OPTIONAL] = None
    """The explanation of the known answer, if the model predicted another span."""
    why_other: Annotated[Why | None, OPTIONAL] = None
    """The explanation of any other span, if one was in view when the page saved this analysis."""
    muting: Annotated[Muting | None, OPTIONAL] = None
    """Set if words were muted. `why` still explains the answer without muting."""
    notices: Annotated[tuple[Sentence, ...], at_most(20)] = ()
    groups: Annotated[tuple[Group, ...], at_most(MOST_TOKENS)]
    tokens: Annotated[tuple[Token, ...], Field(min_length=1, max_length=MOST_TOKENS)]
    layers: Annotated[tuple[Layer, ...], PER_LAYER]
    """Layer 0 is the embeddings."""
    cosines: Annotated[Cosines | None, OPTIONAL] = None
    retired: Retired = field(default_factory=dict)

    RULES = (
        *_inside("question", "tokens.role=question", "tokens.role=question.word"),
        *_inside("context", "tokens.role!=question", "tokens.role!=question.word"),
        *_inside("context", "window", "known_span", "facts.*", "sentences.*"),
        *_inside("context", "answer", "layers.*.candidates.*"),
        Rule("tokens.*.group", "member", "groups.*.id", "a token has no group"),
        Rule("layers.*.points", "length", "tokens", "a layer lacks a point for each token"),
        Rule("layers.*.clusters", "length", "tokens", "a layer lacks a cluster for each token"),
        Rule("layers.*.neighbours", "length", "tokens", "a layer lacks a token's neighbours"),
        Rule("layers.*.neighbours.*.*", "index", "tokens", "a neighbour is no token"),
        Rule("layers.*.evidence.*.marks.*.tokens.*", "index", "tokens", "evidence marks no token"),
        Rule("layers.*.closeness", "length", "sentences", "a layer lacks a sentence's closeness"),
        *_per_layer("a path lacks a layer", "paths.known", "probabilities", "ranks"),
        *_per_layer("a path lacks a layer", "paths.predicted", "probabilities", "ranks"),
        Rule("scores.start", "length", "tokens", "a token lacks its start score"),
        Rule("scores.end", "length", "tokens", "a token lacks its end score"),
        Rule("paths.overtaken", "index", "layers", "its true answer is overtaken in no layer"),
        *_inside("question", "muting.words.side=question"),
        *_inside("context", "muting.words.side=context", "muting.answer"),
        *_explained("why"),
        *_explained("why_known"),
        *_explained("why_other"),
        *_layers("phases.runs.0", "phases.runs.1", "phases.runs.2", "phases.runs.3"),
        *_per_layer("a usual range lacks a layer", "phases.usual.*", "low", "high", "shuffled"),
        Rule("cosines.words.*", "index", "tokens", "its cosines name no token"),
        Rule("settled", "index", "layers", "its settling layer is no layer"),
        Rule("diagnosis.*.layer", "index", "layers", "its diagnosis names no layer"),
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "abstained", abstains(self.no_answer))

    @property
    def said(self) -> Answer | None:
        """The span that the model answers with. None if it abstains, or has no head."""
        return None if self.abstained else self.answer

    @property
    def said_probability(self) -> float | None:
        """The probability of what the model says, be that a span or "no answer"."""
        if self.abstained:
            return self.no_answer
        return self.answer.probability if self.answer else None

    @property
    def sample(self) -> Sample:
        """The input, with what is known about its answer."""
        if self.task != "qa" and self.question:
            return Sample("", self.question, pair=self.context)
        return Sample(
            question=self.question,
            context=self.context,
            answers=(self.known_answer, *self.also_accepted) if self.known_answer else (),
            answer_span=self.known_span,
            facts=self.facts or None,
            unanswerable=self.unanswerable,
        )

    @property
    def points(self) -> Points:
        """Shape: (layer, token, 2)."""
        return np.stack([layer.points for layer in self.layers])

    def __repr__(self) -> str:
        found = ""
        if self.answer:
            words = repr(self.said.text) if self.said else "no answer"
            found = f": {words} ({self.said_probability:.0%})"
        return (
            f"<Analysis {(self.question or self.context[:80])!r}{found}, "
            f"{len(self.tokens)} tokens in layers 0-{len(self.layers) - 1}>"
        )
