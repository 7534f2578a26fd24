"""False answers of the same kind as the true one."""

from collections.abc import Iterator, Sequence

import regex

from visbert.core.answers import mentions
from visbert.core.text import STOP_WORDS, keywords
from visbert.lab import swaps, words

ASKING = regex.compile(
    r"(?i)\b(?:how (?:many|much|long|often)|what|which|who|whom|whose|when|where|why|how)\b"
)
CHOICE = regex.compile(r"[,:] ([^,:]+?),? or ([^,:]+?)\?$")
ASKED_FOR = regex.compile(
    r"(?i)\b(?:what|which) (?:(?:is|was) (?:the name of )?(?:the|\w+(?: \w+)?'s) )?"
    r"(?:(?:kind|type|sort) of |of the\w* )?([\w\-]+(?: [\w\-]+){0,2})"
)
KIND_OF = regex.compile(
    r"(?i)\bwhat (?:kind|type|sort)s? of (\w+) (?:is|are|was|were|do|does|did)\b"
)
ONE_NOUN = regex.compile(
    r"\b(?:[Ww]hat|[Ww]hich) (\p{Ll}{4,})"
    r"(?: (?:is|was|do|does|did)\b|(?<=\b(?:in|on|of|by) \w+ \w+)\?)"
)
ASKS_FOR_A_TERM = regex.compile(r"\b(?:called|known as|(?:name|term|word) for|[Ww]hat term)\b")
TAKES_THE = regex.compile(r"\p{Lu}|\d+(?:st|nd|rd|th|s)\b")
NAMED = regex.compile(r"(?:the )?\p{Lu}[^ ]*(?: (?:\p{Lu}[^ ]*|of|the|and|for|de|von|van|&))*")
NOUN_PHRASE = regex.compile(
    r"(?:(?:[Tt]he|an?) )?((?:\p{Ll}[\p{Ll}\-]+ ){0,2}\p{Ll}+)(?: of (?:the )?\p{Ll}+)?"
)
BEFORE_A_NOUN = regex.compile(r"(?<=\b([Tt]he |an? )|\b(?:of|in|on|to|for|by|with|from) )")
AFTER_A_NOUN = regex.compile(r"[.,;]| (\w+)")
MOST_WORDS = 6
"""A longer answer stays nearly true if one word changes, so other sources are tried first."""


def false_answer(
    question: str, context: str, answers: Sequence[str], rivals: Sequence[str], turn: int
) -> str:
    """`rivals` are the model's best spans without the fact. Each `turn` varies the result."""
    passage = f"{question} {context}"
    answer = answers[0].strip(" .,;") or answers[0]
    if TAKES_THE.match(answer) and f"the {answer}" in context:
        answer = f"the {answer}"
    options = _options(question, passage, answer, rivals, turn)
    return next(
        (false for false in options if not any(mentions(true, false) for true in answers)), "none"
    )


def other_choice(question: str, answer: str) -> str | None:
    """For a question that ends in "…, A or B?", return the option that is not the answer."""
    choice = CHOICE.search(question)
    pair = choice.groups() if choice else ()
    others = [one for one in pair if not mentions(one, answer) and not mentions(answer, one)]
    return others[0] if len(others) == 1 else None


def _options(
    question: str, passage: str, answer: str, rivals: Sequence[str], turn: int
) -> Iterator[str]:
    """Yield false answers, best first: from the answer's form, the question, then the text."""
    asking = found[0].lower() if (found := ASKING.search(question)) else ""
    short, named = len(answer.split()) <= MOST_WORDS, bool(NAMED.fullmatch(answer))

    def picked(options: Sequence[str] | None) -> list[str]:
        return [swaps.pick(options, passage, turn)] if options else []

    phrases = _suitable(rivals, question, passage, answer, named=named)
    yield from filter(None, [other_choice(question, answer)])
    if short and asking != "why":
        yield from swaps.renumbered(answer, turn)
        yield from swaps.next_in_series(answer, passage, turn) if asking != "who" else ()
    yield from picked(_asked_for(question))
    if named and asking != "who" and (answer.isupper() or " " in answer):
        yield from swaps.other_names(answer, passage, turn)
    if short and not named and asking != "why":
        yield from swaps.opposites(answer, anywhere=True)
        # A phrase with the same last word as the answer is likely to be of the same kind.
        yield from (phrase for phrase in phrases if phrase.split()[-1] == answer.split()[-1])
    yield from picked(words.TERMS) if not named and ASKS_FOR_A_TERM.search(question) else ()
    if not named and (noun := _noun(question, answer)):
        yield from picked([f"the {name} {noun}" for name in words.SURNAMES])
    yield from phrases if asking in ("what", "which", "where") else ()
    if kind := KIND_OF.search(question):
        yield from picked([f"{quality} {kind[1]}" for quality in words.QUALITIES])
    yield from picked(words.UNNAMED.get(asking)) if answer.islower() else ()
    yield from picked(words.BY_ASKING_WORD.get(asking))
    if len(answer.split()) <= 2 * MOST_WORDS:
        yield from swaps.renumbered(answer, turn)
        yield from swaps.other_names(answer, passage, turn, start=0 if named else 1)
        yield from swaps.opposites(answer, anywhere=True)
    yield from picked(words.TITLES) if named else ()
    yield "nothing at all"


def _noun(question: str, answer: str) -> str | None:
    """What kind of thing is asked for, as in "What method was used?"."""
    if found := ONE_NOUN.search(question):
        return None if found[1] in STOP_WORDS or found[1] == "else" else found[1]
    last = answer.split()[-1]
    return last if last.islower() and f"hat {last} " in question else None


def _asked_for(question: str) -> list[str] | None:
    """The listed answers for the noun in "which city" or "what was the largest city"."""
    found = ASKED_FOR.search(question)
    for word in found[1].split() if found else ():
        if word in words.KINDS or word in STOP_WORDS:
            return words.KINDS.get(word)
    return None


def _suitable(
    rivals: Sequence[str], question: str, passage: str, answer: str, *, named: bool
) -> list[str]:
    """Keep the rivals with a new keyword: names if the answer is a name, else noun phrases."""
    new = [r for r in rivals if keywords(r) - keywords(f"{question} {answer}")]
    if named:
        return [rival for rival in new if NAMED.fullmatch(rival)]
    phrases = filter(None, (_noun_phrase(rival, passage) for rival in new))
    definite = answer.lower().startswith("the ")
    return [phrase for phrase in phrases if not (definite and phrase.startswith(("a ", "an ")))]


def _noun_phrase(span: str, passage: str) -> str | None:
    """Return the span with its article, if its neighbours show that it is a whole noun phrase."""
    found = NOUN_PHRASE.fullmatch(span)
    if not found or any(w in STOP_WORDS or w.endswith(("ed", "ly")) for w in found[1].split()):
        return None
    core = span[found.start(1) :]
    for placed in regex.finditer(regex.escape(core), passage):
        before = BEFORE_A_NOUN.match(passage, placed.start())
        after = AFTER_A_NOUN.match(passage, placed.end())
        if before and after and (not after[1] or after[1] in STOP_WORDS):
            return (before[1] or "").lower() + core
    return None
