"""False answers of the same kind as the true one. Where that kind is unclear, there are none."""

from collections.abc import Iterator, Sequence

import regex

from visbert.core.answers import mentions
from visbert.core.text import STOP_WORDS, Span, keywords
from visbert.lab import names
from visbert.lab.numbers import renumbered
from visbert.lab.substitutes import examples, kind_asked_by, kind_of, replaced, substitutes

CHOICE = regex.compile(r"[,:] ([^,:]+?),? or ([^,:]+?)\?$")
ASKS_WHO = regex.compile(r"(?i)^(?:\w+ )?whom?\b")
ASKS_FOR_NO_NUMBER = regex.compile(r"(?i)^(?:\w+ )?(?:whom?|whose|why)\b")
ASKS_WHICH = regex.compile(r"(?i)^(?:\w+ )?which\b")
ASKED_FOR = regex.compile(
    r"(?i)\b(?:what|which) (?:(?:is|was) the |(?:kind|type|sort) of )?"
    r"(\w+)(?= (?:is|are|was|were|do|does|did|has|had|of|in|\w+ed|\w+s)\b|\?)"
)
OPENING = regex.compile(r"(?:(?:[Ii]n|[Oo]n|[Aa]t|near|from|to|by|with) )?(?:[Tt]he |[Aa]n? )?")
"""What may stand before an answer's own words. A false answer keeps it."""
WORD = regex.compile(r"(?<![\p{L}\-])\p{Ll}+(?![\p{L}\-])")
PARALLEL = regex.compile(r"\b[Tt]he (\p{Ll}+) of ")
NOUNS = regex.compile(r"(?:\p{Ll}{3,} ){0,2}\p{Ll}{3,}(?<!ed|ly)")
BEFORE_NOUNS = regex.compile(r"(?<=\b(?:[Tt]he|[Aa]n?) )")
AFTER_NOUNS = regex.compile(r"[.,;!]| (\w+)")
INNER_KINDS = ("number", "larger_number", "tens", "ordinal", "colour", "metal")
"""A word of these kinds can change inside a longer answer, which then still makes sense."""
MOST_WORDS = 10
MOST_FALSE_ANSWERS = 3


def false_answers(
    question: str, context: str, answers: Sequence[str], rivals: Sequence[str]
) -> list[str]:
    """A few, from the surest source with any. `rivals` are the model's spans without the fact."""
    answer = " ".join(answers[0].split()).strip(" .,;")
    if not answer or len(answer.split()) > MOST_WORDS or "(" in answer:
        return []
    for options in _sources(question, f"{question} {context}", answer, rivals):
        wrong = [option for option in options if not any(_share(option, true) for true in answers)]
        if wrong:
            return wrong[:MOST_FALSE_ANSWERS]
    return []


def _share(a: str, b: str) -> bool:
    """Whether one answer holds the other."""
    return bool(mentions(a, b) or mentions(b, a))


def _sources(
    question: str, passage: str, answer: str, rivals: Sequence[str]
) -> Iterator[Sequence[str]]:
    if " or " in question:
        choice = CHOICE.search(question)
        if choice and any(_share(option, answer) for option in choice.groups()):
            yield choice.groups()
        return

    own = _own_words(answer)
    words = own.cut(answer)
    if not ASKS_FOR_NO_NUMBER.search(question):
        yield renumbered(answer)
    yield _of_the_kind_asked_for(question, words, passage)
    yield [replaced(answer, own, other) for other in _others_like(answer, own, passage)]
    if ASKS_WHO.search(question):
        yield _other_people(answer, passage)
    yield _with_another_word(answer, passage)
    yield _parallel_phrases(words, passage)
    yield _like_the_answer(rivals, words, question, passage)


def _like_the_answer(rivals: Sequence[str], words: str, question: str, passage: str) -> list[str]:
    """The rivals that have the answer's form, and share no word with it or with the question."""
    known = keywords(f"{question} {words}") | STOP_WORDS
    others = dict.fromkeys(map(_core, rivals))
    unrelated = [other for other in others if not keywords(other) & known]
    if _is_noun_phrase(words, passage):
        phrases = [other for other in unrelated if _is_noun_phrase(other, passage)]
        return [_with_article(phrase, passage) for phrase in phrases]
    if question.startswith("Where "):
        places = [other for other in unrelated if f" in {other}" in passage]
        return _other_whole_names(words, places, passage)
    return _other_whole_names(words, unrelated, passage) if ASKS_WHICH.search(question) else []


def _core(rival: str) -> str:
    """Its own words, or just the name that they begin with: a span often runs on past one."""
    words = _own_words(rival).cut(rival)
    name = names.NAME.match(words)
    return name[0] if name else words


def _own_words(answer: str) -> Span:
    opening = OPENING.match(answer)
    return Span(opening.end() if opening else 0, len(answer))


def _of_the_kind_asked_for(question: str, words: str, passage: str) -> list[str]:
    """Rivers for "Which river…?", if the word vectors do not know the answer as one."""
    found = ASKED_FOR.search(question)
    kind = kind_asked_by(found[1].lower()) if found else None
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


def _other_people(answer: str, passage: str) -> list[str]:
    """After "who", a name of no known kind is a person's, unless it is that of a group."""
    name = answer.partition(" and ")[0]
    is_group = _takes_the(name, passage)
    if is_group or not names.NAME.fullmatch(name) or not names.could_be_a_person(name):
        return []
    return names.other_people(name, passage)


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


def _other_whole_names(words: str, rivals: Sequence[str], passage: str) -> list[str]:
    """The rivals that are whole names, as the answer is, and take an article as it does."""
    whole = {span.cut(passage) for span in names.names(passage)}
    if words not in whole:
        return []
    takes_the = _takes_the(words, passage)
    alike = [name for name in rivals if name in whole and _takes_the(name, passage) == takes_the]
    return [_with_article(name, passage) for name in alike]


def _takes_the(words: str, passage: str) -> bool:
    return f"the {words}" in passage or f"The {words}" in passage


def _with_article(words: str, passage: str) -> str:
    return f"the {words}" if _takes_the(words, passage) else words


def _is_noun_phrase(words: str, passage: str) -> bool:
    """Whether they are a few ordinary words, with an article before and the phrase's end after."""
    if not NOUNS.fullmatch(words) or not STOP_WORDS.isdisjoint(words.split()):
        return False
    for span in mentions(words, passage):
        following = AFTER_NOUNS.match(passage, span.end)
        ends = following and (not following[1] or following[1] in STOP_WORDS)
        if ends and BEFORE_NOUNS.match(passage, span.start):
            return True
    return False
