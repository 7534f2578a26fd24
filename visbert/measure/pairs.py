"""The pairs of words that show phases 1 to 3 best, layer by layer.

A pair must be similar in the full space, and close in the picture, so that a reader can see it.
The previous layer's pairs are preferred, so that a reader can follow them.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist

from visbert.core.evidence import MOST_MARKS, Mark
from visbert.core.schema import Points
from visbert.core.text import STOP_WORDS, Span
from visbert.core.window import Window
from visbert.measure import entities
from visbert.measure.pools import one_thread
from visbert.measure.signals import ASKING_WORDS
from visbert.measure.words import Word, WordCosines

LEAST = {1: 0.3, 2: 0.24, 3: 0.19}
"""For each phase: the least cosine (1), or the least rise of the cosine since layer 0 (2, 3)."""

PRONOUNS = frozenset("he she it they him her them his its their".split())
ENDING = re.compile(r"(?<=\D{3})(ing|ed|es|e|s)$")
INSIDE_NUMBER = re.compile(r"(?<=\d)[.,]\d|(?<=\d[.,])\d")
"""Some tokenizers cut "22,000" into three words."""
APART = 4
"""Two words stand apart in the text if their places differ by at least this."""
SHORTLIST = 24
"""A layer's marks are chosen from this many of its best pairs."""
BOTH_MENTIONS = 0.1
"""Added to a pair's score in phase 2 if both words name or refer to an entity."""
SEEN_BEFORE = 0.06
"""Added to the score of a pair that the layer before has marked."""
PER_DISTANCE = 0.15
"""Taken from a pair's score for each unit of its distance in the picture."""
ALIKE = 0.3
"""With this cosine in layer 0, a word is too like one that is marked already."""
ENOUGH_FOR_A_MEDIAN = 64
NEAR = (0.3, 0.5)
"""A pair must be drawn within the median distance, clipped to this range. The radius is 1."""

Mask = NDArray[np.bool_]
Pair = tuple[int, int]


class _Kinds(NamedTuple):
    """What the rules ask of each word that is worth marking. Shapes: (word,)."""

    place: np.ndarray
    """Its index among all words of the window."""
    stem: np.ndarray
    """Equal for the forms of one word."""
    in_question: Mask
    is_pronoun: Mask
    is_asking: Mask
    in_mention: Mask

    @property
    def is_content(self) -> Mask:
        return ~self.is_pronoun & ~self.is_asking

    @property
    def is_passage_content(self) -> Mask:
        return self.is_content & ~self.in_question


class _Rule(NamedTuple):
    """Which pairs may show a phase, and how they are scored. Shapes: (word, word)."""

    allowed: Mask
    baseline: np.ndarray
    """This is taken from a pair's cosine to give its strength."""
    bonus: np.ndarray


