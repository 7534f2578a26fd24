"""Following the true answer and the prediction through the layers."""

from collections.abc import Callable, Sequence
from functools import cache

import torch
from torch import Tensor

from visbert.core.analysis import Answer
from visbert.core.answers import mentions, verdict
from visbert.core.paths import RANKED, Path, Paths
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.pipeline.wording import FAINT, percent, quoted

_NARROW = 0.8
"""A lead is narrow if the runner-up has at least this share of the leader's probability."""

Candidates = Sequence[Sequence[Answer]]
"""Shape: (layer, rank)."""


def trace(sample: Sample, window: Window, logits: Tensor) -> Paths | None:
    """Return None if no known answer is in the window. Shape of `logits`: (layer, token, 2).

    If the prediction is right, it serves as the true answer. Otherwise each layer uses the most
    probable of all the spans that would be judged right.
    """
    if not sample.answers:
        return None
    candidates, _ = answering.candidates(window, sample.context, logits, RANKED)
    prediction = candidates[-1][0]
    is_right = cache(lambda text: verdict(text, sample.answers) == "right")

    def path(places: list[Span], matches: Callable[[Answer], bool]) -> Path:
        chances = torch.stack([answering.probability(window, logits, span) for span in places])
        rows = zip(candidates, chances.amax(0).tolist(), strict=True)
        probabilities, ranks = zip(
            *(_probability_and_rank(*row, matches) for row in rows), strict=True
        )
        return Path(probabilities, ranks)

    predicted = path([prediction.span], lambda answer: answer.span == prediction.span)
    if is_right(prediction.text):
        known = predicted
    elif places := _true_spans(sample, window):
        known = path(places, lambda answer: is_right(answer.text))
    else:
        return None
    leads = [layer for layer, rank in enumerate(known.ranks) if rank == 1]
    overtaken = leads[-1] + 1 if leads and known.ranks[-1] != 1 else None
    return Paths(known, predicted, overtaken, _describe(known, overtaken, candidates))


def _true_spans(sample: Sample, window: Window) -> list[Span]:
    drawn = window.span.cut(sample.context)
    found = [s.shifted(window.span.start) for a in sample.answers for s in mentions(a, drawn)]
    # A data set's answer span may cover only part of a word, which `mentions` does not find.
    return found + [span for span in [sample.answer_span] if span and window.span.holds(span)]


def _probability_and_rank(
    candidates: Sequence[Answer], probability: float, matches: Callable[[Answer], bool]
) -> tuple[float, int | None]:
    """Return a span's probability and rank, even if an overlapping candidate displaced it."""
    probability = min(round(probability, 6), candidates[0].probability)
    for rank, candidate in enumerate(candidates, 1):
        if matches(candidate) and candidate.probability >= probability - 1e-5:
            return candidate.probability, rank
        if candidate.probability < probability:
            return probability, rank
    return probability, len(candidates) + 1 if len(candidates) < RANKED else None


def _describe(known: Path, overtaken: int | None, candidates: Candidates) -> str:
    if known.ranks[-1] == 1:
        since = max((n + 1 for n, rank in enumerate(known.ranks) if rank != 1), default=0)
        return f"The true answer is the prediction. It is in first place from layer {since} on."
    end = f"It ends with {percent(known.probabilities[-1])}."
    if overtaken is not None:
        leader, *others = candidates[overtaken - 1]
        narrow = others and others[0].probability >= _NARROW * leader.probability
        how = " narrowly" if narrow else " faintly" if leader.probability < FAINT else ""
        return (
            f"The true answer leads{how} at layer {overtaken - 1}, with "
            f"{percent(leader.probability)}, and {quoted(candidates[overtaken][0].text)} "
            f"overtakes it at layer {overtaken}. {end}"
        )
    ranked = [(rank, -layer) for layer, rank in enumerate(known.ranks) if rank]
    if not ranked:
        return f"The true answer never leads, and is never among the first {RANKED} candidates."
    rank, layer = min(ranked)
    return f"The true answer never leads. Its best rank is {rank}, at layer {-layer}. {end}"
