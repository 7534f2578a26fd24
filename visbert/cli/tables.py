"""Shared by the commands that write a results table: checking `--out` first, and resuming a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from visbert.cli import shell
from visbert.core.errors import InputError
from visbert.export import saving, tables
from visbert.studies.evaluation_report import Evaluation, skipped_beside
from visbert.studies.journal import Journal
from visbert.studies.stress_report import Stressed

_Found = TypeVar("_Found", Evaluation, Stressed)


def run_resuming(file: Path, out: Path | None, run: Callable[[Journal | None], _Found]) -> _Found:
    """Run the questions of `file`, and write their table to `out` if that is given."""
    if out is None:
        return run(None)
    with _journal(out, file) as journal:
        try:
            found = run(journal)
        except KeyboardInterrupt:
            shell.say("Stopped. The same command goes on from here.")
            raise
        found.save(out)
        journal.path.unlink(missing_ok=True)
    also = f", and the skipped records to {skipped_beside(out)}" if found.skipped else ""
    shell.say(f"Wrote the table to {out}{also}.")
    return found


@contextmanager
def _journal(out: Path, file: Path) -> Iterator[Journal]:
    """Lock `out` and open its journal. A path that cannot be written fails now, not at the end."""
    saving.file_kind(out, tables.KINDS)
    lock = FileLock(out.with_name(f"{out.name}.running"), blocking=False)
    try:
        if any(path.exists() and path.samefile(file) for path in (out, skipped_beside(out))):
            raise InputError(f"The table would replace {file}. Give --out another name.")
        out.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise InputError(f"Another run is writing {out}. Wait, or change --out.") from error
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Choose another path.") from error
    try:
        yield Journal(out.with_name(f"{out.name}.partial"))
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