class Pairs:
    """Chooses each layer's pairs for one window."""

    def __init__(
        self, cosines: WordCosines, window: Window, sides: Mapping[str, str], points: Points
    ) -> None:
        """`sides` has the text of the question and of the context."""
        self._kinds = _kinds(cosines.words, sides)
        kept = self._kinds.place.tolist()
        words = [cosines.words[at] for at in kept]
        self._cosines = cosines.among(kept)
        self._first_tokens = [word.tokens[0] for word in words]
        self._points = points[:, self._first_tokens]
        fitted = points[:, [piece.side != "special" for piece in window.pieces]]
        sampled = fitted[:, :: 1 + fitted.shape[1] // ENOUGH_FOR_A_MEDIAN]
        self._near = np.median([pdist(layer) for layer in sampled], axis=1).clip(*NEAR)

        stem = self._kinds.stem
        with one_thread():
            different = np.triu((stem[:, None] != stem) & ~_share_a_token(window, words))
            apart = _stand_apart(self._kinds)
        # Clipped, because a negative cosine that rises to zero does not make two words similar.
        at_first = self._cosines[0].clip(min=0)
        self._rules = {
            1: _topics(self._kinds, different & apart),
            2: _relations(self._kinds, different, at_first),
            3: _matching(self._kinds, at_first),
        }

    def marks(self, phase: int, layer: int, before: Sequence[Mark]) -> list[Mark]:
        """The layer's best pairs for a phase. `before` are the marks of the layer before."""
        earlier = [self._pair_of(mark) for mark in before]
        chosen: list[Pair] = []
        for pair in self._shortlist(phase, layer, earlier):
            if not any(self._resemble(pair, taken) for taken in chosen):
                chosen.append(pair)
            if len(chosen) == MOST_MARKS:
                break
        staying = [pair for pair in earlier if pair in chosen]
        new = [pair for pair in chosen if pair not in earlier]
        return [self._mark(layer, pair) for pair in staying + new]

    def _shortlist(self, phase: int, layer: int, earlier: list[Pair]) -> list[Pair]:
        """The pairs that are strong enough and drawn near enough, the best first."""
        rule = self._rules[phase]
        strength = self._cosines[layer] - rule.baseline
        ones, others = np.nonzero(rule.allowed & (strength >= LEAST[phase]))
        distances = np.linalg.norm(self._points[layer, ones] - self._points[layer, others], axis=1)
        scores = strength[ones, others] + rule.bonus[ones, others] - PER_DISTANCE * distances
        for one, other in earlier:
            scores[(ones == one) & (others == other)] += SEEN_BEFORE
        ranked = np.argsort(-scores, kind="stable")
        best = ranked[distances[ranked] <= self._near[layer]][:SHORTLIST]
        return list(zip(ones[best].tolist(), others[best].tolist(), strict=True))

    def _resemble(self, pair: Pair, taken: Pair) -> bool:
        """Whether a pair would add nothing to another, like a second pair of years."""
        stem = self._kinds.stem
        for new in pair:
            for old in taken:
                if stem[new] == stem[old] or self._cosines[0, new, old] >= ALIKE:
                    return True
        return False

    def _pair_of(self, mark: Mark) -> Pair:
        one, other = mark.tokens
        return self._first_tokens.index(one), self._first_tokens.index(other)

    def _mark(self, layer: int, pair: Pair) -> Mark:
        one, other = pair
        cosines = self._cosines[:, one, other].tolist()
        return Mark(
            kind="pair",
            tokens=(self._first_tokens[one], self._first_tokens[other]),
            value=round(cosines[layer], 2) + 0.0,  # no negative zero
            at_first=round(cosines[0], 2) + 0.0,
        )


def _topics(kinds: _Kinds, apart: Mask) -> _Rule:
    """Phase 1: content words that stand apart in the text."""
    both_content = np.outer(kinds.is_content, kinds.is_content)
    # The question's words share a segment vector, which makes any two of them alike.
    both_asked = np.outer(kinds.in_question, kinds.in_question)
    zeros = np.zeros(apart.shape, dtype=np.float32)
    return _Rule(apart & both_content & ~both_asked, baseline=zeros, bonus=zeros)


def _relations(kinds: _Kinds, different: Mask, at_first: np.ndarray) -> _Rule:
    """Phase 2: two content words of the passage, or a mention and a pronoun."""
    content = kinds.is_passage_content
    mention = kinds.in_mention & content
    entity = mention | (kinds.is_pronoun & ~kinds.in_question)
    related = np.outer(content, content) | np.outer(mention, entity) | np.outer(entity, mention)
    bonus = np.float32(BOTH_MENTIONS) * np.outer(entity, entity)
    return _Rule(different & related, baseline=at_first, bonus=bonus)


def _matching(kinds: _Kinds, at_first: np.ndarray) -> _Rule:
    """Phase 3: a word of the question, and a content word of the passage."""
    asked = kinds.in_question & ~kinds.is_pronoun
    # A word that the question repeats would only find its neighbour: "Mary", "Shelley".
    repeated = np.isin(kinds.stem, kinds.stem[kinds.in_question])
    allowed = np.outer(asked, kinds.is_passage_content & ~repeated)
    return _Rule(allowed, baseline=at_first, bonus=np.zeros_like(at_first))


def _kinds(words: Sequence[Word], sides: Mapping[str, str]) -> _Kinds:
    texts = [word.span.cut(sides[word.side]) for word in words]
    kept = [at for at, word in enumerate(words) if _worth_marking(sides[word.side], word.span)]
    forms = [texts[at].casefold() for at in kept]
    _, stems = np.unique([_stem(form) for form in forms], return_inverse=True)
    mentioned: set[int] = set().union(*entities.mentions(texts))
    return _Kinds(
        place=np.array(kept, dtype=int),
        stem=stems,
        in_question=np.array([words[at].side == "question" for at in kept], dtype=bool),
        is_pronoun=np.array([form in PRONOUNS for form in forms], dtype=bool),
        is_asking=np.array([form in ASKING_WORDS for form in forms], dtype=bool),
        in_mention=np.array([at in mentioned for at in kept], dtype=bool),
    )


def _worth_marking(text: str, span: Span) -> bool:
    form = span.cut(text).casefold()
    if form in PRONOUNS or form in ASKING_WORDS:
        return True
    if not form.isalnum() or form in STOP_WORDS or (len(form) == 1 and form.isascii()):
        return False
    return not (INSIDE_NUMBER.match(text, span.start) or INSIDE_NUMBER.match(text, span.end))


def _stand_apart(kinds: _Kinds) -> Mask:
    """Two words count as apart only if no occurrences of them are close, unlike "Mont Blanc"."""
    same = (kinds.stem[:, None] == kinds.stem).astype(np.float32)
    close = (abs(kinds.place[:, None] - kinds.place) < APART).astype(np.float32)
    return np.asarray(same @ close @ same == 0)


def _share_a_token(window: Window, words: Sequence[Word]) -> Mask:
    """Which words share a token. They are similar by spelling, whatever the model has learnt."""
    columns: dict[int, int] = {}
    holds = np.zeros((len(words), len(window.pieces)), dtype=np.float32)
    for row, word in enumerate(words):
        for token in word.tokens:
            column = columns.setdefault(window.pieces[token].id, len(columns))
            holds[row, column] = 1
    return np.asarray(holds @ holds.T > 0)


def _stem(form: str) -> str:
    return form if form.isdigit() else ENDING.sub("", form)[:6]
