"""Where downloaded models are stored.

Models that the owner names go into the Hugging Face cache. Those that web visitors name go into a
separate folder with a size limit; nothing outside that folder is ever deleted.
"""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huggingface_hub import constants

from visbert.core.errors import ModelError
from visbert.model.checkpoints import Checkpoint

MAX_VISITORS_BYTES = 6_000_000_000

_LOCK = threading.Lock()
_downloading: list[tuple[Path, int]] = []
_temporary: list[tempfile.TemporaryDirectory[str]] = []


def snapshots(checkpoint: Checkpoint, commit: str | None) -> Iterator[Path]:
    """The folders with this commit's files. Without a commit, the last known `main` is used."""
    own = (_own_cache(home, checkpoint) for home in _homes())
    for folder in (Path(constants.HF_HUB_CACHE), *own):
        with suppress(OSError):
            stored = folder / _name(checkpoint)
            snapshot = stored / "snapshots" / (commit or (stored / "refs/main").read_text().strip())
            if snapshot.is_dir():
                if folder.parent.name == "visitors":
                    os.utime(folder)  # marks it as recently used, for eviction
                yield snapshot


def remember_as_main(snapshot: Path) -> None:
    with suppress(OSError):  # on failure, only offline use is lost
        refs = snapshot.parents[1] / "refs"
        refs.mkdir(exist_ok=True)
        (refs / "main").write_text(snapshot.name)


@contextmanager
def receiving(checkpoint: Checkpoint, size: int) -> Iterator[Path]:
    """The cache folder to download to. A visitor's model gets room there for `size` bytes."""
    usual, name = Path(constants.HF_HUB_CACHE), _name(checkpoint)
    # A Space's preloading can leave the usual cache read-only.
    if not checkpoint.untrusted and _writable(usual / ".locks" / name, usual / name / "blobs"):
        yield usual
        return
    home = next(filter(_writable, _homes()), None) or _scratch()
    if not _writable(Path(constants.HF_XET_CACHE)):
        os.environ["HF_XET_CACHE"] = str(home / "xet")
    folder = _own_cache(home, checkpoint)
    if not checkpoint.untrusted:
        yield folder
        return
    with _LOCK:
        _make_room(folder, size)
        _downloading.append((folder, size))
    try:
        yield folder
    finally:
        with _LOCK:
            _downloading.remove((folder, size))


def _make_room(folder: Path, size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    coming = dict([*_downloading, (folder, size)])
    if sum(coming.values()) > MAX_VISITORS_BYTES:
        raise ModelError("Too many models are being downloaded here. Try again in a few minutes.")
    stored = sorted(folder.parent.iterdir(), key=lambda path: path.stat().st_mtime)
    sizes = {path: _size(path) for path in stored}
    excess = sum(max(sizes[path], coming.get(path, 0)) for path in stored) - MAX_VISITORS_BYTES
    busy = {path for path, _ in _downloading}
    for path in stored:  # `folder` comes last: its older commits may be deleted too
        if excess > 0 and path not in busy:
            shutil.rmtree(path, ignore_errors=True)
            excess -= sizes[path]


def _size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a download renames its file at the end
            size += path.lstat().st_size if path.is_file() else 0
    return size


def _name(checkpoint: Checkpoint) -> str:
    return f"models--{checkpoint.source.replace('/', '--')}"


def _own_cache(home: Path, checkpoint: Checkpoint) -> Path:
    # A cache shares files between models, so each visitor's model gets its own, safe to delete.
    return home / "visitors" / _name(checkpoint) if checkpoint.untrusted else home / "hub"


def _homes() -> list[Path]:
    own = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "visbert-models"
    return [Path(constants.HF_ASSETS_CACHE) / "visbert", own, *(Path(t.name) for t in _temporary)]


def _scratch() -> Path:
    """A temporary folder for when no other is writable. It lasts as long as the process."""
    _temporary.append(tempfile.TemporaryDirectory(prefix="visbert-"))
    return Path(_temporary[-1].name)


def _writable(*folders: Path) -> bool:
    try:
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
