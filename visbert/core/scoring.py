"""Exact match and F1 by the official SQuAD rules (Rajpurkar et al. 2016, 2018)."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")


class Score(NamedTuple):
    exact: float
    f1: float


def _words(text: str) -> list[str]:
    return _ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split()


def score(prediction: str, answers: Sequence[str]) -> Score:
    """The best scores, from 0 to 1, over the accepted answers. With none, silence is right."""
    said = _words(prediction)
    golds = [words for words in map(_words, answers) if words] or [[]]

    def f1(gold: list[str]) -> float:
        if not said or not gold:
            return float(said == gold)
        return 2 * (Counter(said) & Counter(gold)).total() / (len(said) + len(gold))

    return Score(float(said in golds), max(map(f1, golds)))
