"""An analysis with some words muted: no token may attend to them, in any layer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from visbert.core.analysis import Analysis
from visbert.core.errors import InputError
from visbert.core.interventions import Muting, Place
from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.measure import framing
from visbert.model import answering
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
    window = window.muting(words)
    reading = answering.read(model, model.encoder.fit(sample), progress, only=window)
    assert reading.forward.logits is not None
    after = float(answering.probability(window, reading.forward.logits, before.span))
    muted = questions.analyze(model, sample, plain.projection, progress, reading)[0]
    drawn = [token.role != "special" for token in plain.tokens]
    layers = (
        replace(
            layer,
            points=framing.tidy(layer.points @ framing.procrustes(layer.points[drawn], old[drawn])),
        )
        for layer, old in zip(muted.layers, plain.points, strict=True)
    )
    # The calibrated confidence and the diagnosis were validated only on unmuted inputs.
    muting = Muting(words, before.span, before.probability, round(after, 6))
    return replace(muted, layers=tuple(layers), muting=muting, chance=None, diagnosis=())


def places(sample: Sample, window: Window, names: Sequence[str]) -> tuple[Place, ...]:
    """Find the words to mute. A name is a word or phrase (every occurrence) or a place ("c27")."""
    words, found = window.words, list[Place]()
    for name in names:
        if not (named := list(_named(sample, words, name.strip()))):
            whole = window.span == (0, len(sample.context.rstrip()))
            where = "the context" if whole else "the part of the context that is drawn"
            raise InputError(
                f"Cannot mute {name!r:.60}: it is no word of the question or of {where}. "
                "Give a whole word, or a place such as c27 for the context's character 27."
            )
        found += named
    return tuple(dict.fromkeys(found))


def _named(sample: Sample, words: list[Place], name: str) -> Iterator[Place]:
    if place := _PLACE.fullmatch(name):
        side, at = _SIDES[place[1]], int(place[2])
        if found := [word for word in words if word.side == side and word.start <= at < word.end]:
            yield from found
            return
    pattern = re.compile(r"\s+".join(map(re.escape, name.split())), re.IGNORECASE)
    for side in _SIDES.values():
        for match in pattern.finditer(getattr(sample, side)):
            inside = [w for w in words if w.side == side and w.span.overlaps(Span(*match.span()))]
            if inside and (inside[0].start, inside[-1].end) == match.span():
                yield from inside
