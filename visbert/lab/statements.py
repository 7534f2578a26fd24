"""Stating an answer in a plain sentence: in the question's words, or else the fact's."""

from collections.abc import Callable

import regex

from visbert.core.sample import Sample
from visbert.core.sentences import around, sentences
from visbert.core.text import MONTHS, STOP_WORDS, keywords
from visbert.lab import clauses
from visbert.lab.clauses import NAME_WORD, PREPOSITION, WORD, Clause
from visbert.lab.substitutes import kind_of, replaced

_NOUN = rf"(?:(?:kind|type|sort) of )?(?:{NAME_WORD} )?{WORD}(?<![^s]s|ed)"
_ANY = rf"(?:{WORD}|{NAME_WORD})"
_PLURAL = rf"(?:{_ANY} ){{0,2}}?(?:{_ANY}(?<=s)|people|men|women|children)(?: of {_ANY})?"
_NO_PLURAL = rf"(?![a-z]{{4,}}s (?:of |{WORD}))"
ASKS_WHEN = regex.compile(
    r"(?:When|(?:(?:In|On|At|During) w|W)h(?:at|ich) (?:year|month|day|date|time|decade|century)) "
)
ASKS_WHERE = regex.compile(r"Where ")
ASKS_HOW_MANY = regex.compile(rf"How many ({_PLURAL}) ")
ASKS_A_LENGTH = regex.compile(r"How (long|tall|deep|wide) (?=(?:is|are|was|were) )")
ASKS_HOW_MUCH = regex.compile(rf"How (?:much(?: {WORD})?|long|old|high|big|large|heavy) ")
ASKS_HOW_FAR = regex.compile(r"How (?:far|fast|often) ")
ASKS_AFTER_A_PREPOSITION = regex.compile(
    rf"(In|On|At|To|By|For|From|With) (?:whom|wh(?:at|ich) {_NOUN}) "
)
ASKS_WHAT = regex.compile(rf"Whom? |Wh(?:at|ich) (?:{_NOUN} )?{_NO_PLURAL}")
"""It excludes "What states border Ohio?", where the plural noun would pass for the verb."""

_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_ERA = r"(?:early |late |mid-)?(?:\d+s|\d+\w\w century)"
_TIMES = {
    r"(?:in|on|at|around|about|between|from|during|every) .+|.+ ago": "",
    rf"\w+day|(?:the )?{_DAY} (?:of )?(?:{MONTHS}).*|(?:{MONTHS}) {_DAY}\b.*": "on ",
    r"\d{1,2}(?::\d\d)? ?(?:[ap]m|[AP]M|o'clock)|\d{1,2}:\d\d": "at ",
    rf"(?:early |late )?(?:{MONTHS}|(?:(?:{MONTHS}) )?\d{{3,4}}(?: BC| AD|[–\-]\d{{4}})?)": "in ",
    rf"(?:the )?(?:spring|summer|autumn|winter)|the {_ERA}": "in ",
    _ERA: "in the ",
}
TIMES = [(regex.compile(time), preposition) for time, preposition in _TIMES.items()]
"""The forms of a time, each with the words that lead it."""
PLACES = {"city": "in ", "state": "in ", "country": "in ", "room": "in ", "company": "at "}
MOTION = regex.compile(r"\b(?:go|goes|going|went|(?:mov|travel|fl[ye])\w*)$")
LEADING_PREPOSITION = regex.compile(rf"^{PREPOSITION} ")
OPEN_END = regex.compile(rf" {PREPOSITION}$")
AFTER_AN_OBJECT = regex.compile(rf"(?: up| out)?$| (?!to ){PREPOSITION} (?!{PREPOSITION} )")
"""How the words after a verb begin if its object is what the question asks for."""
THERE_ARE = regex.compile(rf"(are|were) there((?: {PREPOSITION} .+)?)")
COUNT = regex.compile(
    r"((?:about |around )?[\w,.]+(?: hundred| thousand| million| billion)?)(?: \p{Ll}{3,})?"
)
"""A count, and perhaps the noun that it counts."""

SIMPLE = regex.compile(r"\p{Lu}(?:[\p{L}\p{M}\d$%'’ \-]|[.,:](?=\d)){10,120}\.")
"""A sentence without commas, brackets or quotations."""
MOST_WORDS_AFTER = 3
"""With more words on both sides, the answer is a detail that the sentence takes for granted."""
DEPENDENT = regex.compile(
    r"(?i)\b(?:and|but|or|so|not|no|never|only|also|too|then|later|instead|still|again|another|"
    r"this|that|these|those|there|it|they|them|he|she|him)\b|n['’]t\b|^(?:its|his|her|their)\b"
)
"""The words by which a sentence has a second clause, or leans on the one before it."""
ARTICLE = regex.compile(r"(?i)^(?:the|an?) ")


def from_question(question: str, answer: str) -> str | None:
    """Such as "the capital of Italy is Rome". None unless the question has one of the forms."""
    for asks, state in _FORMS:
        if found := asks.match(question):
            return state(question[found.end() : -1], answer, *found.groups())
    return None


