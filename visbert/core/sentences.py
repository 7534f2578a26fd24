"""Where the sentences of plain text begin and end, also in text pasted from a PDF."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from visbert.core.text import FUNCTION_WORDS, Span, is_blank, stripped

_CLOSERS = r"""["'\p{Pe}\p{Pf}\p{Cf}]*"""
STOP = regex.compile(rf"([\p{{Sentence_Terminal}}…\u037e།]+){_CLOSERS}")
LAST_STOP = regex.compile(rf"(?r){STOP.pattern}\s*$")
LAST_WORD = regex.compile(r"(?r)[\p{L}.]+$")
NEXT_WORD = regex.compile(r"""[\s"'\p{Ps}\p{Pi}\p{Cf}]*(\p{L}+\.?|.?)""")
INITIALS = regex.compile(r"\p{Lu}|(?:\p{L}{1,2}\.)+\p{L}")
PARAGRAPH = regex.compile(r"(?m)(?:^[^\S\n]*\S.*\n?)+")
LINE = regex.compile(r".+\n?")
LIST_ITEM = regex.compile(r"\s*(?:[-–*•·]|\(?\d{1,2}[.)])\s+\S")
TITLES = frozenset(
    "mr mrs ms dr prof st mt ft gen col lt sgt capt cmdr adm gov sen rep rev hon fr vs v cf c "
    "ca approx e.g i.e".split()
)
ABBREVIATIONS = frozenset(
    "jr sr inc ltd co corp bros dept univ ave etc al no nos vol fig pp op jan feb mar apr jun "
    "jul aug sep sept oct nov dec".split()
)
OPENERS = frozenset(
    "The A An He She It They We I You This That These Those There His Her Its Their In On At "
    "But And However Then After Before When While Later Today".split()
)


def sentences(text: str) -> list[Span]:
    """Split `text` into sentences, which together hold all of its visible characters."""
    edges = sorted({0, *_stops(text), *_breaks(text), len(text)})
    spans = (stripped(text, Span(start, end)) for start, end in pairwise(edges))
    return [span for span in spans if not is_blank(span.cut(text))]


def around(span: Span, among: Sequence[Span]) -> Span:
    """The span widened to the whole sentences that it touches."""
    first = bisect_right(among, span.start, key=lambda sentence: sentence.end)
    stop = bisect_left(among, span.end, key=lambda sentence: sentence.start)
    return Span(among[first].start, among[stop - 1].end) if first < stop else span


def ends_in_a_stop(text: str) -> bool:
    """Whether the text ends as a sentence does, quotes and brackets aside."""
    return LAST_STOP.match(text) is not None


def _next_word(text: str, offset: int = 0) -> str:
    following = NEXT_WORD.match(text, offset)
    return following[1] if following else ""


def _stops(text: str) -> Iterator[int]:
    for stop in STOP.finditer(text):
        mark = stop[1]
        end = stop.end()
        if mark[-1] not in ".!?…":
            yield end  # marks such as 。 । ؟ need no space after them
        elif text[end : end + 1].isspace():
            last = LAST_WORD.search(text[max(0, stop.start() - 20) : stop.start()])
            word = last[0] if last else ""
            if _ends_sentence(word, mark, _next_word(text, end), quoted=stop[0] != mark):
                yield end


def _ends_sentence(word: str, mark: str, next_word: str, *, quoted: bool) -> bool:
    if mark != "." or quoted:
        return not next_word[:1].islower()
    if word.lower() in TITLES:
        return False
    if word.lower() in ABBREVIATIONS or INITIALS.fullmatch(word):
        return next_word in OPENERS
    return True


def _breaks(text: str) -> Iterator[int]:
    """An empty line ends a sentence. A single line break mostly just wraps one."""
    for paragraph in PARAGRAPH.finditer(text):
        lines = list(LINE.finditer(text, *paragraph.span()))
        width = max(len(line[0]) for line in lines)
        prose = ends_in_a_stop(paragraph[0]) or any(_stops(paragraph[0]))
        for line, following in pairwise(lines):
            if _ends_line(line[0].strip(), following[0], width if prose else None):
                yield line.end()
        yield paragraph.end()


def _ends_line(line: str, following: str, width: int | None) -> bool:
    """Whether a line break ends a sentence. `width` is the wrap width, or None in a list."""
    next_word = _next_word(following)
    if LIST_ITEM.match(following):
        return True
    last_word = line.split()[-1] if line else ""  # a control character alone strips to nothing
    goes_on = line.endswith((",", ";", "-", "\u00ad")) or last_word in FUNCTION_WORDS
    if goes_on or next_word[:1].islower() or ends_in_a_stop(line):  # a stop has its own rules
        return False
    if width is None or next_word in OPENERS:
        return True
    return next_word[:1].isupper() and len(line) < width / 3 and not STOP.search(line)  # a heading
