"""More bAbI stories from the same ones, with other names, places and things."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from visbert.core.sample import Sample
from visbert.core.text import Span

# bAbI's own words. They trade only within a kind, so that "he" and "she" still fit.
_OWN = {
    "men": "john daniel bill fred jeff bernhard greg julius brian antoine jason sumit yann".split(),
    "women": "mary sandra julie lily gertrude winona jessica emily".split(),
    "places": "bathroom bedroom garden hallway kitchen office park school cinema".split(),
    "things": "apple football milk".split(),
    "animals": "lion rhino swan frog".split(),
    "colours": "white yellow green gray".split(),
}
_WORD = re.compile(rf"\b({'|'.join(chain(*_OWN.values()))})\b", re.I)
_STAND_INS = Path(__file__).parent / "lists" / "stand-ins.toml"


def _listed() -> dict[str, list[str]]:
    listed = {}
    for kind, words in tomllib.loads(_STAND_INS.read_text(encoding="utf-8")).items():
        listed[kind] = [word.replace("_", " ") for word in words.split()]
    return listed


_LISTED = _listed()
UNSEEN = {kind: words[::5] for kind, words in _LISTED.items()}
TRAINED = {kind: [w for w in words if w not in UNSEEN[kind]] for kind, words in _LISTED.items()}
_OWN_SHARE = 0.25


def swap_words(sample: Sample, random: Random) -> Sample:
    """For training. Some stories keep to bAbI's own words, in other roles."""
    if random.random() < _OWN_SHARE:
        return _swapped(sample, random, lambda kind: _OWN[kind])
    return _swapped(sample, random, lambda kind: _OWN[kind] + TRAINED[kind])


def with_unseen_words(sample: Sample, random: Random) -> Sample:
    """For testing: every name, place and thing becomes one that no training story has."""
    kept = ("animals", "colours")
    return _swapped(sample, random, lambda kind: (_OWN if kind in kept else UNSEEN)[kind])


def _swapped(sample: Sample, random: Random, pool: Callable[[str], list[str]]) -> Sample:
    swaps: dict[str, str] = {}
    for kind, own in _OWN.items():
        drawn = random.sample(pool(kind), len(own))
        swaps.update(zip(own, map(str.lower, drawn), strict=True))

    def swap(match: re.Match[str]) -> str:
        word = swaps[match[0].lower()]
        return word.capitalize() if match[0][0].isupper() else word

    growth = {word.end(): len(swap(word)) - len(word[0]) for word in _WORD.finditer(sample.context)}

    def shifted(offset: int) -> int:
        return offset + sum(added for end, added in growth.items() if end <= offset)

    def moved(span: Span) -> Span:
        return Span(shifted(span.start), shifted(span.end))

    return replace(
        sample,
        question=_WORD.sub(swap, sample.question),
        context=_WORD.sub(swap, sample.context),
        answers=tuple(_WORD.sub(swap, answer) for answer in sample.answers),
        answer_span=sample.answer_span and moved(sample.answer_span),
        facts=sample.facts and tuple(map(moved, sample.facts)),
        parts=tuple(map(moved, sample.parts)),
    )
