"""The result of a stress test, for the shell, a file or a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from visbert.core.results import Percent, Result
from visbert.core.sample import Sample
from visbert.datasets import writing
from visbert.datasets.records import Skipped
from visbert.export import tables
from visbert.lab.edits import Edit
from visbert.lab.perturbations import Kind
from visbert.studies import estimates, selection, summary, table_files
from visbert.studies.evaluation_report import EXAMPLES, printable, said

if TYPE_CHECKING:
    from pandas import DataFrame

ORIGINAL_ID = "original_id"
"""The column of a stress table that names the question which a row is an edited copy of."""
ORIGINAL_PASSAGE = "original_passage"
"""The column that has the `passage_id` of the context before the edit."""
_MOST_CHANGES_SHOWN = 6
_INDENT = " " * 13


class Case(NamedTuple):
    """One question, before and after one edit."""

    kind: Kind
    original: Sample
    edited: Sample
    before: Result
    after: Result
    article: int


class _Paired(NamedTuple):
    """Two models' losses, on the questions that both had right before the edit."""

    both_right: int
    lost_here: int
    lost_there: int
    difference: Percent | None


class _Losses(NamedTuple):
    """What one kind of edit cost."""

    edited: int
    right: int
    lost: list[Case]
    silenced: int
    """How many of the lost answers became "no answer"."""
    share: Percent | None
    paired: _Paired | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Stressed:
    """How many right answers each kind of edit cost. Lost is wrong by the page's verdict."""

    model: str
    against: str | None
    kinds: tuple[Kind, ...]
    skipped: tuple[Skipped, ...]
    sampled_from: int | None
    abstaining_off: bool
    """This and `sampled_from` are as in an Evaluation."""
    _cases: tuple[Case, ...]
    _count: int
    _resampled: str

    def to_pandas(self) -> "DataFrame":
        """A row for each edited question."""
        return tables.frame(self._columns())

    def save(self, path: str | Path) -> None:
        """Write the table as .csv, .jsonl or .parquet. It is a file of questions with answers."""
        table_files.save(self._columns(), self.skipped, Path(path))

    def to_dict(self) -> dict[str, Any]:
        """The shares, in percent, as `visbert stress --json` prints them."""
        return {
            "model": self.model,
            "against": self.against,
            "count": self._count,
            "skipped": len(self.skipped),
            "sampled_from": self.sampled_from,
            "abstaining_off": self.abstaining_off,
            "resampled": self._resampled,
            "kinds": {kind: _to_dict(losses) for kind, losses in self._by_kind.items()},
        }

    def __len__(self) -> int:
        return len(self._cases)

    def __repr__(self) -> str:
        lines = [f"Right answers that {self.model} loses, on {self._count} questions"]
        for kind, losses in self._by_kind.items():
            lines += ["", *self._lines(kind, losses)]
        lines += [
            "",
            "Lost means wrong after the edit; a few words more or fewer are no loss.",
            f"The 95% intervals resample {self._resampled}.",
            *selection.notes(self.sampled_from, abstaining_off=self.abstaining_off),
        ]
        return "\n".join(lines)

    @cached_property
    def _by_kind(self) -> dict[Kind, _Losses]:
        return {kind: self._losses(kind) for kind in self.kinds}

    def _losses(self, kind: Kind) -> _Losses:
        cases = [case for case in self._cases if case.kind == kind]
        right = [case for case in cases if case.before.verdict == "right"]
        lost = list(filter(_is_lost, right))
        return _Losses(
            edited=len(cases),
            right=len(right),
            lost=lost,
            silenced=sum(not case.after.prediction for case in lost),
            share=summary.mean(list(map(_is_lost, right)), _articles(right)) if right else None,
            paired=_paired(right) if self.against else None,
        )

    def _lines(self, kind: Kind, losses: _Losses) -> Iterator[str]:
        if losses.share:
            share = "{:.0f}% ({:.0f} to {:.0f})".format(*losses.share)
            yield f"{kind:<12} {len(losses.lost)} of {losses.right} lost: {share}"
        else:
            yield f"{kind:<12} No right answer to lose"
        if losses.silenced:
            fooled = len(losses.lost) - losses.silenced
            yield f"{_INDENT}Silenced into “no answer”: {losses.silenced}. Fooled: {fooled}."
        if unedited := self._count - losses.edited:
            yield f"{_INDENT}This edit does not apply to {unedited} of the questions."
        if (paired := losses.paired) and paired.difference:
            gap = "{:+.0f} points ({:+.0f} to {:+.0f})".format(*paired.difference)
            yield (
                f"{_INDENT}Of the {paired.both_right} that both had right, {self.model} loses "
                f"{paired.lost_here} and {self.against} {paired.lost_there}."
            )
            yield f"{_INDENT}The difference is {gap}."
        for case in losses.lost[:EXAMPLES]:
            yield f"  {printable(case.after.question)} (id {printable(case.after.id)})"
            yield f"    {_edit(case)}"
            before = said(case.before.prediction)
            yield f"    Said {before}, and then {said(case.after.prediction)}."

    def _columns(self) -> tables.Columns:
        more: tables.Columns = {
            "kind": [case.kind for case in self._cases],
            ORIGINAL_ID: [case.before.id for case in self._cases],
            ORIGINAL_PASSAGE: [estimates.passage_id(case.original.context) for case in self._cases],
        }
        names = ["prediction", "verdict", "exact_match"]
        if self.against:
            names += ["against_verdict", "against_exact_match"]
        for name in names:
            more[f"original_{name}"] = [getattr(case.before, name) for case in self._cases]
        edited = [case.edited for case in self._cases]
        return tables.columns(
            [case.after for case in self._cases],
            [sample.context for sample in edited],
            diagnosed=False,
            more=more | writing.places(edited),
        )


