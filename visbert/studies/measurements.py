"""What a study keeps of one question: plain JSON data, without its text or hidden states."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from visbert.core.analysis import Analysis, Answer, Layer
from visbert.core.phases import Signals
from visbert.core.sample import Sample
from visbert.core.scoring import score

Values = list[float] | list[bool]
"""A measure has one value for each layer, or a single value for the whole question."""


class About(TypedDict):
    model: str
    revision: str
    readout: str | None


class Measurements(TypedDict):
    id: str
    article: int
    right: bool
    """Whether the answer is an exact match."""
    about: About
    measures: dict[str, Values]
    """A measure that does not apply to the question is left out."""
    controls: dict[str, dict[str, list[float]]]
    """The four signals on each control that was run for this question."""
    predictors: dict[str, list[float]]
    """Scores that might predict whether the answer is right."""
    mistakes: list[str] | None
    """The kinds of its diagnosis, if it is a miss."""


def of_question(analysis: Analysis, sample: Sample) -> Measurements:
    """One question on its own. Its `article` and `controls` depend on the file, and come later."""
    from visbert.model.answering import required

    answer = required(analysis.answer, analysis.model)
    exact, f1 = score(answer.text, sample.answers)
    mistakes = [item.kind for item in analysis.diagnosis]
    return Measurements(
        id=sample.id,
        article=0,
        right=bool(exact),
        about=About(model=analysis.model, revision=analysis.revision, readout=analysis.readout),
        measures={"exact_match": [bool(exact)], "f1": [f1], **dict(_measures(analysis, answer))},
        controls={},
        predictors=dict(_predictors(analysis, answer)),
        mistakes=None if analysis.verdict == "right" else mistakes,
    )


def signals(analysis: Analysis) -> dict[str, list[float]]:
    """The four signals by name, each with a value for every layer."""
    return {name: _signal(analysis, name) for name in Signals._fields}


def _signal(analysis: Analysis, name: str) -> list[float]:
    return [getattr(layer.signals, name) for layer in analysis.layers]


def _measures(analysis: Analysis, answer: Answer) -> Iterator[tuple[str, Values]]:
    layers = analysis.layers
    yield from signals(analysis).items()
    yield "answer_leads", [layer.candidates[0].span == answer.span for layer in layers]
    yield "variance_kept", [layer.variance_kept or 0.0 for layer in layers]
    yield "neighbours_kept", [layer.neighbours_kept for layer in layers]
    yield "clusters_kept", list(map(_clusters_kept, layers))
    facts = [any(map(sentence.overlaps, analysis.facts)) for sentence in analysis.sentences]
    if any(facts) and not all(facts):
        yield "fact_is_closest", [facts[np.argmax(layer.closeness)] for layer in layers]
        yield "fact_by_luck", [sum(facts) / len(facts)]


def _clusters_kept(layer: Layer) -> float:
    """The share of tokens that the picture puts nearest to the centre of their true cluster."""
    is_word = layer.clusters >= 0
    points = layer.points[is_word]
    labels = layer.clusters[is_word]
    names = np.unique(labels)
    centres = np.array([points[labels == name].mean(axis=0) for name in names])
    nearest = names[np.linalg.norm(points[:, None] - centres, axis=2).argmin(1)]
    return round(float(np.mean(nearest == labels)), 4)


def _predictors(analysis: Analysis, answer: Answer) -> Iterator[tuple[str, list[float]]]:
    yield "softmax", [answer.probability]
    yield "leader", [layer.candidates[0].probability for layer in analysis.layers]
    for name in ("matching", "extraction"):
        yield name, _signal(analysis, name)
