"""GUM (Zeldes 2017): passages, and which of their words people labelled as one entity's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import conllu

from visbert.core.errors import InputError
from visbert.core.text import Span

GENRES = {"fit": ("bio", "voyage"), "report": ("news", "academic")}
_PASSAGES, _LEAST_WORDS = 2, 130
_BRACKET = re.compile(r"\((\d+)[^()]*(\))?|(\d+)\)")
_PARTS_OF_A_MENTION = ("det", "amod", "compound", "flat", "nummod")


class Member(NamedTuple):
    """A mention's head, or an article, an attribute or a part of a name that depends on it."""

    span: Span
    entity: str
    mention: int


@dataclass
class Passage:
    document: str
    text: str = ""
    members: list[Member] = field(default_factory=list)


def passages(folder: Path, side: str) -> list[Passage]:
    """The first passages of each document: whole sentences, about as long as SQuAD's contexts."""
    files = sorted(file for genre in GENRES[side] for file in folder.glob(f"GUM_{genre}_*.conllu"))
    if not files:
        raise InputError(f"{folder} has no GUM_{GENRES[side][0]}_*.conllu. Give GUM's dep folder.")
    return [passage for file in files for passage in islice(read(file), _PASSAGES)]


def read(file: Path, least_words: int = _LEAST_WORDS) -> Iterator[Passage]:
    """A document's passages. Each ends with the sentence that brings it to `least_words`."""
    passage = Passage(file.stem)
    words = 0
    numbers = count()
    for sentence in conllu.parse(file.read_text(encoding="utf-8")):
        tokens = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
        spans = {}
        at = len(passage.text)
        passage.text += sentence.metadata["text"] + " "
        for id, token in tokens.items():
            start = passage.text.index(token["form"], at)
            at = start + len(token["form"])
            spans[id] = Span(start, at)
        for (entity, ids), number in zip(_mentions(tokens), numbers, strict=False):
            passage.members += [Member(spans[id], entity, number) for id in _core(tokens, ids)]
        words += len(tokens)
        if words >= least_words:
            yield passage
            passage = Passage(file.stem)
            words = 0


def _mentions(tokens: dict[int, Any]) -> Iterator[tuple[str, range]]:
    opened: dict[str, list[int]] = defaultdict(list)
    for id, token in tokens.items():
        for first, alone, last in _BRACKET.findall((token["misc"] or {}).get("Entity", "")):
            if first:
                opened[first].append(id)
            entity = first or last
            if (alone or last) and opened[entity]:
                yield entity, range(opened[entity].pop(), id + 1)


def _core(tokens: dict[int, Any], ids: range) -> list[int]:
    """Without the clauses and other entities that a long mention holds."""

    def belongs(id: int) -> bool:
        head = tokens[id]["head"]
        relation = tokens[id]["deprel"].partition(":")[0]
        return head not in ids or (relation in _PARTS_OF_A_MENTION and belongs(head))

    return list(filter(belongs, ids))
