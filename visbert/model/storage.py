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

from huggingface_hub import constants, try_to_load_from_cache

from visbert.core.errors import ModelError
from visbert.model.cards import CARD
from visbert.model.checkpoints import Checkpoint

MAX_VISITORS_BYTES = 6_000_000_000

_VISITORS = "visitors"
_FIRST_FILES = ("config.json", "adapter_config.json", CARD)
"""A download is of no use without one of these."""
_LOCK = threading.Lock()
_downloading: list[tuple[Path, int]] = []
_temporary: list[tempfile.TemporaryDirectory[str]] = []


def snapshots(checkpoint: Checkpoint, commit: str | None) -> Iterator[Path]:
    """The folders with this commit's files. Without a commit, the last known `main` is used."""
    own_caches = [_own_cache(home, checkpoint) for home in _homes()]
    for cache in (Path(constants.HF_HUB_CACHE), *own_caches):
        with suppress(OSError, ValueError):  # it cannot be read, or the Hub allows no such name
            if snapshot := _snapshot(cache, checkpoint.source, commit):
                if cache.parent.name == _VISITORS:
                    os.utime(cache)  # marks it as recently used, for eviction
                yield snapshot


def _snapshot(cache: Path, source: str, commit: str | None) -> Path | None:
    for name in _FIRST_FILES:
        found = try_to_load_from_cache(source, name, cache, commit)
        if isinstance(found, str):
            return Path(found).parent
    return None


def remember_as_main(snapshot: Path) -> None:
    """Record a snapshot as `main`, which huggingface_hub omits for a download by its commit."""
    with suppress(OSError):  # on failure, only offline use is lost
        refs = snapshot.parents[1] / "refs"
        refs.mkdir(exist_ok=True)
        (refs / "main").write_text(snapshot.name)


@contextmanager
def receiving(checkpoint: Checkpoint, size: int) -> Iterator[Path]:
    """The cache folder to download to. A visitor's model gets room there for `size` bytes."""
    usual = Path(constants.HF_HUB_CACHE)
    name = _name(checkpoint)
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
    """Delete the visitors' models that are longest unused, until `size` bytes fit in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    coming = dict([*_downloading, (folder, size)])
    if sum(coming.values()) > MAX_VISITORS_BYTES:
        raise ModelError("Too many models are being downloaded here. Try again in a few minutes.")

    oldest_first = sorted(folder.parent.iterdir(), key=lambda path: path.stat().st_mtime)
    sizes = {path: _size(path) for path in oldest_first}
    total = sum(max(sizes[path], coming.get(path, 0)) for path in oldest_first)
    busy = {path for path, _ in _downloading}
    for path in oldest_first:  # `folder` comes last: its older commits may be deleted too
        if total > MAX_VISITORS_BYTES and path not in busy:
            shutil.rmtree(path, ignore_errors=True)
            total -= sizes[path]


def _size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a download renames its file at the end
            if path.is_file():
                size += path.lstat().st_size
    return size


def _name(checkpoint: Checkpoint) -> str:
    return f"models--{checkpoint.source.replace('/', '--')}"


def _own_cache(home: Path, checkpoint: Checkpoint) -> Path:
    # A cache shares files between models, so each visitor's model gets its own, safe to delete.
    return home / _VISITORS / _name(checkpoint) if checkpoint.untrusted else home / "hub"


def _homes() -> list[Path]:
    """The places for our own caches, in the order of preference."""
    own = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "visbert-models"
    temporary = [Path(folder.name) for folder in _temporary]
    return [Path(constants.HF_ASSETS_CACHE) / "visbert", own, *temporary]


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
