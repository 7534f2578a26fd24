"""Shared by the commands that write a results table: checking `--out` first, and resuming a run."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from visbert.cli import outputs, shell
from visbert.core.errors import InputError
from visbert.datasets import Dataset
from visbert.export import saving, tables
from visbert.studies import table_files
from visbert.studies.evaluation_report import Evaluation
from visbert.studies.journal import Journal, is_journal
from visbert.studies.stress_report import Stressed

_Found = TypeVar("_Found", Evaluation, Stressed)


def run_resuming(args: Namespace, run: Callable[[Dataset, Journal | None], _Found]) -> _Found:
    """Run the questions of `args.file`, and write their table to `args.out` if that is given."""
    out: Path | None = args.out
    if out is None:
        return run(shell.read_reporting(args.file), None)

    saving.file_kind(out, tables.KINDS)
    partial = out.with_name(f"{out.name}.partial")
    skipped = table_files.skipped_beside(out)
    with outputs.guard_file(args, out, beside=[skipped, partial]):
        _refuse_to_replace(partial)
        dataset = shell.read_reporting(args.file)
        if dataset.skipped:
            table_files.refuse_to_replace_list(out)
        try:
            found = run(dataset, Journal(partial))
        except KeyboardInterrupt:
            shell.say("Stopped. The same command goes on from here.")
            raise
        found.save(out)
        partial.unlink(missing_ok=True)
    also = f", and the skipped records to {skipped}" if found.skipped else ""
    shell.say(f"Wrote the table to {out}{also}.")
    return found


def _refuse_to_replace(partial: Path) -> None:
    if partial.exists() and not (partial.is_file() and is_journal(partial)):
        raise InputError(
            f"The unfinished rows would replace {partial}, which VisBERT did not write. "
            "Move it, or give the table another name."
        )
