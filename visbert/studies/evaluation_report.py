"""An Evaluation: a results table with its scores, for the shell, a file or a notebook."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core.results import Percent, Result, Summary
from visbert.datasets.records import Skipped
from visbert.export import tables
from visbert.export.pages import notebook_table
from visbert.pipeline import misses

if TYPE_CHECKING:
    from pandas import DataFrame

EXAMPLES = 3
"""How many example questions a command prints under each heading."""
_SHOWN = 10
_SHOWN_CHARACTERS = 160
_SCORES = {"exact_match": "Exact match", "f1": "F1"}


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
    _contexts: tuple[str, ...]
    _diagnosed: bool
    _index: Any = field(default=None, compare=False)

    def to_pandas(self) -> "DataFrame":
        """A row for each question. Questions from a DataFrame keep its index."""
        frame = tables.frame(self._columns())
        return frame if self._index is None else frame.set_axis(self._index)

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .jsonl or .parquet, and any skipped records beside it."""
        save_with_skipped(self._columns(), self.skipped, Path(path))

    def to_dict(self) -> dict[str, Any]:
        """The scores, as `visbert evaluate --json` prints them."""

        def flat(scores: Any, names: Iterable[str]) -> dict[str, Any]:
            found = {name: getattr(scores, name, None) for name in names}
            intervals = {f"{name}_interval": e and [e.low, e.high] for name, e in found.items()}
            return {name: e and e.mean for name, e in found.items()} | intervals

        summary = self.summary
        count = summary.questions if summary else 0
        data = {
            "count": count,
            **flat(summary, _SCORES),
            "resampled": summary and summary.resampled,
            "skipped": len(self.skipped) + len(self.rows) - count,
        }
        if other := summary and summary.against:
            names = [*_SCORES, *(f"{name}_difference" for name in _SCORES)]
            changes = {"fixed": other.fixed, "broken": other.broken}
            data["against"] = {"model": self.against, **flat(other, names), **changes}
        return data

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        summary = self.summary
        if summary is None:
            count = f"Questions    {len(self.rows)} ({len(self.skipped)} skipped)"
            return f"{count}\nNone has a known answer, so there are no scores."
        unknown = len(self.rows) - summary.questions
        also = f", {unknown} more without a known answer" if unknown else ""
        lines = [f"Questions    {summary.questions} ({len(self.skipped)} skipped{also})"]
        lines += _lines(summary)
        if other := summary.against:
            lines += ["", f"Against {self.against}", *_lines(other)]
            lines += ["", f"The difference, {self.model} less {self.against}"]
            lines += [*_lines(other, "_difference")]
        lines += [f"The intervals resample {summary.resampled}.", *self._misses()]
        for change in ("fixed", "broken") if other else ():
            rows = [row for row in self.rows if row.change == change]
            lines += ["", f"{change.capitalize():<13}{len(rows)}", *examples(rows)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        against = f" against {self.against}" if self.against else ""
        return f"Evaluation of {self.model}{against}\n{self}"

    def _repr_html_(self) -> str:
        return "".join(self._html())

    def _html(self) -> Iterator[str]:
        summary = self.summary
        if summary:
            other = summary.against
            scores = [[self.model, *_estimates(summary)]]
            if other:
                scores += [[self.against or "", *_estimates(other)]]
                scores += [["Difference", *_estimates(other, "_difference")]]
            changes = f", {other.fixed} fixed and {other.broken} broken" if other else ""
            about = f"{summary.questions:,} scored{changes}. The 95% intervals resample"
            yield notebook_table(f"{about} {summary.resampled}.", ["", *_SCORES.values()], scores)
        title, rows = self._notable_rows()
        names = ["id", "question", "answers", "prediction"]
        names += ["against_prediction", "change"] * bool(self.against)
        names += ["f1", "confidence", *["diagnosis"] * self._diagnosed]
        shown = [[_text(getattr(row, name)) for name in names] for row in rows[:_SHOWN]]
        yield notebook_table(f"{title} to_pandas() has all {len(self.rows):,} rows.", names, shown)
        if self.skipped:
            listed = [[item.where, item.reason] for item in self.skipped[:_SHOWN]]
            yield notebook_table(f"{len(self.skipped):,} skipped.", ["where", "reason"], listed)

    def _notable_rows(self) -> tuple[str, list[Result]]:
        """Return a caption and the rows to show: the changed ones, or else the misses, or all."""
        if changed := [row for row in self.rows if row.change]:
            return "What changed, the broken first.", sorted(changed, key=lambda r: r.change or "")
        if missed := [row for row in self.rows if row.exact_match == 0]:
            return "The worst misses.", sorted(missed, key=_worst_first)
        return "The first questions.", list(self.rows)

    def _misses(self) -> list[str]:
        """Count the misses by kind. Without a second model, also list the worst of them."""
        missed = sorted((row for row in self.rows if row.exact_match == 0), key=_worst_first)
        kinds = Counter(misses.NAMES.get(row.diagnosis or "", "of no clear kind") for row in missed)
        lines = ["", f"Misses       {len(missed)}"]
        lines += [f"  {count:>4}  {kind}" for kind, count in kinds.most_common()]
        if missed and not self.against:
            lines += ["", "The worst misses", *examples(missed)]
        return lines

    def _columns(self) -> tables.Columns:
        return tables.columns(self.rows, self._contexts, diagnosed=self._diagnosed)


def _worst_first(row: Result) -> tuple[float, float]:
    return row.f1 or 0, -row.confidence


def examples(rows: Sequence[Result]) -> Iterator[str]:
    """Format the first few rows for a terminal: each question with its answers."""
    for row in rows[:EXAMPLES]:
        said = [("Said", row.prediction), ("True", row.answers[0] if row.answers else "")]
        if row.against_prediction is not None:
            said.insert(1, ("The other said", row.against_prediction))
        yield f"  {printable(row.question)} (id {printable(row.id)})"
        yield "    " + " ".join(
            f"{who}: “{printable(text)}”." if text else f"{who}: no answer." for who, text in said
        )


def printable(text: str) -> str:
    """Put the text on one line, and remove control characters that a terminal would obey."""
    return _text(" ".join("".join(c if c.isprintable() else " " for c in text).split()))


def save_with_skipped(table: tables.Columns, skipped: Sequence[Skipped], path: Path) -> None:
    tables.save(table, path)
    if skipped:
        # A reason may quote a lone surrogate from the file, which UTF-8 cannot encode.
        listed = {
            key: [getattr(s, key).encode(errors="replace").decode() for s in skipped]
            for key in ("where", "reason")
        }
        tables.save(listed, skipped_beside(path))
    else:
        skipped_beside(path).unlink(missing_ok=True)  # it would belong to an earlier table


def skipped_beside(table: Path) -> Path:
    return table.with_suffix(f".skipped{table.suffix}")


def _estimates(scores: Any, kind: str = "", interval: str = "") -> list[str]:
    form = "+.1f" if kind else ".1f"
    found: list[Percent] = [getattr(scores, name + kind) for name in _SCORES]
    with localcontext(rounding=ROUND_HALF_UP):  # as the page rounds
        rounded = [[format(Decimal(score), form) for score in estimate] for estimate in found]
    return [f"{mean} ({interval}{low} to {high})" for mean, low, high in rounded]


def _lines(scores: Any, kind: str = "") -> list[str]:
    texts = _estimates(scores, kind, "95% interval ")
    return [f"{title:<12} {text}" for title, text in zip(_SCORES.values(), texts, strict=True)]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    text = " | ".join(value) if isinstance(value, tuple) else str(value or "")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
