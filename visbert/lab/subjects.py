"""What a question is about, and the other subjects that a distractor could be about."""

from typing import NamedTuple

import regex

from visbert.core.answers import mentions
from visbert.core.text import Span
from visbert.lab import names
from visbert.lab.clauses import NAME
from visbert.lab.numbers import NUMBER, renumbered
from visbert.lab.substitutes import absent

_WHOLE = rf"(?:the )?{NAME}(?: (?:and|of the) {NAME})?"
_BY_VERB = {
    "wrote|written": ["The Promise", "Homecoming", "The Visitor"],
    "painted": ["The Harvest", "The Bathers", "Sunrise"],
    "founded": ["Trinity College", "Union Bank", "Mercy Hospital"],
    "built|designed": ["Union Station", "Victoria Bridge", "Trinity Church"],
}
_NAME_BY_VERB = r"(?<=^Who (?:{verb}) ){name}(?=\?)|(?<= was ){name}(?= (?:{verb})\?)"
TOLD_BY_THE_VERB = [
    (regex.compile(_NAME_BY_VERB.format(verb=verb, name=_WHOLE)), others)
    for verb, others in _BY_VERB.items()
]
"""The name in a question that has only a verb besides, and other names that suit that verb.
Each has many bearers, so no date, place or maker is absurd for it."""


class Subject(NamedTuple):
    """A name or a number of the question, and what may take its place."""

    span: Span
    others: list[str]


def subjects(question: str, passage: str) -> list[Subject]:
    """Those that can be replaced. Each stands in the question once, so one change is enough."""
    found = [
        Subject(span, names.other_names(question, span, passage)) for span in names.names(question)
    ]
    numbers = list(NUMBER.finditer(question))
    if len(numbers) == 1:  # two may be a range, or a date
        others = [other for other in renumbered(numbers[0][0]) if other not in passage]
        found.append(Subject(Span(*numbers[0].span()), others))
    return _usable(found, question) or _usable(_told_by_the_verb(question, passage), question)


def _told_by_the_verb(question: str, passage: str) -> list[Subject]:
    return [
        Subject(Span(*found.span()), absent(others, passage))
        for form, others in TOLD_BY_THE_VERB
        if (found := form.search(question))
    ]


def _usable(found: list[Subject], question: str) -> list[Subject]:
    return [
        subject
        for subject in found
        if subject.others and len(mentions(subject.span.cut(question), question)) == 1
    ]
