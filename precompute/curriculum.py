"""Training examples for the project's own adapters: thinned, spread out and reworded."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from precompute import object_tracking
from precompute.swaps import swap_words
from visbert.core.answers import occurrences
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model.encoding import Encoder
from visbert.training import curriculum
from visbert.training.curriculum import Example

_SPREAD_SHARE = 0.5
_ANEW_SHARE = 0.6


@dataclass(frozen=True)
class Recipe(curriculum.Recipe):
    """A recipe with the aids that only bAbI and HotpotQA need."""

    tokens: tuple[int, int] = (512, 512)
    """How long an example may be at the first step and at the last."""
    fact_weight: float = 0.0
    carry_weight: float = 0.0
    """Of the loss for following things through bAbI's task 3, which also gets more questions."""
    swap_words: bool = False
    negatives: float = 0.0
    """The share of examples that hold only distractors. A long text is read in windows, and one
    without the answer must score low."""
    spread: bool = False
    """Skip positions where a context was thinned, so that a short one teaches far positions."""


class Curriculum(curriculum.Curriculum):
    """Varies each sample as the recipe says, before it is encoded."""

    _recipe: Recipe

    def example(self, sample: Sample, done: float, random: Random) -> Example:
        recipe = self._recipe
        if recipe.carry_weight and random.random() < _ANEW_SHARE:
            sample = object_tracking.asked_anew(sample, random)
        if recipe.swap_words:
            sample = swap_words(sample, random)
        if sample.drop == "distractors" and random.random() < recipe.negatives:
            sample = _without_the_answer(sample)
        if sample.parts:
            first, last = recipe.tokens
            size = round((first + (last - first) * done**3) * random.uniform(0.6, 1))
            sample = _thinned(sample, min(self.encoder.size, size), self.encoder, random)
        example = super().example(sample, done, random)
        if recipe.spread and random.random() < _SPREAD_SHARE:
            positions = _spread(example.window, example.sample, self.encoder, random)
            return example._replace(positions=positions)
        return example


def _without_the_answer(sample: Sample) -> Sample:
    needed = [*(sample.facts or ()), *occurrences(sample.answer or "", sample.context)]
    others = [part for part in sample.parts if not any(map(part.overlaps, needed))]
    return replace(sample.keeping(others), answers=(), unanswerable=True) if others else sample


def _thinned(sample: Sample, size: int, encoder: Encoder, random: Random) -> Sample:
    """A story loses only its beginning: without a later sentence it may have another answer."""
    if sample.drop != "oldest":
        return encoder.thin(sample, _distractors(sample, random), size)
    first = min([*encoder.latest(sample, size), *(sample.facts or ())])
    return sample.keeping([part for part in sample.parts if part.end > first.start])


def _distractors(sample: Sample, random: Random) -> list[Span]:
    """The parts in the order in which to keep them. Those that repeat the facts' rarer words
    come early: they are what makes a question hard, and a short context has room for few."""
    words = {part: set(part.cut(sample.context).split()) for part in sample.parts}
    counts = Counter(word for found in words.values() for word in found)
    in_facts = {word for fact in sample.facts or () for word in fact.cut(sample.context).split()}
    rare = {word for word in in_facts if counts[word] < len(words) / 2}
    pull = random.choice((0, 0.5, 1))
    return sorted(words, key=lambda part: random.random() - pull * min(2, len(words[part] & rare)))


def _spread(window: Window, sample: Sample, encoder: Encoder, random: Random) -> list[int]:
    """Positions with gaps where parts begin (Zhu et al. 2024, positional skip-wise training)."""
    slack = random.randint(0, encoder.size - len(window.pieces))
    begins = [0] if sample.drop == "oldest" else [part.start for part in sample.parts[1:]]
    skips = [0, *sorted(random.randint(0, slack) for _ in begins)]
    skipped = [
        skips[bisect_right(begins, piece.span.start)] if piece.side == "context" else 0
        for piece in window.pieces
    ]
    return [place + skip for place, skip in enumerate(accumulate(skipped, max))]
