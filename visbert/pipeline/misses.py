"""How a prediction that is not right differs from the true answer: plain facts about the spans."""

from typing import NamedTuple

import regex

from visbert.core import text as plain_text
from visbert.core.analysis import Answer
from visbert.core.answers import ARTICLES, MAX_ANSWER_WORDS, Verdict, mentions
from visbert.core.sample import Sample
from visbert.core.text import MONTHS, Span
from visbert.pipeline.wording import quoted

MOST_WORDS = 5
"""A date or a number has at most this many words. A longer phrase merely contains one."""
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
MONTH = regex.compile(rf"{MONTHS}|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|century|BCE?|AD")
YEAR = regex.compile(r"(1\d|20)\d\ds?")
NUMBER = regex.compile(
    r"(?i)\d.*|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half"
    r"|(twen|thir|four|for|fif|six|seven|eigh|nine)(teen|ty)"
    r"|(dozen|hundred|thousand|million|billion)s?"
)
WITHIN_A_NAME = frozenset("the of and for de la von van der s".split())
PLURALS = {"a date": "dates", "a number": "numbers", "a name": "names"}
ORDINARY = "ordinary words"
SAID = {
    "over_limit": "The true answer has {words} words, and the limit for a span is {most}. The "
    "model could give only a part of it.",
    "too_long": "Too long: it adds {extra} to {name}.",
    "too_short": "Too short: it leaves {extra} out of {name}.",
    "other_edges": "Other edges: it shares only a part with the true answer.",
    "same_kind": "Another thing of the same kind: both {alike}.",
    "wrong_kind": "The wrong kind of thing: it looks like {ours}, the true answer like {true}.",
    "other_sentence": "The answer comes from another {part}, not from a supporting fact.",
    "wrong_span": "Right sentence, wrong span: it chose other words from a supporting fact.",
}
NAMES = {
    "over_limit": f"cut at the limit of {MAX_ANSWER_WORDS} words",
    "too_long": "too long",
    "too_short": "too short",
    "other_edges": "with other edges",
    "same_kind": "another thing of the same kind",
    "wrong_kind": "the wrong kind of thing",
    "other_sentence": "from another sentence",
    "wrong_span": "other words of the right sentence",
    "abstained": "“no answer” where there is one",
    "answered": "an answer where there is none",
}
"""A short label for each kind of miss, for reports that count them."""


class Finding(NamedTuple):
    kind: str
    text: str


def facts(gold: Sample, answer: Answer, verdict: Verdict, drawn: Span) -> list[Finding]:
    """How a span misses. `gold` has its answer located, and `drawn` is the window."""
    if limit := _over_limit(gold, answer):
        return [limit]
    found = []
    if difference := _difference(gold, answer, verdict):
        found.append(difference)
    if gold.facts and not any(map(answer.span.overlaps, gold.facts)):
        near = any(map(drawn.overlaps, gold.facts))
        found.append(_finding("other_sentence", part="sentence" if near else "part of the context"))
    elif gold.facts and not found:
        found.append(_finding("wrong_span"))
    return found


def _finding(kind: str, **values: object) -> Finding:
    return Finding(kind, SAID[kind].format(**values))


def _over_limit(gold: Sample, answer: Answer) -> Finding | None:
    """A model that points into an answer which no span could hold is not to blame."""
    if not gold.answer_span or not gold.answer_span.overlaps(answer.span):
        return None
    words = min((len(plain_text.WORD.findall(true)) for true in gold.answers), default=0)
    if words <= MAX_ANSWER_WORDS:
        return None
    return _finding("over_limit", words=words, most=MAX_ANSWER_WORDS)


def _difference(gold: Sample, answer: Answer, verdict: Verdict) -> Finding | None:
    """Describe how the answer differs from the true one, or return None if no rule applies."""
    if not gold.answers:
        return None
    known = gold.answer_span
    if known and not known.overlaps(answer.span) and verdict != "partly":
        return _compare_kinds(gold.context, answer.span, known)
    for true in gold.answers:
        name = "the true answer" if true == gold.answer else f"{quoted(true)}, also accepted"
        if extra := _extra_text(true, answer.text):
            return _finding("too_long", extra=extra, name=name)
        if extra := _extra_text(answer.text, true):
            return _finding("too_short", extra=extra, name=name)
    if known or verdict == "partly":
        return _finding("other_edges")
    return None


def _extra_text(part: str, whole: str) -> str:
    """Quote the text of `whole` before and after `part`. It is empty if `part` is not found."""
    found = mentions(part, whole)
    if not found:
        return ""
    sides = [whole[: found[0].start], whole[found[0].end :]]
    return " and ".join(quoted(side.strip(" ,;:.-")) for side in sides if WORD.search(side))


def _compare_kinds(context: str, said: Span, known: Span) -> Finding | None:
    ours = _likely_kinds(said, context)
    true = _likely_kinds(known, context)
    shared = [kind for kind in ours if kind in true]
    if ours and true and not shared:
        return _finding("wrong_kind", ours=ours[0], true=true[0])
    if shared and shared[0] in PLURALS:
        alike = f"look like {PLURALS[shared[0]]}"
    else:
        alike = _shared_wording(context, said, known)
    return _finding("same_kind", alike=alike) if alike else None


def _shared_wording(context: str, *spans: Span) -> str:
    """Describe what two spans share: their last word, or the two words that precede them."""
    phrases = [_words(span.cut(context)) for span in spans]
    if all(2 <= len(words) <= 3 for words in phrases) and phrases[0][-1] == phrases[1][-1]:
        return f"end in {quoted(phrases[0][-1])}"
    before = {" ".join(context[: span.start].split()[-2:]) for span in spans}
    single = all(len(words) == 1 for words in phrases)
    return f"follow {quoted(*before)}" if single and len(before) == 1 else ""


def _words(text: str) -> list[str]:
    words: list[str] = WORD.findall(text)
    has_an_article = len(words) > 1 and words[0].lower() in ARTICLES
    return words[1:] if has_an_article else words


def _likely_kinds(span: Span, context: str) -> tuple[str, ...]:
    """Guess from English spelling whether a span is a date, number or name, likeliest first."""
    words = _words(span.cut(context))
    others = [word for word in words if not MONTH.fullmatch(word) and not NUMBER.fullmatch(word)]
    or_a_name = ("a name",) if any(word[0].isupper() for word in others) else ()  # Apollo 11
    if len(words) <= MOST_WORDS:
        if any(map(MONTH.fullmatch, words)):
            return "a date", *or_a_name
        if any(map(YEAR.fullmatch, words)):
            return "a date", "a number", *or_a_name
        if any(map(NUMBER.fullmatch, words)):
            return "a number", *or_a_name
    if len(words) == 1 and words[0].istitle() and words[0].lower() in WORD.findall(context):
        return "a name", ORDINARY  # the capital may only mark the start of a sentence
    content_words = [word for word in words if word not in WITHIN_A_NAME]
    if content_words and all(word[0].isupper() for word in content_words):
        return ("a name",)
    return (ORDINARY,) if words and all(word.islower() for word in words) else ()
