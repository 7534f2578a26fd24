"""The training files of the `squad` adapter, which mends the checkpoint's blind spots.

The checkpoint takes an answer at the passage's first word for "no answer". One file teaches it
such forms of questions that it gets right in their ordinary form. The other, for `--keep`, holds
ordinary questions, on which it must stay as it was: without those it learns to abstain less.
A brief second stage teaches very short passages, and keeps all of the first.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from pathlib import Path
from random import Random
from typing import Any

import visbert
from precompute import everyday, variations
from precompute.variations import Variation
from visbert.core.files import write_text
from visbert.core.sample import Sample

CHECKPOINT = "deepset/bert-base-cased-squad2"
VALIDATION_ARTICLES = frozenset(
    ["Normans", "Warsaw", "Teacher", "Amazon_rainforest", "Geology", "Chloroplast"]
)
"""Articles of the fit side that are not trained on, to choose the mix by."""

_ANSWERABLE_TRIED = 800
_EVERYDAY = 200
_ANSWERABLE: dict[Variation, int] = {
    variations.first_word: 300,
    variations.last_word: 70,
    variations.short_in_lower_case: 50,
    variations.short_without_question_mark: 30,
}
_UNANSWERABLE: dict[Variation, int] = {
    variations.first_word: 60,
    variations.last_word: 35,
    variations.short_in_lower_case: 25,
    variations.short_without_question_mark: 15,
}
_KEPT_ANSWERABLE: dict[Variation, int] = {
    variations.short: 250,
    variations.first_sentence: 150,
    variations.other_first_word: 150,
    variations.unchanged: 100,
}
_KEPT_UNANSWERABLE: dict[Variation, int] = {
    variations.short: 150,
    variations.first_sentence: 200,
    variations.unchanged: 50,
}
_TYPING: dict[Variation, float] = {
    variations.unchanged: 0.8,
    variations.no_question_mark: 0.1,
    variations.lower_case: 0.1,
}
"""How often a passage that opens with its answer is typed in each way."""


def write(samples: Sequence[Sample], out: Path) -> None:
    """Write each stage's file to teach and its file to keep into the folder `out`."""
    random = Random(0)
    usable = [sample for sample in samples if _article(sample) not in VALIDATION_ARTICLES]
    answerable = [sample for sample in usable if sample.answer_span]
    unanswerable = [sample for sample in usable if sample.unanswerable]

    right = _answered_right(random.sample(answerable, _ANSWERABLE_TRIED) + unanswerable)
    taught = _varied([sample for sample in right if sample.answers], _ANSWERABLE, random)
    taught += _varied([sample for sample in right if sample.unanswerable], _UNANSWERABLE, random)
    # An answer that opens its sentence gives a passage as people really write it.
    for sample in filter(variations.answer_opens_its_sentence, answerable):
        for variation in (variations.first_sentence, variations.one_sentence):
            [typing] = random.choices(list(_TYPING), list(_TYPING.values()))
            taught.append(typing(variation(sample)))
    _write_rows(taught, out / "teach.jsonl")

    kept = _varied(answerable, _KEPT_ANSWERABLE, random)
    kept += _varied(unanswerable, _KEPT_UNANSWERABLE, random)
    kept = list(filterfalse(variations.opens_with_answer, kept))
    _write_rows(kept, out / "keep.jsonl")

    made_up = [everyday.question(random) for _ in range(_EVERYDAY)]
    _write_rows(made_up, out / "teach-2.jsonl")
    _write_rows(taught + kept, out / "keep-2.jsonl")


def _write_rows(samples: Iterable[Sample], path: Path) -> None:
    write_text(path, "".join(json.dumps(as_row(sample)) + "\n" for sample in samples))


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