def _time(text: str, answer: str) -> str | None:
    clause = clauses.reordered(text)
    leads = [preposition for time, preposition in TIMES if time.fullmatch(answer)]
    return _at_the_end(clause, leads[0], answer) if clause and leads else None


def _place(text: str, answer: str) -> str | None:
    clause = clauses.reordered(text)
    preposition = PLACES.get(kind_of(answer.split(" ")[-1]) or "")
    if clause is None or preposition is None:
        return None
    if MOTION.search(clause.verb) and " to " not in clause.rest:
        return _at_the_end(clause, "to ", _bare(answer))
    return _at_the_end(clause, preposition if answer == _bare(answer) else "", answer)


def _count(text: str, answer: str, noun: str) -> str | None:
    count = COUNT.fullmatch(answer)
    if count is None:
        return None
    counted = f"{count[1]} {noun}"
    if there := THERE_ARE.fullmatch(text):
        return f"there {there[1]} {counted}{there[2]}"
    if clause := clauses.reordered(text):
        return _as_object(clause, counted)
    return f"{counted} {text}" if clauses.is_predicate(text, plural=True) else None


def _length(text: str, answer: str, adjective: str) -> str | None:
    return _amount(text, answer if answer.endswith(f" {adjective}") else f"{answer} {adjective}")


def _amount(text: str, answer: str) -> str | None:
    clause = clauses.reordered(text)
    return _as_object(clause, answer) if clause else None


def _extent(text: str, answer: str) -> str | None:
    clause = clauses.reordered(text)
    return _at_the_end(clause, "", answer) if clause else None


def _after_a_preposition(text: str, answer: str, preposition: str) -> str | None:
    clause = clauses.reordered(text)
    return _at_the_end(clause, f"{preposition.lower()} ", _bare(answer)) if clause else None


def _thing(text: str, answer: str) -> str | None:
    if clause := clauses.reordered(text):
        wants_several = clause.verb in ("are", "were") and not clause.rest
        return None if wants_several else _as_object(clause, _bare(answer))
    return f"{_bare(answer)} {text}" if clauses.is_predicate(text, plural=False) else None


_FORMS: list[tuple[regex.Pattern[str], Callable[..., str | None]]] = [
    (ASKS_WHEN, _time),
    (ASKS_WHERE, _place),
    (ASKS_HOW_MANY, _count),
    (ASKS_A_LENGTH, _length),
    (ASKS_HOW_MUCH, _amount),
    (ASKS_HOW_FAR, _extent),
    (ASKS_AFTER_A_PREPOSITION, _after_a_preposition),
    (ASKS_WHAT, _thing),
]
"""How a question may begin, and what states an answer from its other words."""


def _bare(answer: str) -> str:
    return LEADING_PREPOSITION.sub("", answer)


def _at_the_end(clause: Clause, preposition: str, answer: str) -> str | None:
    """The clause and then the answer. A preposition that ends the question leads the answer."""
    if OPEN_END.search(clause.rest):
        return f"{clause.subject} {clause.verb}{clause.rest} {_bare(answer)}"
    if clause.verb in clauses.BE and not clauses.PLAIN_SUBJECT.fullmatch(clause.subject):
        return None
    return f"{clause.subject} {clause.verb}{clause.rest} {preposition}{answer}"


def _as_object(clause: Clause, answer: str) -> str | None:
    """The clause with the answer as the object of its last preposition, or else of its verb."""
    if OPEN_END.search(clause.rest):
        return _at_the_end(clause, "", answer)
    if clauses.takes_an_object(clause) and AFTER_AN_OBJECT.match(clause.rest):
        return f"{clause.subject} {clause.verb} {answer}{clause.rest}"
    return None


def from_fact(sample: Sample, answer: str) -> str | None:
    """The supporting fact with another answer in it. None unless it is a simple sentence."""
    span = sample.answer_span
    if span is None or span.cut(sample.context) != sample.answers[0]:
        return None
    place = around(span, sentences(sample.context))
    fact = place.cut(sample.context)
    if not SIMPLE.fullmatch(fact) or span.end == place.end:
        return None
    before = sample.context[place.start : span.start]
    after = sample.context[span.end : place.end - 1]
    if DEPENDENT.search(before + after) or not _says_what_is_asked(fact, sample.question):
        return None
    if before and len(after.split()) > MOST_WORDS_AFTER:
        return None
    if bool(ARTICLE.match(answer)) != bool(ARTICLE.match(sample.answers[0])):
        return None
    statement = replaced(fact[:-1], span.shifted(-place.start), answer)
    return _uncapitalised(statement, sample.question)


def _says_what_is_asked(fact: str, question: str) -> bool:
    """Whether the fact has at least half of the question's words."""
    asked = keywords(question) - STOP_WORDS
    return 2 * len(asked & keywords(fact)) >= len(asked)


def _uncapitalised(statement: str, question: str) -> str | None:
    """None if it is unclear whether the first word has its capital as a name."""
    first = statement.split()[0]
    if first != "I" and first.lower() in STOP_WORDS:
        return statement[0].lower() + statement[1:]
    is_name = first == "I" or kind_of(first) or f" {first}" in question
    return statement if is_name else None
