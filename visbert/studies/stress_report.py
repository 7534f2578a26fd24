"""The result of a stress test, for the shell, a file or a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from visbert.core.results import Result
from visbert.datasets.records import Skipped
from visbert.export import tables
from visbert.lab.perturbations import Kind
from visbert.studies import estimates, summary
from visbert.studies.evaluation_report import EXAMPLES, printable, save_with_skipped

if TYPE_CHECKING:
    from pandas import DataFrame


class Case(NamedTuple):
    """One question, before and after one edit."""

    kind: Kind
    before: Result
    after: Result
    context: str
    """The context after the edit."""
    article: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Stressed:
    """How many right answers each kind of edit cost. Right means an exact match."""

    model: str
    against: str | None
    kinds: tuple[Kind, ...]
    skipped: tuple[Skipped, ...]
    _cases: tuple[Case, ...]
    _count: int
    _resampled: str

    def to_pandas(self) -> "DataFrame":
        """A row for each edited question."""
        return tables.frame(self._columns())

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .jsonl or .parquet. It is a file of questions with answers."""
        save_with_skipped(self._columns(), self.skipped, Path(path))

    def to_dict(self) -> dict[str, Any]:
        """The shares, in percent, as `visbert stress --json` prints them."""
        return {
            "model": self.model,
            "against": self.against,
            "count": self._count,
            "skipped": len(self.skipped),
            "resampled": self._resampled,
            "kinds": self._by_kind,
        }

    def __len__(self) -> int:
        return len(self._cases)

    def __repr__(self) -> str:
        lines = [f"Right answers that {self.model} loses, on {self._count} questions"]
        for kind, found in self._by_kind.items():
            lines += ["", *self._lines(kind, found)]
        about = f"Right means an exact match. The 95% intervals resample {self._resampled}."
        return "\n".join([*lines, "", about])

    @cached_property
    def _by_kind(self) -> dict[Kind, dict[str, Any]]:
        return {kind: self._scores(kind) for kind in self.kinds}

    def _scores(self, kind: Kind) -> dict[str, Any]:
        cases = [case for case in self._cases if case.kind == kind]
        right = [case for case in cases if case.before.exact_match]
        lost = [case for case in right if not case.after.exact_match]
        found = {"edited": len(cases), "right": len(right), "lost": len(lost)}
        scores: dict[str, Any] = found | _percent("lost_share", _lost(right))
        scores["examples"] = [
            {name: getattr(case.after, name) for name in ("id", "question", "prediction")}
            | {"original_prediction": case.before.prediction}
            for case in lost[:EXAMPLES]
        ]
        if self.against:
            scores["against"] = _paired([case for case in right if case.before.against_exact_match])
        return scores

    def _lines(self, kind: Kind, found: dict[str, Any]) -> Iterator[str]:
        share = f"{found['lost']} of {found['right']} lost{_ranged(found, 'lost_share', ': ')}"
        yield f"{kind:<12} {share if found['right'] else 'No right answer to lose'}"
        if unedited := self._count - found["edited"]:
            yield f"{'':<12} This edit does not apply to {unedited} of the questions."
        if (other := found.get("against")) and other["both_right"]:
            ours, theirs = other["lost_here"], other["lost_there"]
            yield (
                f"{'':<12} Of the {other['both_right']} that both had right, {self.model} loses "
                f"{ours} and {self.against} {theirs}."
            )
            yield f"{'':<12} The difference is {_ranged(other, 'difference')}."
        for example in found["examples"]:
            text = {name: printable(value) for name, value in example.items()}
            yield f"  {text['question']} (id {text['id']})"
            yield f"    Said “{text['original_prediction']}”, and then “{text['prediction']}”."

    def _columns(self) -> tables.Columns:
        rows = [case.after for case in self._cases]
        names = ["prediction", "exact_match", *["against_exact_match"] * bool(self.against)]
        originals = {
            f"original_{name}": [getattr(case.before, name) for case in self._cases]
            for name in ("id", *names)
        }
        ours = {"kind": [case.kind for case in self._cases]} | originals
        return tables.columns(rows, [c.context for c in self._cases], diagnosed=False, more=ours)


def _lost(cases: list[Case]) -> estimates.Estimate | None:
    lost = [not case.after.exact_match for case in cases]
    return estimates.mean(lost, [case.article for case in cases]) if cases else None


def _paired(cases: list[Case]) -> dict[str, Any]:
    """Compare the two models' losses on the questions that both had right before the edit."""
    ours = [not case.after.exact_match for case in cases]
    theirs = [not case.after.against_exact_match for case in cases]
    gap = estimates.difference(ours, theirs, [case.article for case in cases]) if cases else None
    counts = {"both_right": len(cases), "lost_here": sum(ours), "lost_there": sum(theirs)}
    return counts | _percent("difference", gap)


def _percent(name: str, estimate: estimates.Estimate | None) -> dict[str, Any]:
    if estimate is None:
        return {name: None, f"{name}_interval": None}
    mean, low, high = summary.percent(estimate)
    return {name: mean, f"{name}_interval": [low, high]}


def _ranged(scores: dict[str, Any], name: str, lead: str = "") -> str:
    if scores[name] is None:
        return ""
    form, unit = ("+.0f", " points") if name == "difference" else (".0f", "%")
    low, high = scores[f"{name}_interval"]
    return f"{lead}{scores[name]:{form}}{unit} ({low:{form}} to {high:{form}})"
