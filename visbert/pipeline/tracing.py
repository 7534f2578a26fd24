"""Following the true answer, and what the model says, through the layers."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import torch

from visbert.core.analysis import Answer
from visbert.core.answers import abstains, mentions, verdict
from visbert.core.paths import RANKED, Path, Paths
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.tuned_lens import LayerAnswers
from visbert.pipeline.wording import FAINT, percent, quoted

_NARROW = 0.8
"""A lead is narrow if the runner-up has at least this share of the leader's probability."""

Matches = Callable[[Answer], bool]


class _Standing(NamedTuple):
    probability: float
    rank: int | None


class _Ranking(NamedTuple):
    """One layer's best spans, among which "no answer" takes a place too."""

    spans: Sequence[Answer]
    no_answer: float | None

    @property
    def leader(self) -> str:
        return "no answer" if abstains(self.no_answer) else self.spans[0].text

    def none_beats(self, probability: float) -> bool:
        """Whether "no answer" outscores a span. `no_answer` is its share against the best one."""
        none = self.no_answer or 0.0
        return none * self.spans[0].probability > (1 - none) * probability

    def of_none(self) -> _Standing:
        ahead = sum(not self.none_beats(span.probability) for span in self.spans)
        return _Standing(self.no_answer or 0.0, _ranked(ahead + 1))

    def of_span(self, probability: float, matches: Matches) -> _Standing:
        """A span's standing, even if an overlapping candidate displaced it."""
        probability = min(round(probability, 6), self.spans[0].probability)
        rank = 1
        for candidate in self.spans:
            if matches(candidate) and candidate.probability >= probability - 1e-5:
                probability = candidate.probability
                break
            if candidate.probability < probability:
                break
            rank += 1
        if self.none_beats(probability):
            rank += 1
        return _Standing(probability, _ranked(rank))


def _ranked(rank: int) -> int | None:
    return rank if rank <= RANKED else None


def trace(sample: Sample, window: Window, lens: LayerAnswers) -> Paths | None:
    """Return None if no known answer is in the window.

    If the best span is right, it serves as the true answer. Otherwise each layer uses the most
    probable of all the spans that would be judged right.
    """
    if not sample.answers:
        return None
    candidates, _ = answering.candidates(window, sample.context, lens.logits, RANKED)
    rankings = list(map(_Ranking, candidates, lens.no_answer))
    best = candidates[-1][0]

    @cache
    def is_right(text: str) -> bool:
        return verdict(text, sample.answers) == "right"

    def path(places: list[Span], matches: Matches) -> Path:
        of_places = [answering.probability(window, lens.logits, span) for span in places]
        highest = torch.stack(of_places).amax(0).tolist()
        layers = zip(rankings, highest, strict=True)
        return _path([ranking.of_span(probability, matches) for ranking, probability in layers])

    of_best = path([best.span], lambda answer: answer.span == best.span)
    if is_right(best.text):
        known = of_best
    elif places := _true_spans(sample, window):
        known = path(places, lambda answer: is_right(answer.text))
    else:
        return None

    predicted = of_best
    if abstains(lens.no_answer[-1]):
        predicted = _path([ranking.of_none() for ranking in rankings])
    leads = [layer for layer, rank in enumerate(known.ranks) if rank == 1]
    overtaken = leads[-1] + 1 if leads and known.ranks[-1] != 1 else None
    return Paths(known, predicted, overtaken, _describe(known, overtaken, rankings))


def _path(standings: list[_Standing]) -> Path:
    return Path(
        probabilities=tuple(standing.probability for standing in standings),
        ranks=tuple(standing.rank for standing in standings),
    )


def _true_spans(sample: Sample, window: Window) -> list[Span]:
    drawn = window.span.cut(sample.context)
    found = []
    for answer in sample.answers:
        found += [span.shifted(window.span.start) for span in mentions(answer, drawn)]
    # A data set's answer span may cover only part of a word, which `mentions` does not find.
    if sample.answer_span and window.span.holds(sample.answer_span):
        found.append(sample.answer_span)
    return found


def _describe(known: Path, overtaken: int | None, rankings: list[_Ranking]) -> str:
    if known.ranks[-1] == 1:
        behind = [layer for layer, rank in enumerate(known.ranks) if rank != 1]
        since = max(behind, default=-1) + 1
        return f"The true answer is the prediction. It is in first place from layer {since} on."
    if abstains(rankings[-1].no_answer):
        end = "In the end the model gives no answer."
    else:
        end = f"It ends with {percent(known.probabilities[-1])}."
    if overtaken is not None:
        last_lead = rankings[overtaken - 1]
        return (
            f"The true answer {_leads(last_lead)} at layer {overtaken - 1}, with "
            f"{percent(last_lead.spans[0].probability)}, and {quoted(rankings[overtaken].leader)} "
            f"overtakes it at layer {overtaken}. {end}"
        )
    rank = min(filter(None, known.ranks), default=None)
    if rank is None:
        return f"The true answer never leads, and is never among the first {RANKED} candidates."
    layer = max(layer for layer, own in enumerate(known.ranks) if own == rank)
    return f"The true answer never leads. Its best rank is {rank}, at layer {layer}. {end}"


def _leads(ranking: _Ranking) -> str:
    leader, *others = ranking.spans
    close = _NARROW * leader.probability
    if ranking.none_beats(close) or (others and others[0].probability >= close):
        return "leads narrowly"
    return "leads faintly" if leader.probability < FAINT else "leads"
