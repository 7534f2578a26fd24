"""Questions rewritten as people type them, to find a model's blind spots and to train them away.

Each function keeps the question's truth: an answer stays in the context, at its `answer_span`.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from visbert.core.sample import Sample
from visbert.core.sentences import around, sentences
from visbert.core.text import Span, keywords

Variation = Callable[[Sample], Sample]
_NAME_OR_NUMBER = re.compile(r"\b[A-Z0-9]\w*(?: [A-Z0-9]\w*)*")


def focus(sample: Sample) -> Span:
    """The sentence with the answer. Without an answer, the one most like the question."""
    among = sentences(sample.context)
    if sample.answer_span:
        return around(sample.answer_span, among)
    asked = keywords(sample.question)
    return max(among, key=lambda sentence: len(asked & keywords(sentence.cut(sample.context))))


def opens_with_answer(sample: Sample) -> bool:
    """Whether the answer is the passage's first word."""
    return sample.answer_span is not None and sample.answer_span.start == 0


def answer_opens_its_sentence(sample: Sample) -> bool:
    """Whether `first_sentence` would make the answer the passage's first word."""
    return sample.answer_span is not None and sample.answer_span.start == focus(sample).start


def nearby(sample: Sample, reach: int = 1) -> Span:
    """The sentence in focus, with `reach` sentences on either side."""
    centre = focus(sample)
    among = sentences(sample.context)
    earlier = [sentence for sentence in among if sentence.end <= centre.start]
    later = [sentence for sentence in among if sentence.start >= centre.end]
    kept = [*earlier[-reach:], centre, *later[:reach]]
    return Span(kept[0].start, kept[-1].end)


def cut_to(sample: Sample, part: Span) -> Sample:
    """The sample with only this part of its context, which must hold the answer."""
    answer = sample.answer_span and sample.answer_span.shifted(-part.start)
    return replace(sample, context=part.cut(sample.context), answer_span=answer, facts=None)


def unchanged(sample: Sample) -> Sample:
    """The sample as it is."""
    return sample


def short(sample: Sample) -> Sample:
    """Three sentences at most."""
    return cut_to(sample, nearby(sample))


def one_sentence(sample: Sample) -> Sample:
    """Only the sentence in focus."""
    return cut_to(sample, focus(sample))


def first_sentence(sample: Sample) -> Sample:
    """The sentence in focus opens the passage."""
    return cut_to(sample, Span(focus(sample).start, nearby(sample).end))


def first_word(sample: Sample) -> Sample:
    """The answer opens the passage, even if that cuts its sentence. Without one, a decoy does."""
    opening = sample.answer_span or _decoy(sample, focus(sample))
    return cut_to(sample, Span(opening.start, nearby(sample).end))


def other_first_word(sample: Sample) -> Sample:
    """A decoy opens the passage, and the answer comes later.

    Beside `first_word`, this keeps a model from learning that a cut passage opens with its answer.
    """
    part = nearby(sample)
    limit = (sample.answer_span or focus(sample)).start
    return cut_to(sample, Span(_decoy(sample, Span(part.start, limit)).start, part.end))


def last_word(sample: Sample) -> Sample:
    """The answer ends the passage, with no full stop after it. Without one, a decoy does."""
    ending = sample.answer_span or _decoy(sample, focus(sample))
    return cut_to(sample, Span(nearby(sample).start, ending.end))


def _decoy(sample: Sample, part: Span) -> Span:
    """A name or a number in this part of the context, or the whole part if it has none."""
    found = [Span(*match.span()) for match in _NAME_OR_NUMBER.finditer(sample.context, *part)]
    return Random(sample.question).choice(found or [part])


def no_question_mark(sample: Sample) -> Sample:
    """The question without its question mark."""
    return replace(sample, question=sample.question.rstrip("? "))


def lower_case(sample: Sample) -> Sample:
    """Question, passage and answers in lower case."""
    return replace(
        sample,
        question=_lower(sample.question),
        context=_lower(sample.context),
        answers=tuple(map(_lower, sample.answers)),
    )


def short_without_question_mark(sample: Sample) -> Sample:
    """Three sentences at most, and no question mark."""
    return no_question_mark(short(sample))


def short_in_lower_case(sample: Sample) -> Sample:
    """Three sentences at most, all in lower case."""
    return lower_case(short(sample))


def _lower(text: str) -> str:
    """Lower case of the same length, so that offsets hold: "İ" alone would become two letters."""
    return "".join(letter.lower()[0] for letter in text)
