"""Matching the tokens of two analyses. Twins are the same piece of the same unchanged word."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from visbert.core.analysis import Analysis, Token
from visbert.core.text import Span
from visbert.lab.edits import Edit

Twins = tuple[tuple[int, int], ...]
"""Pairs of token indices: (before, after)."""
Edits = Mapping[Literal["question", "context"], Edit]


def side_of(token: Token) -> Literal["question", "context"]:
    """The text that a token is from. It must not be a special token."""
    return "question" if token.role == "question" else "context"


def twins_of(before: Analysis, after: Analysis, edits: Edits) -> Twins:
    """Pair the tokens of both runs that begin at the same character of an unchanged word."""
    unmatched: dict[tuple[str, int], list[int]] = defaultdict(list)
    for new, token in enumerate(after.tokens):
        if token.text and token.role != "special":
            unmatched[side_of(token), token.start].append(new)

    twins = []
    for old, token in enumerate(before.tokens):
        if token.role == "special":
            continue
        side = side_of(token)
        place = edits[side].moved(Span(token.start, token.end))
        if place and (candidates := unmatched[side, place.start]):
            twins.append((old, candidates.pop(0)))
    return tuple(twins)
