"""An analysis with some words muted: no token may attend to them, in any layer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from visbert.core.analysis import Analysis, Layer
from visbert.core.errors import InputError
from visbert.core.interventions import Muting, Place
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.window import Window
from visbert.measure import framing
from visbert.model import answering, muting_check
from visbert.model.models import Model
from visbert.pipeline import questions

_PLACE = re.compile(r"([qc])(\d{1,6})", re.ASCII)
_SIDES = {"q": "question", "c": "context"}


def analyze(
    model: Model, sample: Sample, plain: Analysis, names: Sequence[str], progress: Progress
) -> Analysis:
    """`plain` is the unmuted analysis. The result uses its window and is aligned to it."""
    before = answering.required(plain.answer, plain.model)
    window = answering.window_of(model, plain)
    assert window  # this model has just read it
    words = places(Sample(plain.question, plain.context), window, names)
    model.load(progress)
    muting_check.require(model)

    best = answering.read(model, model.encoder.fit(sample), progress, only=window.muting(words))
    muted, _ = questions.analyze(model, sample, plain.projection, progress, best)
    assert best.forward.logits is not None
    after = float(answering.probability(window, best.forward.logits, before.span))
    muting = Muting(
        words=words,
        answer=before.span,
        before=before.probability,
        after=round(after, 6),
        no_answer=plain.no_answer,
        abstained=plain.abstained,
    )
    # A diagnosis would blame the model for what the muting did.
    return replace(muted, layers=_aligned(muted, plain), muting=muting, diagnosis=())


def _aligned(muted: Analysis, plain: Analysis) -> tuple[Layer, ...]:
    """Turn each muted layer to face the plain one, so that only real moves show."""
    fitted = [token.role != "special" for token in plain.tokens]
    layers = []
    for layer, target in zip(muted.layers, plain.points, strict=True):
        rotation = framing.procrustes(layer.points[fitted], target[fitted])
        layers.append(replace(layer, points=framing.tidy(layer.points @ rotation)))
    return tuple(layers)


def places(sample: Sample, window: Window, names: Sequence[str]) -> tuple[Place, ...]:
    """Find the words to mute. A name is a word or phrase (every occurrence) or a place ("c27")."""
    words = window.words
    found: dict[Place, None] = {}
    for name in dict.fromkeys(names):
        named = _at_place(words, name.strip()) or _spelling(sample, words, name)
        if not named:
            whole = window.span == (0, len(sample.context.rstrip()))
            where = "the context" if whole else "the part of the context that is drawn"
            raise InputError(
                f"Cannot mute {name!r:.60}: it is no word of the question or of {where}. "
                "Give a whole word, or a place such as c27 for the context's character 27."
            )
        found |= dict.fromkeys(named)
    return tuple(found)


def _at_place(words: list[Place], name: str) -> list[Place]:
    place = _PLACE.fullmatch(name)
    if not place:
        return []
    side = _SIDES[place[1]]
    at = int(place[2])
    return [word for word in words if word.side == side and word.start <= at < word.end]


def _spelling(sample: Sample, words: list[Place], name: str) -> list[Place]:
    """The words of each run that spells the name. The work depends on the window alone."""
    pattern = re.compile(r"\s+".join(map(re.escape, name.split())), re.IGNORECASE)
    last_words = {(word.side, word.end): number for number, word in enumerate(words)}
    found = []
    for first, word in enumerate(words):
        match = pattern.match(getattr(sample, word.side), word.start)
        if match and (word.side, match.end()) in last_words:
            found += words[first : last_words[word.side, match.end()] + 1]
    return found
