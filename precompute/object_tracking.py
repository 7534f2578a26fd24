"""Who carries what where, in the stories of bAbI's task 3 ("Where was the milk before the park?").

One answer for a long story teaches too slowly. Following the story gives more questions on it, and
something to learn from every move.
"""

import re
from dataclasses import replace
from random import Random
from typing import NamedTuple

from visbert.core.sample import Sample
from visbert.core.text import Span

TAGS = 5
_QUESTION = re.compile(r"Where was the (.+) before the (.+)\?")
_SENTENCE = re.compile(
    r"(?P<who>\S[^.]*?) (?:(?:moved|journeyed|travelled|went|went back) to the (?P<place>[^.]+)"
    r"|(?:(?P<takes>got|took|grabbed|picked up)|left|dropped|discarded|put down)"
    r" the (?P<thing>[^.]+?)(?: there)?)\."
)
_RECENT = 3
"""bAbI asks about one of the last few moves of a thing."""


class Move(NamedTuple):
    """Someone goes to a place. `origin` is that person's move before it."""

    sentence: Span
    place: Span
    load: dict[str, Span]
    """Each thing that is carried there, and the sentence that tells so."""
    origin: "Move | None"


def moves(story: str) -> list[Move]:
    """In a story without its beginning, putting a thing down tells that it was carried."""
    sentences = list(_SENTENCE.finditer(story))
    held: dict[str, re.Match[str]] = {}
    for sentence in sentences:
        if sentence["thing"]:
            held.setdefault(sentence["thing"], sentence)
    held = {thing: first for thing, first in held.items() if not first["takes"]}
    found = []
    last: dict[str, Move] = {}
    for sentence in sentences:
        who = sentence["who"]
        if sentence["place"]:
            load = {
                thing: Span(*taking.span())
                for thing, taking in held.items()
                if taking["who"] == who
            }
            place = Span(*sentence.span("place"))
            last[who] = Move(Span(*sentence.span()), place, load, last.get(who))
            found.append(last[who])
        elif sentence["takes"]:
            held[sentence["thing"]] = sentence
        else:
            held.pop(sentence["thing"], None)
    return found


def asked_anew(sample: Sample, random: Random) -> Sample:
    """Another such question, on the story up to some point. Other samples stay as they are."""
    if not _QUESTION.fullmatch(sample.question) or not sample.parts:
        return sample
    parts = sample.parts[: random.randint((len(sample.parts) + 1) // 2, len(sample.parts))]
    story = sample.context[: parts[-1].end].rstrip()
    # A later arrival with the same thing at the same place takes the earlier one's question.
    arrivals: dict[tuple[str, str], Move] = {}
    for move in moves(story):
        if move.origin:
            for thing in move.load:
                arrivals[thing, move.place.cut(story)] = move
    if not arrivals:
        return sample
    in_order = sorted(arrivals, key=lambda key: arrivals[key].place)
    thing, place = random.choice(in_order[-_RECENT:])
    move = arrivals[thing, place]
    origin = move.origin
    assert origin
    return replace(
        sample,
        question=f"Where was the {thing} before the {place}?",
        context=story,
        answers=(origin.place.cut(story),),
        answer_span=origin.place,
        facts=(move.load[thing], move.sentence, origin.sentence),
        parts=parts,
    )


def tags(sample: Sample) -> dict[Span, tuple[bool, ...]]:
    """For each move's place: whether the asked thing is carried there, and to the asked place;
    whether the mover next goes to the asked place, with the thing, and both."""
    asked = _QUESTION.fullmatch(sample.question)
    if not asked:
        return {}
    thing, place = asked.groups()
    every = moves(sample.context)
    onward = {move.origin.place: move for move in every if move.origin}

    def facts(move: Move | None) -> tuple[bool, bool]:
        if move is None:
            return False, False
        return thing in move.load, move.place.cut(sample.context) == place

    found: dict[Span, tuple[bool, ...]] = {}
    for move in every:
        carries, arrives = facts(move)
        carries_next, arrives_next = facts(onward.get(move.place))
        found[move.place] = (
            carries,
            carries and arrives,
            arrives_next,
            carries_next,
            carries_next and arrives_next,
        )
    return found
