"""Spans and words of plain text. Every offset counts code points."""

from typing import NamedTuple

import regex

from visbert.core.schema import Index, json_object


@json_object
class Span(NamedTuple):
    start: Index
    end: Index

    def cut(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


# These scripts put no space between words, so a word may end at any letter. Korean joins
# its particles to the word before, and an answer stops short of them.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}"
LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
# Accents, and invisible characters other than the zero-width space, stay inside their word.
_GLUE = r"[[\p{M}\p{Cf}]--\u200b]"
INSIDE_WORD = regex.compile(rf"(?V1)(?<={LETTER}{_GLUE}{{0,8}})(?={_GLUE}{{0,8}}{LETTER}|\p{{M}})")
WORD = regex.compile(rf"(?V1){LETTER}(?:{LETTER}|\p{{M}})*|[{UNSPACED}]")
VISIBLE = regex.compile(r"(?V1)[^\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}]")
INVISIBLE = regex.compile(r"\p{Cf}")
_ASKING = regex.compile(r"\b(how\s+(many|much)|what|which|who|whom|whose|when|where|why|how)\b")
_AUXILIARY = (
    r"(?:(?:is|are|was|were|do|does|did|has|have|had|could|would|should|must)(?:n['’]t)?"
    r"|am|can(?:['’]t|not)?|will|won['’]t|shall|may|might)\s"
)
_OPENS_WITH_AUXILIARY = regex.compile(rf"\W*{_AUXILIARY}")
_CLAUSE_WITH_AUXILIARY = regex.compile(rf"[,.:;]\s{_AUXILIARY}")
# "Is the room where we sleep quiet?" asks yes or no. "Can you tell me who won?" and
# "Will Smith starred in which film?" do not.
_ASKS_AFTER_ALL = regex.compile(
    r"\b(?:you (?:know|say|recall|remember|explain)|tell (?:me|us)|in|by|of|for|to|with|from)"
    r" (?:what|which|who|whom|whose|when|where|why|how)\b"
)
_ALTERNATIVE = regex.compile(r"\sor\s(?!not\b)")

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
"""As the alternatives of a pattern."""
FUNCTION_WORDS = frozenset(
    "a an the of in on at to for by with from and or is are was were be did do does has have "
    "had it its that this what which who whom whose when where why how".split()
)
STOP_WORDS = FUNCTION_WORDS | frozenset(
    "as but not no nor so than then there these those he she they him her them his their we i you "
    "our your my me us been being will would can could may might must shall should also into over "
    "under between after before during about through such while if because both each other more "
    "most some any all only up out against among within without since until however many much "
    "very s".split()
)


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing of the text."""
    return VISIBLE.search(text) is None


def inside_word(text: str, offset: int) -> bool:
    """Whether a cut at `offset` would split a word."""
    return INSIDE_WORD.match(text, offset) is not None


def stripped(text: str, span: Span) -> Span:
    """The span without the white space at its ends."""
    part = span.cut(text)
    start = span.end - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def keywords(text: str) -> set[str]:
    """The text's words in lower case, without function words."""
    return set(WORD.findall(INVISIBLE.sub("", text).casefold())) - FUNCTION_WORDS


def question_word(question: str) -> str:
    """How tables group English questions: by the first wh-word, such as "who" or "how many".

    A question without one is "yes/no", "either/or" or "other".
    """
    text = " ".join(question.casefold().split())
    asking = _ASKING.search(text)
    is_inverted = _OPENS_WITH_AUXILIARY.match(text)
    if asking and (not is_inverted or _ASKS_AFTER_ALL.search(text)):
        return str(asking[0])
    if _ALTERNATIVE.search(text):
        return "either/or"
    return "yes/no" if is_inverted or _CLAUSE_WITH_AUXILIARY.search(text) else "other"


def encodable(text: str) -> str:
    """Replace lone surrogates, which a file may hold and UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()