def _is_lost(case: Case) -> bool:
    return case.after.verdict == "wrong"


def _articles(cases: list[Case]) -> list[int]:
    return [case.article for case in cases]


def _paired(right: list[Case]) -> _Paired:
    both = [case for case in right if case.before.against_verdict == "right"]
    ours = list(map(_is_lost, both))
    theirs = [case.after.against_verdict == "wrong" for case in both]
    gap = summary.difference(ours, theirs, _articles(both)) if both else None
    return _Paired(len(both), sum(ours), sum(theirs), gap)


def _to_dict(losses: _Losses) -> dict[str, Any]:
    data = {
        "edited": losses.edited,
        "right": losses.right,
        "lost": len(losses.lost),
        "silenced": losses.silenced,
        **summary.json_keys("lost_share", losses.share),
        "examples": list(map(_example, losses.lost[:EXAMPLES])),
    }
    if paired := losses.paired:
        data["against"] = paired._asdict() | summary.json_keys("difference", paired.difference)
    return data


def _example(case: Case) -> dict[str, str]:
    return {
        "id": case.after.id,
        "question": case.after.question,
        "edit": _edit(case),
        "prediction": case.after.prediction,
        "original_prediction": case.before.prediction,
    }


def _edit(case: Case) -> str:
    """One line on what the edit did to the question and to the context."""
    changes = [
        *_changes(case.original.question, case.edited.question),
        *_changes(case.original.context, case.edited.context),
    ]
    distinct = list(dict.fromkeys(changes))
    text = ", ".join(distinct[:_MOST_CHANGES_SHOWN])
    if len(distinct) > _MOST_CHANGES_SHOWN:
        text += f", and {len(distinct) - _MOST_CHANGES_SHOWN} more"
    return f"The edit: {text}"


def _changes(before: str, after: str) -> list[str]:
    edit = Edit(before, after)
    removed = [said(span.cut(before)) for span in edit.removed]
    added = [said(span.cut(after)) for span in edit.added]
    if len(removed) == len(added):
        return [f"{old} → {new}" for old, new in zip(removed, added, strict=True)]
    return [f"added {text}" for text in added] + [f"removed {text}" for text in removed]
