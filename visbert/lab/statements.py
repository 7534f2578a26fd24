"""Stating an answer in a plain sentence. Nothing is parsed, so only sure forms are used."""

import regex

from visbert.core.sample import Sample
from visbert.core.sentences import around, sentences
from visbert.core.text import STOP_WORDS
from visbert.lab.substitutes import is_ordinary, kind_of, replaced

PAST = {
    "arrive": "arrived",
    "become": "became",
    "begin": "began",
    "build": "built",
    "buy": "bought",
    "die": "died",
    "discover": "discovered",
    "end": "ended",
    "enter": "entered",
    "establish": "established",
    "go": "went",
    "invade": "invaded",
    "invent": "invented",
    "join": "joined",
    "launch": "launched",
    "leave": "left",
    "lose": "lost",
    "make": "made",
    "marry": "married",
    "meet": "met",
    "move": "moved",
    "open": "opened",
    "publish": "published",
    "reach": "reached",
    "receive": "received",
    "return": "returned",
    "sell": "sold",
    "sign": "signed",
    "start": "started",
    "take": "took",
    "visit": "visited",
    "win": "won",
    "write": "wrote",
}
_NAME = r"(?:the )?\p{Lu}[\w\-]*(?: (?:of )?[\p{Lu}\d][\w\-]*)*"
_VERBED = rf"(?:\p{{Ll}}{{3,}}ed|{'|'.join(PAST.values())})"
_OBJECT = r"(?!and |or )[^,']+(?:'s [^,']+)?"
_PARTICIPLE = r"born|built|founded|established|created|published|signed|released|discovered"
_WHEN = r"(?:When|(?:In w|W)hat year)"
_YEAR = r"(?:\p{Lu}\p{Ll}+ )?\d{3,4}"
_FORMS = [
    (rf"Who ({_VERBED} {_OBJECT})", _NAME, "{answer} {0}"),
    (rf"(?:Who|What) (is|was) (the (?:\p{{Ll}}+ ){{1,2}}of {_NAME})", _NAME, "{1} {0} {answer}"),
    (rf"(?:Who|What) (is|was) ({_NAME}'s \p{{Ll}}+)(?<!ed|ing)", _NAME, "{1} {0} {answer}"),
    (rf"{_WHEN} (was|were) ({_NAME}) ({_PARTICIPLE})", _YEAR, "{1} {0} {2} in {answer}"),
    (
        rf"{_WHEN} did ({_NAME}) ({'|'.join(PAST)})((?: {_OBJECT})?)",
        _YEAR,
        "{0} {past}{2} in {answer}",
    ),
]
FORMS = [(regex.compile(rf"{asks}\?"), regex.compile(fits), form) for asks, fits, form in _FORMS]
"""The form of a question, the answers that fit it, and their statement."""
OPEN_END = regex.compile(r"\b(?:to|of|in|on|at|by|for|with|from|as|what|whom?|which)\?")
SIMPLE = regex.compile(r"\p{Lu}(?:[\p{L}\p{M}\d$%'’ \-]|[.,:](?=\d)){10,120}\.")
"""A sentence without commas, brackets or quotations."""
MOST_WORDS_AFTER = 3
"""With more words on both sides, the answer is a detail that the sentence takes for granted."""
DEPENDENT = regex.compile(
    r"(?i)\b(?:and|but|or|so|not|no|never|only|also|too|then|later|instead|still|again|another|"
    r"this|that|these|those|there|it|they|them|he|she|him)\b|n['’]t\b|^(?:its|his|her|their)\b"
)
"""The words by which a sentence has a second clause, or leans on the one before it."""


def from_question(question: str, answer: str) -> str | None:
    """Such as "the capital of Italy is Rome". None unless the question has one of a few forms."""
    if OPEN_END.search(question):
        return None
    for asks, fits, form in FORMS:
        found = asks.fullmatch(question)
        if found and fits.fullmatch(answer):
            past = PAST.get(found[2]) if "{past}" in form else None
            return form.format(*found.groups(), answer=answer, past=past)
    return None


def from_fact(sample: Sample, answer: str) -> str | None:
    """The supporting fact with another answer in it. None unless it is a simple sentence."""
    span = sample.answer_span
    if span is None or span.cut(sample.context) != sample.answers[0]:
        return None
    place = around(span, sentences(sample.context))
    fact = place.cut(sample.context)
    if not SIMPLE.fullmatch(fact) or DEPENDENT.search(fact) or span.end == place.end:
        return None
    before = sample.context[place.start : span.start].split()
    after = sample.context[span.end : place.end - 1].split()
    if before and len(after) > MOST_WORDS_AFTER:
        return None
    # A false answer brings its own article, or fits the one that the true answer has.
    if answer.startswith("the ") != sample.answers[0].lower().startswith("the "):
        return None
    statement = replaced(fact[:-1], span.shifted(-place.start), answer)
    return _uncapitalised(statement)


def _uncapitalised(statement: str) -> str | None:
    """None if it is unclear whether the first word has its capital as a name."""
    first = statement.split()[0]
    if first == "I" or kind_of(first):
        return statement
    if first.lower() in STOP_WORDS:
        return statement[0].lower() + statement[1:]
    return None if is_ordinary(first) else statement
