"""A file's questions together, and what the user should know about how they were read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.results import Extra, Result
from visbert.core.sample import Sample, spread
from visbert.datasets.records import Skipped
from visbert.datasets.rows import Parsed

FORMATS = (
    "SQuAD, HotpotQA, bAbI, MRQA, Label Studio's export, the 2020 demo's samples, or a table (CSV, "
    "TSV, JSON lines, Parquet) with the columns question, context and, if you know it, answer"
)
MOST_DAMAGED = 100_000

_ANSWERS_CHECKED = 30
_MOST_COLUMNS_NAMED = 5


@dataclass(frozen=True)
class Dataset:
    samples: list[Sample]
    skipped: list[Skipped]
    doubts: list[str] = field(default_factory=list)
    """Warnings that the file as a whole may have been misread."""
    extras: list[Extra] = field(default_factory=list)
    """For each sample, the other columns of its record."""
    index: Any = None
    """If the source is a DataFrame, the index of the samples' rows."""
    results: list[Result | None] = field(default_factory=list)
    """For each sample, the result that its record holds. Only a results table has any."""

    @property
    def has_unanswerable(self) -> bool:
        """Whether a model may abstain on this file."""
        return any(sample.unanswerable for sample in self.samples)

    def report(self, most: int | None = None) -> list[str]:
        """Lines for the user: up to `most` damaged records, the counts of questions that no span
        answers, and last the warnings."""
        return _skipped_lines(self.skipped, most) + self.doubts


def _skipped_lines(skipped: list[Skipped], most: int | None) -> list[str]:
    damaged = [record for record in skipped if record.damaged]
    lines = [f"Skipped {record.where}: {record.reason}." for record in damaged[:most]]
    if len(damaged) > len(lines):
        lines.append(f"Skipped {len(damaged) - len(lines)} more damaged records.")
    reasons = Counter(record.reason for record in skipped if not record.damaged)
    return lines + [f"Skipped {count} where {reason}." for reason, count in reasons.items()]


def collect(found: Iterable[Parsed | Skipped], name: str, enough: int | None = None) -> Dataset:
    """Read until there are `enough` questions, merging rows that annotate one question."""
    questions: dict[object, list[tuple[int, Sample]]] = {}
    skipped: list[Skipped] = []
    extras: dict[int, Extra] = {}
    results: dict[int, Result | None] = {}
    named: Counter[str] = Counter()
    quoting: Counter[str] = Counter()
    count = 0
    damaged = 0
    for number, item in enumerate(found, 1):
        if isinstance(item, Skipped):
            skipped.append(item)
            if item.damaged:
                damaged += 1
            if damaged > MOST_DAMAGED:
                first = _skipped_lines(skipped, 1)[0]
                raise InputError(f"{name} has more than {MOST_DAMAGED:,} damaged records. {first}")
            continue
        sample = item.sample
        key = (sample.id, sample.question, sample.context) if item.annotation else number
        if key not in questions or not _same_question([questions[key][0][1], sample]):
            if count == enough:
                break
            count += 1
        questions.setdefault(key, []).append((number, sample))
        extras[number] = item.extra or {}
        results[number] = item.result
        named.update(item.named)
        quoting.update(item.quoting)
    if not questions:
        raise _no_questions(name, skipped)

    numbered = sorted(pair for rows in questions.values() for pair in _merged(rows))
    samples = [_with_id(sample, number) for number, sample in numbered]
    mostly_quoting = [column for column, rows in quoting.items() if 2 * rows > len(samples)]
    doubts = _unused_column_warnings([*named, *mostly_quoting]) + _missing_answers_warning(samples)
    return Dataset(
        samples=samples,
        skipped=skipped,
        doubts=doubts,
        extras=[extras[number] for number, _ in numbered],
        results=[results[number] for number, _ in numbered],
    )


def _no_questions(name: str, skipped: list[Skipped]) -> InputError:
    if not skipped:
        return InputError(f"{name} has no rows of questions. Expected {FORMATS}.")
    first = _skipped_lines(skipped, 1)[0]
    return InputError(f"{name} has no question that a span can answer. {first} Expected {FORMATS}.")


def _with_id(sample: Sample, number: int) -> Sample:
    return sample if sample.id else replace(sample, id=str(number))


def _same_question(rows: list[Sample]) -> bool:
    """Whether to merge these rows. Identical rows without an id stay separate questions."""
    return bool(rows[0].id) or any(row.answers != rows[0].answers for row in rows)


def _merged(rows: list[tuple[int, Sample]]) -> list[tuple[int, Sample]]:
    samples = [sample for _, sample in rows]
    if len(rows) == 1 or not _same_question(samples):
        return rows
    answers = tuple(dict.fromkeys(answer for sample in samples for answer in sample.answers))
    first = next((sample for sample in samples if sample.answers), samples[0])
    return [(rows[0][0], replace(first, answers=answers))]


def _unused_column_warnings(columns: list[str]) -> list[str]:
    return [
        f"The column {key!r} looks like answers, but was not used. "
        "If it holds the right ones, make it the only one named 'answer'."
        for key in list(dict.fromkeys(columns))[:_MOST_COLUMNS_NAMED]
    ]


def _missing_answers_warning(samples: list[Sample]) -> list[str]:
    checked = spread([sample for sample in samples if sample.answers], _ANSWERS_CHECKED)
    missing = [sample for sample in checked if not _holds_its_answer(sample)]
    if 2 * len(missing) <= len(checked):
        return []
    return [
        f"Most answers are not in their contexts ({len(missing)} of {len(checked)} checked), such "
        f"as {missing[0].answers[0][:60]!r} of id {missing[0].id}. A model can only quote the "
        "context, so these count as wrong. Give each answer in the context's own words."
    ]


def _holds_its_answer(sample: Sample) -> bool:
    if sample.answer_span:
        return True
    return any(occurrences(answer, sample.context) for answer in sample.answers[:3])
