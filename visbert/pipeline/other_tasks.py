"""The Analysis of a text without a question, or of two texts.

The tasks are masked words, tagging, classification, the next word and the next sentence. The
paper's phases were found for questions, so none is claimed here.
"""

from collections import defaultdict
from dataclasses import replace

from torch import Tensor

from visbert.core.analysis import Analysis, Group, Layer, Projection, Role, Task, Token
from visbert.core.errors import ModelError
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import keywords
from visbert.core.window import Piece, Side, Window
from visbert.measure import cosines, fidelity
from visbert.measure.geometry import Geometry
from visbert.measure.words import WordCosines
from visbert.model import models
from visbert.model.checkpoints import Checkpoint
from visbert.model.models import Model
from visbert.pipeline import language
from visbert.pipeline.task_heads import HeadReader

_SPECIAL = Group("special", "Special tokens", "special")
_REPEATED = Group("repeated", "Repeated word", "question")
_ONE_TEXT: dict[Side, Group] = {"context": Group("context", "Text", "context"), "special": _SPECIAL}
_TWO_TEXTS: dict[Side, Group] = {
    "question": Group("question", "First text", "question"),
    "context": Group("context", "Second text", "fact2"),
    "special": _SPECIAL,
}
_FOR_PAIRS = "Choose a classifier of pairs, or a pretrained BERT for the next sentence."


def model_for(checkpoint: Checkpoint, sample: Sample) -> Model:
    """The model with the head that the sample needs.

    Given two texts, a model for masked words uses its other pretraining head.
    """
    model = models.get(checkpoint)
    if not (sample.pair and model.task == "masked_word"):
        return model
    if not model.has_next_sentence_head():
        raise ModelError(f"{checkpoint.name} has no head for the next sentence. {_FOR_PAIRS}")
    return models.get(checkpoint, "next_sentence")


def window_for(model: Model, sample: Sample) -> Window:
    """The one window of a sample without a question."""
    if sample.pair:
        return model.encoder.pair(sample.context, sample.pair, masks=model.task == "next_sentence")
    return model.encoder.single(sample.context, masks=model.task == "masked_word")


def analyze(
    model: Model, sample: Sample, projection: Projection, progress: Progress
) -> tuple[Analysis, Tensor]:
    """Return the analysis and the hidden states that it was made from."""
    # Refuse what can be refused before the weights are fetched.
    _task(model, sample)
    window = window_for(model, sample)
    model.load(progress)
    task = _task(model, sample)
    progress("Running the model", None)
    forward = model.run(window)

    # Of two texts, the first takes the question's place.
    question = sample.context if sample.pair else ""
    context = sample.pair or sample.context
    readout = HeadReader(model, context, window, forward).read(task)

    repeats = []
    if task != "tagging" and not sample.pair:
        repeats = _repeated(window, context, readout.marked)
    sides = _TWO_TEXTS if sample.pair else _ONE_TEXT
    marked = dict.fromkeys(repeats, _REPEATED) | readout.marked
    groups = [marked.get(at, sides[piece.side]) for at, piece in enumerate(window.pieces)]
    tokens = tuple(map(_token, window.pieces, groups))

    geometry = Geometry(forward.states, [token.role != "special" for token in tokens])
    layers = []
    for number, layer in enumerate(fidelity.layers(geometry, projection, progress)):
        layers.append(replace(layer, candidates=readout.candidates[number]))
    if repeats:
        layers = _with_similarity(layers, geometry, repeats[0], repeats[-1])

    foreign = language.notices(Sample(question, context), model.checkpoint.languages)
    analysis = Analysis(
        task=task,
        model=model.checkpoint.name,
        revision=model.revision,
        projection=projection,
        question=question,
        context=context,
        window=window.span,
        readout="own" if any(readout.candidates) else None,
        settled=readout.settled,
        notices=(*foreign, *readout.notices),
        groups=_legend(groups, sides),
        tokens=tokens,
        cosines=cosines.packed(WordCosines(geometry, window.pieces), len(layers)),
        layers=tuple(layers),
    )
    return analysis, forward.states


def _task(model: Model, sample: Sample) -> Task:
    """The model's task. Raises ModelError if the sample does not suit it."""
    name = model.checkpoint.name
    if model.task == "qa":
        raise ModelError(f"{name} answers questions. Give it a question and a context.")
    if sample.pair and model.task not in ("classification", "next_sentence"):
        raise ModelError(f"{name} has no trained head for two texts. {_FOR_PAIRS}")
    if not sample.pair and model.task == "next_sentence":
        raise ModelError(f"{name} tells whether one text follows another. Give a second text.")
    if model.task is None:
        raise ModelError(
            f"{name} has no trained head for masked words, tagging, classification or the next "
            "word. Choose a model that has one."
        )
    return model.task


def _token(piece: Piece, group: Group) -> Token:
    role: Role = piece.side
    if group.style == "special":
        role = "special"
    elif group.style == "answer":
        role = "answer"
    return Token(piece.text, *piece.span, role, group.id, piece.word)


def _legend(groups: list[Group], sides: dict[Side, Group]) -> tuple[Group, ...]:
    """The groups in use: the texts first, and the special tokens last."""

    def place(group: Group) -> tuple[bool, bool]:
        return group.id == "special", group not in sides.values()

    by_id = {group.id: group for group in groups}
    return tuple(sorted(by_id.values(), key=place))


def _repeated(window: Window, text: str, taken: dict[int, Group]) -> list[int]:
    """Find the most repeated content word, and return the first token of each occurrence."""
    uses = defaultdict(list)
    for at, piece in enumerate(window.pieces):
        word = piece.word.cut(text)
        starts_a_word = piece.span.start == piece.word.start
        if at not in taken and starts_a_word and len(word) > 2 and keywords(word):
            uses[word.casefold()].append(at)
    most = max(uses.values(), key=len, default=[])
    return most if len(most) > 1 else []


def _with_similarity(layers: list[Layer], geometry: Geometry, one: int, other: int) -> list[Layer]:
    """The layers with the cosine of two tokens, which are uses of one word."""
    similarities = geometry.similarity[:, one, other].tolist()
    return [
        replace(layer, repeat_similarity=round(similarity, 3))
        for layer, similarity in zip(layers, similarities, strict=True)
    ]
