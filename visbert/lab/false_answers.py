"""False answers of the same kind as the true one. Where that kind is unclear, there are none."""

from collections.abc import Iterator, Sequence

import regex

from visbert.core.answers import mentions
from visbert.core.text import Span
from visbert.lab import names
from visbert.lab.numbers import renumbered
from visbert.lab.substitutes import examples, kind_asked_by, kind_of, replaced, substitutes

CHOICE = regex.compile(r"[,:] ([^,:]+?),? or ([^,:]+?)\?$")
ASKS_WHO = regex.compile(r"(?i)^(?:\w+ )?whom?\b")
ASKS_FOR_NO_NUMBER = regex.compile(r"(?i)^(?:\w+ )?(?:whom?|whose|why)\b")
ASKED_FOR = regex.compile(
    r"(?i)\b(?:what|which) (?:(?:is|was) the |(?:kind|type|sort) of )?"
    r"(\w+)(?= (?:is|are|was|were|do|does|did|has|had|of|in|\w+ed|\w+s)\b|\?)"
)
OPENING = regex.compile(
    r"(?:(?:in|on|at|near|from|to|by|with) )?(?:the |an? |(?:Mr|Mrs|Ms|Dr)\.? )?"
)
"""What may stand before an answer's own words. A false answer keeps it."""
OPENS_A_SENTENCE = regex.compile(r"^(?:In|On|At|The|An?|About|Around|Between|From|Every) ")
BOUND = regex.compile(
    r"(?i)\b(?:over|under|above|below|than|least|most|up to|after|before|since|until)\b"
)
"""A bound with another number may be true as well: what is over 37 is also over 28."""
QUANTITY = regex.compile(
    r"(?:(?:in|on|at|for|about|around|between|from|every|the|early|late) ){0,3}"
    r"(?:\p{Sc}|(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\p{Ll}* )?\d\S*(?: \S+){0,3}"
)
"""An amount or a date. In "Article 5", the number is part of a name."""
WORD = regex.compile(r"(?<![\p{L}\-])\p{Ll}+(?![\p{L}\-])")
PARALLEL = regex.compile(r"\b[Tt]he (\p{Ll}+) of ")
INNER_KINDS = ("number", "larger_number", "tens", "ordinal", "colour", "metal")
"""A word of these kinds can change inside a longer answer, which then still makes sense."""
ARTICLES = {
    "animal": "a ",
    "job": "a ",
    "vehicle": "a ",
    "instrument": "the ",
    "people": "the ",
    "river": "the ",
    "room": "the ",
}
"""The kinds of word that cannot stand in a sentence without an article."""
MOST_WORDS = 10
MOST_FALSE_ANSWERS = 3


def false_answers(question: str, context: str, answers: Sequence[str]) -> list[str]:
    """A few, from the surest source with any. Each is written as it would stand in a sentence."""
    answer = " ".join(answers[0].split()).strip(" .,;")
    answer = OPENS_A_SENTENCE.sub(lambda found: found[0].lower(), answer)
    if not answer or len(answer.split()) > MOST_WORDS or "(" in answer or BOUND.search(answer):
        return []
    for options in _sources(question, f"{question} {context}", answer):
        wrong = [option for option in options if not any(_share(option, true) for true in answers)]
        if wrong:
            return [_with_article(option) for option in wrong[:MOST_FALSE_ANSWERS]]
    return []


def _share(a: str, b: str) -> bool:
    """Whether one answer holds the other."""
    return bool(mentions(a, b) or mentions(b, a))


def _with_article(answer: str) -> str:
    article = ARTICLES.get(kind_of(answer) or "", "")
    return replaced(article, Span(len(article), len(article)), answer)


def _sources(question: str, passage: str, answer: str) -> Iterator[Sequence[str]]:
    if " or " in question:
        choice = CHOICE.search(question)
        if choice and any(_share(option, answer) for option in choice.groups()):
            yield choice.groups()
        return

    own = _own_words(answer)
    words = own.cut(answer)
    asked = ASKED_FOR.search(question)
    noun = asked[1].lower() if asked else ""
    if QUANTITY.fullmatch(answer) and not ASKS_FOR_NO_NUMBER.search(question):
        yield renumbered(answer)
    yield _of_the_kind_asked_for(noun, words, passage)
    yield [replaced(answer, own, other) for other in _others_like(answer, own, passage)]
    if ASKS_WHO.search(question):
        yield _other_people(answer, own, passage)
    if question.startswith("Where "):
        yield _other_places(words, passage)
    yield _with_another_word(answer, passage)
    yield _parallel_phrases(words, passage)
    yield _introduced_as(noun, words, passage)


def _own_words(answer: str) -> Span:
    opening = OPENING.match(answer)
    return Span(opening.end() if opening else 0, len(answer))


def _of_the_kind_asked_for(noun: str, words: str, passage: str) -> list[str]:
    """Rivers for "Which river…?", if the word vectors do not know the answer as one."""
    kind = kind_asked_by(noun)
    if kind is None or kind == kind_of(words):
        return []
    # A name does not answer a question that wants an ordinary word, nor the other way round.
    return [other for other in examples(kind, passage) if other.islower() == words.islower()]


def _others_like(answer: str, own: Span, passage: str) -> list[str]:
    """Substitutes for an answer that is one word, or one name."""
    words = own.cut(answer)
    if words.islower():
        return substitutes(words, passage)
    if names.NAME.fullmatch(words):
        return names.other_names(answer, own, passage)
    return []


def _other_people(answer: str, own: Span, passage: str) -> list[str]:
    """After "who", a name of no known kind is a person's, unless it is that of a group."""
    name = own.cut(answer).partition(" and ")[0]
    if not names.NAME.fullmatch(name) or f"the {name.lower()}" in passage.lower():
        return []
    has_a_given_name = kind_of(name.split()[0]) in names.GIVEN
    if not has_a_given_name and (name.endswith("s") or not names.could_be_a_person(name)):
        return []
    return [replaced(answer, own, other) for other in names.other_people(name, passage)]


def _other_places(words: str, passage: str) -> list[str]:
    """After "where", a name of no known kind is taken for a town's if one can be in or near it."""
    name = words.partition(", ")[0]
    is_place = f" in {name}" in passage or f" near {name}" in passage
    return examples("city", passage) if is_place and names.NAME.fullmatch(name) else []


def _with_another_word(answer: str, passage: str) -> list[str]:
    for found in WORD.finditer(answer):
        if kind_of(found[0]) in INNER_KINDS:
            span = Span(*found.span())
            return [replaced(answer, span, other) for other in substitutes(found[0], passage)]
    return []


def _parallel_phrases(words: str, passage: str) -> list[str]:
    """The passage's "the angle of the run", for "duration of the run"."""
    _, of, rest = words.partition(" of ")
    found = PARALLEL.finditer(passage) if of else ()
    return [f"the {each[1]} of {rest}" for each in found if passage.startswith(rest, each.end())]


def _introduced_as(noun: str, words: str, passage: str) -> list[str]:
    """The passage's "the ship Morning Star", for "Which ship…?"."""
    if not noun or not names.NAME.fullmatch(words):
        return []
    spans = [
        span for span in names.names(passage) if passage.endswith(f"the {noun} ", 0, span.start)
    ]
    return [f"the {noun} {span.cut(passage)}" for span in spans]
