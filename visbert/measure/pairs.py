"""The pairs of words that show phases 1 to 3 best, layer by layer.

A pair must be similar in the full space, and close in the picture, so that a reader can see it.
The previous layer's pairs are preferred, so that a reader can follow them.
"""

import re
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
import torch
from scipy.spatial.distance import cdist, pdist
from torch import Tensor

from visbert.core.evidence import MOST_MARKS, Mark
from visbert.core.schema import Points
from visbert.core.text import STOP_WORDS, Span
from visbert.core.window import Window
from visbert.measure import entities
from visbert.measure.signals import ASKING_WORDS
from visbert.measure.words import Likeness, Word

LEAST = {1: 0.3, 2: 0.24, 3: 0.19}
"""For each phase: the least cosine (1), or the least rise of the cosine since layer 0 (2, 3)."""

PRONOUNS = frozenset("he she it they him her them his its their".split())
ENDING = re.compile(r"(?<=\D{3})(ing|ed|es|e|s)$")
INSIDE_NUMBER = re.compile(r"(?<=\d)[.,]\d|(?<=\d[.,])\d")
"""Some tokenizers cut "22,000" into three words."""
APART = 4
SHORTLIST = 24
BOTH_MENTIONS = 0.1
SEEN_BEFORE = 0.06
PER_DISTANCE = 0.15
ALIKE = 0.3
ENOUGH_FOR_A_MEDIAN = 64
NEAR = (0.3, 0.5)
"""A pair must be drawn within the median distance, clipped to this range. The radius is 1."""


class _Rule(NamedTuple):
    allowed: Tensor
    """Shape: (word, word)."""
    baseline: Tensor | float = 0.0
    bonus: Tensor | float = 0.0


class Pairs:
    def __init__(
        self, likeness: Likeness, window: Window, sides: Mapping[str, str], points: Points
    ) -> None:
        """`sides` has the text of the question and of the context."""
        every = likeness.words
        texts = [word.span.cut(sides[word.side]) for word in every]
        kept = [at for at, word in enumerate(every) if _worth_marking(sides[word.side], word.span)]
        self._words = [every[at] for at in kept]
        self._cosines = likeness.among(kept)
        self._similarity = torch.from_numpy(self._cosines)
        self._firsts = [word.tokens[0] for word in self._words]
        self._points = points[:, self._firsts]
        drawn = points[:, [piece.side != "special" for piece in window.pieces]]
        some = drawn[:, :: 1 + drawn.shape[1] // ENOUGH_FOR_A_MEDIAN]
        self._near = [np.clip(np.median(pdist(layer)), *NEAR) for layer in some]

        forms = [texts[at].casefold() for at in kept]
        stems = np.unique([_stem(form) for form in forms], return_inverse=True)[1]
        self._stems: list[int] = stems.tolist()
        named = {at for mention in entities.mentions(texts) for at in mention}
        asked, pronoun, asking, mention = (
            torch.tensor(mask, dtype=torch.bool)
            for mask in (
                [word.side == "question" for word in self._words],
                [form in PRONOUNS for form in forms],
                [form in ASKING_WORDS for form in forms],
                [at in named for at in kept],
            )
        )
        stem, place = torch.tensor(self._stems), torch.tensor(kept)
        different = ((stem[:, None] != stem) & ~_share_a_token(window, self._words)).triu()
        content = ~pronoun & ~asking
        in_passage = content & ~asked
        referring = pronoun & ~asked
        mention &= in_passage
        entity = mention | referring
        # Clamped, because a negative cosine that rises to zero does not make two words similar.
        first = self._similarity[0].clamp(min=0)
        # Two words count as apart only if no occurrences of them are close, unlike "Mont Blanc".
        same = (stem[:, None] == stem).float()
        apart = same @ ((place[:, None] - place).abs() < APART).float() @ same == 0
        self._rules = {
            # The question's words share a segment vector, which makes any two of them alike.
            1: _Rule(different & content[:, None] & in_passage & apart),
            2: _Rule(
                different
                & (
                    in_passage[:, None] & in_passage
                    | mention[:, None] & entity
                    | entity[:, None] & mention
                ),
                first,
                BOTH_MENTIONS * (entity[:, None] & entity),
            ),
            # A word that the question repeats would only find its neighbour: "Mary", "Shelley".
            3: _Rule(
                (asked & ~pronoun)[:, None] & in_passage & ~torch.isin(stem, stem[asked]), first
            ),
        }

    def marks(self, phase: int, layer: int, before: Sequence[Mark]) -> list[Mark]:
        """`before` are the marks of the layer before."""
        rule, points = self._rules[phase], self._points[layer]
        distance = torch.from_numpy(cdist(points, points))
        strength = self._similarity[layer] - rule.baseline
        fit = rule.allowed & (strength >= LEAST[phase]) & (distance <= self._near[layer])
        score = (strength + rule.bonus - PER_DISTANCE * distance).masked_fill(~fit, -inf)
        earlier = [tuple(map(self._firsts.index, mark.tokens)) for mark in before]
        for pair in earlier:
            score[pair] += SEEN_BEFORE
        chosen: list[tuple[int, int]] = []
        for best in score.flatten().topk(min(SHORTLIST, int(fit.sum()))).indices.tolist():
            pair = divmod(best, len(points))
            # Skip a pair that resembles a chosen one, such as a second pair of years.
            if len(chosen) < MOST_MARKS and not any(
                self._stems[new] == self._stems[old] or self._cosines[0, new, old] >= ALIKE
                for taken in chosen
                for old in taken
                for new in pair
            ):
                chosen.append(pair)
        chosen.sort(key=lambda pair: earlier.index(pair) if pair in earlier else MOST_MARKS)
        return [self._mark(layer, *pair) for pair in chosen]

    def _mark(self, layer: int, one: int, other: int) -> Mark:
        value, at_first = (round(float(self._cosines[at, one, other]), 2) + 0 for at in (layer, 0))
        return Mark("pair", (self._firsts[one], self._firsts[other]), value, at_first)


def _worth_marking(text: str, span: Span) -> bool:
    form = span.cut(text).casefold()
    if form in PRONOUNS or form in ASKING_WORDS:
        return True
    if not form.isalnum() or form in STOP_WORDS or (len(form) == 1 and form.isascii()):
        return False
    return not (INSIDE_NUMBER.match(text, span.start) or INSIDE_NUMBER.match(text, span.end))


def _share_a_token(window: Window, words: Sequence[Word]) -> Tensor:
    """Which words share a token. They are similar by spelling, whatever the model has learnt."""
    numbers: dict[int, int] = {}
    holds = np.zeros((len(words), len(window.pieces)), dtype=np.float32)
    for place, word in enumerate(words):
        for token in word.tokens:
            holds[place, numbers.setdefault(window.pieces[token].id, len(numbers))] = 1
    return torch.from_numpy(holds) @ torch.from_numpy(holds).T > 0


def _stem(form: str) -> str:
    return form if form.isdigit() else ENDING.sub("", form)[:6]
