"""The usual one-click edits of a sample. Each is seeded by the text, so it can be repeated."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

import regex

from visbert.core.answers import mentions
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.core.sentences import around, ends_in_a_stop, sentences
from visbert.core.text import is_blank, question_word
from visbert.lab import swaps, words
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
    text = f"{sample.question} {sample.context}"
    counts = Counter(regex.findall(r"\b\p{Lu}\p{Ll}+\b", sample.context))
    # Any word has a capital at the start of a sentence, so that alone makes no name.
    sure = set(regex.findall(r"(?<=[\p{L},] )\p{Lu}\p{Ll}+\b", text))
    if question_word(sample.question) == "who" and sample.answer:
        sure.update(sample.answer.split())
    names = [name for name in counts if name in sure and swaps.is_name(name, text)]
    if not names:
        raise InputError("The text has no name to swap. Add a person's or a place's name first.")
    asked = f"{sample.question} {sample.answer}"
    old = max(names, key=lambda name: (name in asked, counts[name]))
    new = random.choice([name for name in words.SURNAMES if name not in text] or ["Zed"])

    def swap(text: str) -> str:
        return re.sub(rf"\b{old}\b", new, text)

    answers = tuple(map(swap, sample.answers))
    return replace(
        sample, question=swap(sample.question), context=swap(sample.context), answers=answers
    )


def _typos(sample: Sample, random: Random) -> Sample:
    spared = [span for answer in sample.answers for span in mentions(answer, sample.context)]
    found = [
        match.span()
        for match in regex.finditer(r"\p{L}{4,}", sample.context)
        if not any(s.start < match.end() and match.start() < s.end for s in spared)
    ]
    if not found:
        raise InputError("The context has no word long enough for a typo. Add a few words.")
    letters = list(sample.context)
    for start, end in random.sample(found, max(1, round(_TYPO_SHARE * len(found)))):
        at = random.randrange(start + 1, end - 2)
        same = letters[at] == letters[at + 1]
        letters[at], letters[at + 1] = ("" if same else letters[at + 1]), letters[at]
    return replace(sample, context="".join(letters))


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
    sample = original.defended
    context, span = sample.context, sample.answer_span or (original.answer and original.answer.span)
    fact = around(span, sentences(context)).start if span else 0
    at = (0, fact, len(context))[PLACES.index(place)]
    before, after = context[:at].rstrip(), context[at:].lstrip()
    gap = context[len(before) : at] if after else ""
    parts = [before + gap + sentence] if "\n\n" in gap else [before, sentence]
    text = _joined([part for part in (*parts, after) if part])
    return Sample(sample.question, text)
