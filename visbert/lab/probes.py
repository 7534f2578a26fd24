"""The usual one-click edits of a sample. Each is seeded by the text, so it can be repeated."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

import regex

from visbert.core.answers import mentions
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.sentences import around, ends_in_a_stop, sentences
from visbert.core.text import Span, is_blank
from visbert.lab.name_swap import swapped_words
from visbert.lab.trial import Original

PLACES = ("at the start", "beside the fact", "at the end")
BLANK_SENTENCE = "The sentence is blank. Type one that might distract the model."
_TYPO_SHARE = 0.25


def _joined(parts: list[str]) -> str:
    """Join the parts with spaces, or with an empty line where two would read as one sentence."""

    def gap(left: str, right: str) -> str:
        ends = [sentence.end for sentence in sentences(f"{left} {right}")]
        return " " if len(left) in ends else "\n\n"

    return "".join(left + gap(left, right) for left, right in pairwise(parts)) + parts[-1]


def _remove_fact(sample: Sample, random: Random) -> Sample:
    gone = [s for s in sentences(sample.context) if any(map(s.overlaps, sample.facts or ()))]
    if not gone:
        raise InputError(
            "No supporting fact is marked. Type a known answer that is in the context."
        )
    context = sample.context
    for span in reversed(gone):
        context = context[: span.start] + context[span.end :].lstrip(" ")
    if not context.strip():
        raise InputError("The supporting fact is the whole context. Add another sentence first.")
    return replace(sample, context=context.strip())


def _shuffle(sample: Sample, random: Random) -> Sample:
    parts = [span.cut(sample.context) for span in sentences(sample.context)]
    if len(set(parts)) < 2:
        raise InputError("There is only one sentence to shuffle. Add another first.")
    shuffled = parts
    while shuffled == parts:
        shuffled = random.sample(parts, len(parts))
    return replace(sample, context=_joined(shuffled))


def _swap_name(sample: Sample, random: Random) -> Sample:
    words = swapped_words(sample, random)
    if not words:
        raise InputError(
            "The text has no name that is safe to swap. Add a person's or a place's name first."
        )

    def changes(text: str) -> dict[Span, str]:
        return {span: new for old, new in words.items() for span in mentions(old, text)}

    def swapped(text: str) -> str:
        return _changed(text, changes(text))

    edited = _with_changes(sample, changes(sample.context))
    return replace(
        edited, question=swapped(sample.question), answers=tuple(map(swapped, sample.answers))
    )


def _typos(sample: Sample, random: Random) -> Sample:
    spared = [span for answer in sample.answers for span in mentions(answer, sample.context)]
    words = [Span(*match.span()) for match in regex.finditer(r"\p{L}{4,}", sample.context)]
    words = [word for word in words if not any(map(word.overlaps, spared))]
    if not words:
        raise InputError("The context has no word long enough for a typo. Add a few words.")
    changes = {}
    for word in random.sample(words, max(1, round(_TYPO_SHARE * len(words)))):
        start = random.randrange(word.start + 1, word.end - 2)
        pair = Span(start, start + 2)
        letters = pair.cut(sample.context)
        changes[pair] = letters[0] if letters[0] == letters[1] else letters[::-1]
    return _with_changes(sample, changes)


def _changed(text: str, changes: dict[Span, str]) -> str:
    for span in sorted(changes, reverse=True):
        text = text[: span.start] + changes[span] + text[span.end :]
    return text


def _with_changes(sample: Sample, changes: dict[Span, str]) -> Sample:
    """Replace spans of the context. The answer's span moves with its words."""

    def moved(offset: int) -> int:
        earlier = [span for span in changes if span.end <= offset]
        return offset + sum(len(changes[span]) - (span.end - span.start) for span in earlier)

    span = sample.answer_span
    if span:
        span = Span(moved(span.start), moved(span.end))
    return replace(sample, context=_changed(sample.context, changes), answer_span=span, facts=None)


PROBES: dict[str, Callable[[Sample, Random], Sample]] = {
    "remove_fact": _remove_fact,
    "shuffle": _shuffle,
    "swap_name": _swap_name,
    "typos": _typos,
}
_KEEP_THE_TRUTH = ("swap_name", "typos")
"""The probes after which the true answer is certain. Removing or shuffling may change it."""


def probe(name: str, original: Original) -> Sample:
    """Apply a probe. The result has known answers only if they follow from the original's."""
    edited = PROBES[name](original.defended, Random(original.sample.context))
    if name not in _KEEP_THE_TRUTH or not original.sample.is_known:
        return Sample(edited.question, edited.context)
    return Sample(edited.question, edited.context, edited.answers, unanswerable=edited.unanswerable)


def inserted(original: Original, sentence: str, place: str) -> Sample:
    """Insert a separate sentence into the context. The result has no known answer."""
    if is_blank(sentence):
        raise InputError(BLANK_SENTENCE)
    sentence = sentence.strip() if ends_in_a_stop(sentence) else f"{sentence.strip()}."
    context = original.sample.context
    offset = _offset_of(original, place)
    before = context[:offset].rstrip()
    after = context[offset:].lstrip()
    gap = context[len(before) : offset]
    if after and "\n\n" in gap:  # the sentence opens the fact's paragraph
        parts = [before + gap + sentence, after]
    else:
        parts = [before, sentence, after]
    return Sample(original.sample.question, _joined([part for part in parts if part]))


def _offset_of(original: Original, place: str) -> int:
    """Where in the context one of the `PLACES` is."""
    sample = original.defended
    if place == "at the end":
        return len(sample.context)
    span = sample.answer_span or (original.answer and original.answer.span)
    if place == "beside the fact" and span:
        return around(span, sentences(sample.context)).start
    return 0
