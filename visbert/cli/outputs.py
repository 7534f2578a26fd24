"""The guard that every command puts around its output, before any work.

An output is never one of the command's inputs, lies where it can be written, and is written by one
run at a time.
"""

import hashlib
import os
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from visbert.core.errors import InputError

LOCK_PATTERN = ".visbert-*.lock"

_INPUT_ARGUMENTS = ("file", "files", "validate", "keep", "start", "model", "against", "tokenizer")
_MODEL_FILES = ("*config.json", "*token*.json", "vocab*", "*.index.json", "held-out.jsonl")
_PROBE = bytes(4096)


@contextmanager
def guard_file(args: Namespace, out: Path | None, beside: Iterable[Path] = ()) -> Iterator[None]:
    """Guard the file `out`, and the files that are written `beside` it. None guards nothing.

    The inputs are the files and model folders that `args` names.
    """
    if out is None:
        yield
        return
    with _write_errors(out):
        if out.is_dir():
            raise InputError(f"{out} is a folder. Name a file.")
        _refuse_inputs(args, [out, *beside])
    with _reserved(out, out.parent, out.name):
        yield


@contextmanager
def guard_folder(args: Namespace, out: Path | None, names: Iterable[str] = ()) -> Iterator[None]:
    """Guard the folder `out`, in which the files `names` are written. None guards nothing."""
    if out is None:
        yield
        return
    with _write_errors(out):
        if out.exists() and not out.is_dir():
            raise InputError(f"{out} is a file. Name a folder.")
        _refuse_inputs(args, [out, *(out / name for name in names)])
    with _reserved(out, out, "."):
        yield


def _inputs(args: Namespace) -> Iterator[Path]:
    """The existing paths that the arguments name, and the files that make a model of a folder."""
    for argument in _INPUT_ARGUMENTS:
        given = getattr(args, argument, None) or []
        for name in given if isinstance(given, list) else [given]:
            # Unlike pathlib's, these functions raise nothing for a name that is no path.
            name = os.path.expanduser(name)  # noqa: PTH111
            if not os.path.exists(name):  # noqa: PTH110
                continue
            yield Path(name)
            for pattern in _MODEL_FILES:
                yield from filter(Path.exists, Path(name).glob(pattern))


def _refuse_inputs(args: Namespace, written: list[Path]) -> None:
    existing = [path for path in written if path.exists()]
    for source in _inputs(args):
        if any(path.samefile(source) for path in existing):
            raise InputError(
                f"The output would replace {source}, which this command reads. "
                "Give the output another name."
            )
    for path in existing:
        if not os.access(path, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another path.")


@contextmanager
def _reserved(out: Path, folder: Path, name: str) -> Iterator[None]:
    """Hold the lock of `name` in `folder`. Folders that were made for nothing are removed again."""
    digest = hashlib.sha256(os.fsencode(name)).hexdigest()[:12]
    lock = FileLock(folder / LOCK_PATTERN.replace("*", digest), blocking=False)
    with _write_errors(out):
        new_folders = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        with _write_errors(out):
            folder.mkdir(parents=True, exist_ok=True)
            _probe(folder)
            lock.acquire()
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            lock.release()
        for path in new_folders:
            with suppress(OSError):  # it holds the output
                path.rmdir()


def _probe(folder: Path) -> None:
    """Write a few bytes: a full disk still takes an empty file."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(_PROBE)
        file.flush()


@contextmanager
def _write_errors(out: Path) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise InputError(f"Another run is writing {out}. Wait, or choose another path.") from error
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Choose another path.") from error
