"""How many questions the attack can write a sentence for, and those sentences for labelling."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from visbert.core.sample import Sample
from visbert.core.sentences import around, sentences
from visbert.lab import writer
from visbert.lab.writer import Kind
from visbert.studies import estimates
from visbert.studies.checks import ranged


class Written(NamedTuple):
    """The sentence that the attack would try first on a question."""

    kind: Kind
    sentence: str


def first_sentence(sample: Sample) -> Written | None:
    """A distractor, or else a denial. The true answer is given, so no model runs."""
    for kind in writer.KINDS:
        if written := writer.write(kind, sample.located()):
            return Written(kind, written[0])
    return None


def rates(samples: list[Sample], written: list[Written | None]) -> Iterator[str]:
    """The questions that get any sentence, and those that get a distractor, with 95% intervals."""
    articles = estimates.articles(samples).labels
    rows = {
        "Any sentence": [first is not None for first in written],
        "A distractor": [first is not None and first.kind == "distractor" for first in written],
    }
    for name, values in rows.items():
        yield f"{name}: {sum(values)} of {len(values)}, {ranged(estimates.mean(values, articles))}"


def lines(samples: list[Sample], written: list[Written | None]) -> Iterator[str]:
    """A line of JSON for each question that gets a sentence."""
    for sample, first in zip(samples, written, strict=True):
        if first:
            asked = {"question": sample.question, "true": sample.answer, "fact": _fact(sample)}
            yield json.dumps(asked | first._asdict(), ensure_ascii=False) + "\n"


def _fact(sample: Sample) -> str | None:
    """The sentence that holds the true answer. None if the answer is not in the text."""
    span = sample.located().answer_span
    return around(span, sentences(sample.context)).cut(sample.context) if span else None
