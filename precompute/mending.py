"""The training file of the `squad` adapter, which mends the checkpoint's blind spots.

The checkpoint takes an answer at the passage's first word for "no answer". The file asks again,
in such forms, questions that the checkpoint gets right in their ordinary form. So training teaches
it only that the form does not matter, and leaves the rest of its judgement as it was.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import visbert
from precompute import variations
from precompute.variations import Variation
from visbert.core.files import write_text
from visbert.core.sample import Sample

CHECKPOINT = "deepset/bert-base-cased-squad2"
VALIDATION_ARTICLES = frozenset(
    ["Normans", "Warsaw", "Teacher", "Amazon_rainforest", "Geology", "Chloroplast"]
)
"""Articles of the fit side that are not trained on, to choose the mix by."""

_ANSWERABLE_TRIED = 800
_ANSWERABLE: dict[Variation, int] = {
    variations.first_word: 280,
    variations.other_first_word: 130,
    variations.first_sentence: 130,
    variations.last_word: 160,
    variations.short: 110,
    variations.unchanged: 50,
}
_UNANSWERABLE: dict[Variation, int] = {
    variations.first_word: 160,
    variations.first_sentence: 100,
    variations.one_sentence: 60,
    variations.last_word: 100,
    variations.short: 90,
    variations.unchanged: 30,
}
_TYPING: dict[Variation, float] = {
    variations.unchanged: 0.65,
    variations.no_question_mark: 0.15,
    variations.lower_case_question: 0.05,
    variations.lower_case: 0.15,
}
"""How often a row is typed in each way, whatever its passage."""


def write(samples: Sequence[Sample], out: Path) -> int:
    """Write the training file as JSON lines, and return its number of rows."""
    random = Random(0)
    usable = [sample for sample in samples if _article(sample) not in VALIDATION_ARTICLES]
    answerable = [sample for sample in usable if sample.answer_span]
    unanswerable = [sample for sample in usable if sample.unanswerable]

    right = _answered_right(random.sample(answerable, _ANSWERABLE_TRIED) + unanswerable)
    mixed = _varied([sample for sample in right if sample.answers], _ANSWERABLE, random)
    mixed += _varied([sample for sample in right if sample.unanswerable], _UNANSWERABLE, random)
    # An answer that opens its sentence gives a passage as people really write it.
    for sample in filter(_opens_its_sentence, answerable):
        mixed.append(variations.first_sentence(sample))

    lines = []
    for sample in mixed:
        [typing] = random.choices(list(_TYPING), list(_TYPING.values()))
        lines.append(json.dumps(as_row(typing(sample))) + "\n")
    write_text(out, "".join(lines))
    return len(lines)


def as_row(sample: Sample) -> dict[str, Any]:
    """A sample in the Hub's flat form of SQuAD."""
    starts = [sample.answer_span.start] if sample.answer_span else []
    return {
        "title": sample.topic,
        "question": sample.question,
        "context": sample.context,
        "answers": {"text": list(sample.answers), "answer_start": starts},
    }


def _article(sample: Sample) -> str:
    return sample.topic.replace(" ", "_")


def _opens_its_sentence(sample: Sample) -> bool:
    assert sample.answer_span
    return sample.answer_span.start == variations.focus(sample).start


def _answered_right(samples: list[Sample]) -> list[Sample]:
    """Those that the checkpoint answers exactly, or rightly declines, on three sentences."""
    rows = [as_row(variations.short(sample)) for sample in samples]
    results = visbert.evaluate(rows, CHECKPOINT, diagnose=False).rows
    return [sample for sample, row in zip(samples, results, strict=True) if row.exact_match]


def _varied(samples: list[Sample], counts: dict[Variation, int], random: Random) -> list[Sample]:
    varied: list[Sample] = []
    for variation, count in counts.items():
        varied += map(variation, random.sample(samples, count))
    return varied
