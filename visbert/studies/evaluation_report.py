"""An Evaluation: a results table with its scores, for the shell, a file or a notebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core.results import Percent, Result, Summary
from visbert.core.sample import Sample
from visbert.datasets import writing
from visbert.datasets.records import Skipped
from visbert.export import tables
from visbert.export.pages import notebook_table
from visbert.pipeline import misses
from visbert.studies import selection, table_files
from visbert.studies.summary import json_keys

if TYPE_CHECKING:
    from pandas import DataFrame

EXAMPLES = 3
"""How many example questions a command prints under each heading."""
_SHOWN = 10
_SHOWN_CHARACTERS = 160


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation:
    """What a model made of many questions, alone or against another."""

    model: str
    against: str | None
    rows: tuple[Result, ...]
    skipped: tuple[Skipped, ...]
    """The records that have no row, each with its `where` and its `reason`."""
    summary: Summary | None
    """None if no question has a known answer."""
    sampled_from: int | None
    """How many questions the rows are a random sample of. None if they are all."""
    abstaining_off: bool
    """Whether a model that can say "no answer" was not allowed to, as no question is so."""
    _samples: tuple[Sample, ...]
    _diagnosed: bool
    _index: Any = field(default=None, compare=False)

    def to_pandas(self) -> "DataFrame":
        """A row for each question. Questions from a DataFrame keep its index."""
        frame = tables.frame(self._columns())
        return frame if self._index is None else frame.set_axis(self._index)

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .jsonl or .parquet, and any skipped records beside it."""
        table_files.save(self._columns(), self.skipped, Path(path))

    def to_dict(self) -> dict[str, Any]:
        """The scores, as `visbert evaluate --json` prints them."""
        summary = self.summary
        count = summary.questions if summary else 0
        data = {
            "count": count,
            **json_keys("exact_match", summary.exact_match if summary else None),
            **json_keys("f1", summary.f1 if summary else None),
            "resampled": summary.resampled if summary else None,
            "skipped": len(self.skipped) + len(self.rows) - count,
            "sampled_from": self.sampled_from,
            "abstaining_off": self.abstaining_off,
        }
        if summary and (other := summary.against):
            data["against"] = {
                "model": self.against,
                **json_keys("exact_match", other.exact_match),
                **json_keys("f1", other.f1),
                **json_keys("exact_match_difference", other.exact_match_difference),
                **json_keys("f1_difference", other.f1_difference),
                "fixed": other.fixed,
                "broken": other.broken,
            }
        return data

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        if self.summary is None:
            count = f"Questions    {len(self.rows)} ({len(self.skipped)} skipped)"
            unscored = "None has a known answer, so there are no scores."
            return "\n".join([count, unscored, *self._notes()])
        lines = [*self._scores(self.summary), *self._notes(), *self._misses()]
        if self.summary.against:
            for change in ("fixed", "broken"):
                rows = [row for row in self.rows if row.change == change]
                lines += ["", f"{change.capitalize():<13}{len(rows)}", *_examples(rows)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        against = f" against {self.against}" if self.against else ""
        return f"Evaluation of {self.model}{against}\n{self}"

    def _repr_html_(self) -> str:
        parts = [self._scores_html(self.summary)] if self.summary else []
        parts.append(self._rows_html())
        if self.skipped:
            listed = [[item.where, item.reason] for item in self.skipped[:_SHOWN]]
            caption = f"{len(self.skipped):,} skipped."
            parts.append(notebook_table(caption, ["where", "reason"], listed))
        return "".join(parts)

    def _notes(self) -> list[str]:
        return selection.notes(self.sampled_from, abstaining_off=self.abstaining_off)

    def _scores(self, summary: Summary) -> Iterator[str]:
        unknown = len(self.rows) - summary.questions
        also = f", {unknown} more without a known answer" if unknown else ""
        yield f"Questions    {summary.questions} ({len(self.skipped)} skipped{also})"
        yield from _score_lines(summary.exact_match, summary.f1)
        if other := summary.against:
            yield f"\nAgainst {self.against}"
            yield from _score_lines(other.exact_match, other.f1)
            yield f"\nThe difference, {self.model} less {self.against}"
            yield from _score_lines(other.exact_match_difference, other.f1_difference, sign="+")
        yield f"The intervals resample {summary.resampled}."

    def _scores_html(self, summary: Summary) -> str:
        scores = [[self.model, with_interval(summary.exact_match), with_interval(summary.f1)]]
        about = f"{summary.questions:,} scored"
        if other := summary.against:
            gaps = other.exact_match_difference, other.f1_difference
            scores.append(
                [self.against or "", with_interval(other.exact_match), with_interval(other.f1)]
            )
            scores.append(["Difference", *(with_interval(gap, sign="+") for gap in gaps)])
            about += f", {other.fixed} fixed and {other.broken} broken"
        sentences = [f"{about}.", f"The 95% intervals resample {summary.resampled}."]
        caption = " ".join(sentences + self._notes())
        return notebook_table(caption, ["", "Exact match", "F1"], scores)

    def _rows_html(self) -> str:
        names = ["id", "question", "answers", "prediction"]
        if self.against:
            names += ["against_prediction", "change"]
        names += ["f1", "confidence"]
        if self._diagnosed:
            names.append("diagnosis")
        title, rows = self._notable_rows()
        shown = [[_text(getattr(row, name)) for name in names] for row in rows[:_SHOWN]]
        return notebook_table(f"{title} to_pandas() has all {len(self.rows):,} rows.", names, shown)

    def _notable_rows(self) -> tuple[str, list[Result]]:
        """Return a caption and the rows to show: the changed ones, or else the misses, or all."""
        if changed := [row for row in self.rows if row.change]:
            changed.sort(key=lambda row: row.change != "broken")
            return "What changed, the broken first.", changed
        if missed := self._missed():
            return "The worst misses.", missed
        return "The first questions.", list(self.rows)

    def _missed(self) -> list[Result]:
        """The rows that are not right, the worst first."""
        missed = [row for row in self.rows if row.missed]
        return sorted(missed, key=lambda row: (row.f1 or 0, -row.confidence))

    def _misses(self) -> list[str]:
        """Count the misses by kind. Without a second model, also list the worst of them."""
        missed = self._missed()
        kinds = Counter(misses.NAMES.get(row.diagnosis or "", "of no clear kind") for row in missed)
        lines = ["", f"Misses       {len(missed)}"]
        lines += [f"  {count:>4}  {kind}" for kind, count in kinds.most_common()]
        if missed and not self.against:
            lines += ["", "The worst misses", *_examples(missed)]
        return lines

    def _columns(self) -> tables.Columns:
        contexts = [sample.context for sample in self._samples]
        places = writing.places(self._samples)
        return tables.columns(self.rows, contexts, diagnosed=self._diagnosed, more=places)


def one_decimal(score: float, sign: str = "") -> str:
    """A score rounded as the page rounds it: a half goes up. A `sign` of "+" is always written."""
    with localcontext(rounding=ROUND_HALF_UP):
        return format(Decimal(score), f"{sign}.1f")


def printable(text: str) -> str:
    """Put the text on one line, and remove control characters that a terminal would obey."""
    visible = "".join(letter if letter.isprintable() else " " for letter in text)
    return _text(" ".join(visible.split()))


def said(prediction: str) -> str:
    """A prediction in quotes for a terminal, or "no answer"."""
    return f"“{printable(prediction)}”" if prediction else "no answer"


def _examples(rows: Sequence[Result]) -> Iterator[str]:
    """Format the first few rows for a terminal: each question with its answers."""
    for row in rows[:EXAMPLES]:
        answers = [f"Said: {said(row.prediction)}."]
        if row.against_prediction is not None:
            answers.append(f"The other said: {said(row.against_prediction)}.")
        answers.append(f"True: {said(row.answers[0] if row.answers else '')}.")
        yield f"  {printable(row.question)} (id {printable(row.id)})"
        yield "    " + " ".join(answers)


def with_interval(score: Percent, sign: str = "", label: str = "") -> str:
    """Such as "66.7 (54.0 to 78.1)". The `label` opens the brackets."""
    mean, low, high = (one_decimal(number, sign) for number in score)
    return f"{mean} ({label}{low} to {high})"


def _score_lines(exact_match: Percent, f1: Percent, sign: str = "") -> Iterator[str]:
    yield f"Exact match  {with_interval(exact_match, sign, '95% interval ')}"
    yield f"F1           {with_interval(f1, sign, '95% interval ')}"


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    text = " | ".join(value) if isinstance(value, tuple) else str(value or "")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
