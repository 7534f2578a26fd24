"""Getting a checkpoint's files onto this machine."""

import errno
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import HfApi, hf_hub_url
from huggingface_hub.errors import (
    GatedRepoError,
    HfHubHTTPError,
    LocalEntryNotFoundError,
    OfflineModeIsEnabled,
    RepositoryNotFoundError,
)
from huggingface_hub.hf_api import RepoSibling

from visbert.core.errors import InputError, ModelError
from visbert.core.progress import Progress, silent
from visbert.model import cards, checkpoints, hub_timeouts, storage, turns
from visbert.model.checkpoints import Checkpoint
from visbert.model.hub_timeouts import Result

MAX_UNTRUSTED_BYTES = 1_500_000_000

_SAFE = "model.safetensors"
_ADAPTER = "adapter_model.safetensors"
_SETTINGS = ("*.json", "*.txt", "*.model", cards.CARD, _ADAPTER)
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_VOCABULARIES = ("vocab.txt", "tokenizer.json", "merges.txt", "*.model")
_CONFIGS = ("config.json", "adapter_config.json")
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS)
_ADVICE_BY_STATUS = {
    401: "Run `hf auth login` with a valid token.",
    403: "This account or network may not fetch it. Choose another model.",
    429: "It has had too many requests from here. Wait a few minutes.",
}


class _Listing(NamedTuple):
    commit: str
    sizes: dict[str, int]
    """The top-level files' sizes, by name. They are all 0 unless the checkpoint is untrusted."""

    def names(self, *patterns: str) -> list[str]:
        return _matching(self.sizes, *patterns)


def settle(checkpoint: Checkpoint) -> tuple[Checkpoint, Path]:
    """The checkpoint with its commit, adapter and card known, and the folder of its settings."""
    if checkpoint.is_folder:
        return checkpoint, Path(checkpoint.source)
    folder = _settings(checkpoint)
    if checkpoint.commit:  # a pinned checkpoint already has its card's fields
        return checkpoint, folder
    card = cards.read(folder, called=checkpoint.source)
    if not (folder / "adapter_config.json").exists():
        settled = replace(
            checkpoint,
            commit=folder.name,
            abstains=checkpoint.abstains if checkpoint.adapter else card.abstains,
            languages=checkpoint.languages or card.languages,
            licence=checkpoint.licence or card.licence,
        )
        return settled, folder
    if checkpoint.adapter or not (folder / _ADAPTER).exists():
        raise ModelError(f"{checkpoint.source} is not a usable adapter. Merge it into its base.")
    base = checkpoints.on_hub(checkpoints.base_of(folder), untrusted=checkpoint.untrusted)
    adapted = checkpoints.adapted(base, checkpoint.name, folder)
    return settle(replace(adapted, tokenizer=checkpoint.tokenizer))


def weights(checkpoint: Checkpoint, progress: Progress = silent) -> Path:
    """The folder that holds a settled checkpoint's weights, beside its settings."""
    if checkpoint.is_folder:
        return Path(checkpoint.source)
    stored = _stored(checkpoint)
    if complete := [folder for folder in stored if (folder / _SAFE).exists()]:
        return complete[0]
    progress("Downloading the model", None)
    try:
        listing = _list(checkpoint)
    except ModelError:
        usable = [folder for folder in stored if _matching(_files(folder), *_WEIGHTS)]
        if checkpoint.untrusted or not usable:
            raise
        return usable[0]
    allowed = (_SAFE,) if checkpoint.untrusted else _WEIGHTS
    for pattern in allowed:
        if names := listing.names(pattern):
            return _fetch(checkpoint, listing, [*listing.names(*_SETTINGS), *names], progress)
    raise ModelError(f"{checkpoint.source} has no PyTorch weights. Choose a model that has them.")


@cache
def card_folder(name: str) -> Path | None:
    """Where the card of a loaded model is, by the name that it was loaded from."""
    if Path(name).is_dir():
        return Path(name)
    with suppress(ModelError):
        checkpoint = checkpoints.on_hub(name)
        for folder in storage.snapshots(checkpoint, checkpoint.commit):
            if (folder / cards.CARD).exists():
                return folder
        listing = _list(checkpoint)
        if names := listing.names(cards.CARD):
            return _fetch(checkpoint, listing, names, silent)
    return None


def _settings(checkpoint: Checkpoint) -> Path:
    """The folder with a checkpoint's config, tokenizer and card, which are fetched if need be."""
    # A commit never changes, so what is on disk needs no network.
    stored = _stored(checkpoint)
    complete = [folder for folder in stored if (folder / "tokenizer_config.json").exists()]
    if complete and checkpoint.commit:
        return complete[0]
    try:
        listing = _list(checkpoint)
    except ModelError:
        if checkpoint.untrusted or checkpoint.commit or not stored:
            raise
        return stored[0]
    if not listing.names(*_CONFIGS):
        raise ModelError(f"{checkpoint.source} has no config.json. Choose a transformers model.")
    folder = _fetch(checkpoint, listing, listing.names(*_SETTINGS), silent)
    if not checkpoint.commit and not checkpoint.untrusted:
        storage.remember_as_main(folder)
    return folder


def _stored(checkpoint: Checkpoint) -> list[Path]:
    """The folders on disk that hold this checkpoint's config and tokenizer, or its adapter."""

    def enough(names: set[str]) -> bool:
        if "adapter_config.json" in names:
            return _ADAPTER in names
        return "config.json" in names and bool(_matching(names, *_VOCABULARIES))

    snapshots = storage.snapshots(checkpoint, checkpoint.commit)
    return [folder for folder in snapshots if enough(_files(folder))]


def _files(folder: Path) -> set[str]:
    return {path.name for path in folder.glob("*") if path.exists()}


def _matching(names: Iterable[str], *patterns: str) -> list[str]:
    return [name for name in names if any(fnmatch(name, pattern) for pattern in patterns)]


def _api(checkpoint: Checkpoint) -> HfApi:
    return HfApi(token=False if checkpoint.untrusted else None)


def _list(checkpoint: Checkpoint) -> _Listing:
    """List the files. An untrusted model that is gated, too large or pickled is refused here."""
    source = checkpoint.source
    api = _api(checkpoint)
    lookup = partial(api.model_info, source, revision=checkpoint.commit, files_metadata=True)
    info = _call_hub(source, lookup)
    commit = checkpoint.commit or str(info.sha)
    files = [file for file in info.siblings or () if "/" not in file.rfilename]
    if not checkpoint.untrusted:
        return _Listing(commit, {file.rfilename: 0 for file in files})

    if info.gated:
        raise ModelError(f"{source} is gated. Choose a model that is open to all.")
    sizes = {}
    for file in files:
        if _matching([file.rfilename], *_SETTINGS, _SAFE):
            sizes[file.rfilename] = _size(file, checkpoint, commit)
    total = sum(sizes.values())
    if total > MAX_UNTRUSTED_BYTES:
        raise ModelError(
            f"{source} is too large: {total / 1e6:,.0f} MB, and the limit here is "
            f"{MAX_UNTRUSTED_BYTES / 1e6:,.0f} MB. Choose a smaller model."
        )
    if _SAFE not in sizes and _ADAPTER not in sizes:
        raise ModelError(f"{source} has no {_SAFE}. Choose a model that is saved as safetensors.")
    return _Listing(commit, sizes)


def _size(file: RepoSibling, checkpoint: Checkpoint, commit: str) -> int:
    source = checkpoint.source
    size = file.size
    if size is None:  # mirrors list no sizes
        url = hf_hub_url(source, file.rfilename, revision=commit)
        size = _call_hub(source, partial(_api(checkpoint).get_hf_file_metadata, url=url)).size
    if size is None:
        raise ModelError(f"The Hub does not say how large {source} is. Choose another model.")
    return size


def _fetch(checkpoint: Checkpoint, listing: _Listing, names: list[str], progress: Progress) -> Path:
    """Download these files unless they are on disk, and return the folder that holds them all."""
    for folder in storage.snapshots(checkpoint, listing.commit):
        if _files(folder) >= set(names):
            return folder

    def report(done: int, total: int) -> None:
        megabytes = f"{done / 1e6:,.0f} of {total / 1e6:,.0f} MB"
        progress(f"Downloading the model: {megabytes}", min(1, done / total))

    with storage.receiving(checkpoint, sum(listing.sizes[name] for name in names)) as place:
        download = partial(
            _api(checkpoint).hf_hub_download,
            checkpoint.source,
            revision=listing.commit,
            cache_dir=place,
            tqdm_class=hub_timeouts.Counter,
        )
        for name in sorted(names, key=_download_order):
            path = _call_hub(checkpoint.source, partial(download, name), report)
    return Path(str(path)).parent


def _download_order(name: str) -> int:
    """Configs come after the other settings, so that `_stored` never accepts a partial download."""
    if _matching([name], *_WEIGHTS):
        return 2
    return 1 if name in _CONFIGS else 0


def _call_hub(
    source: str, call: Callable[[], Result], report: Callable[[int, int], None] | None = None
) -> Result:
    try:
        return hub_timeouts.run(call, report)
    except (turns.Abandoned, turns.Busy, InputError):
        raise
    except Exception as error:  # the HTTP client, the transfer library and the disk all fail here
        raise ModelError(_failure(source, error)) from error


def _failure(source: str, error: BaseException) -> str:
    """The cause of a failed download and the way out, for the user."""
    failed = f"Could not download {source}"
    if isinstance(error, GatedRepoError):
        return f"{source} is gated. Accept its terms, then run `hf auth login`."
    if isinstance(error, RepositoryNotFoundError):
        return f"The Hub has no model {source} that is open to you. Check the name."
    if isinstance(error, HfHubHTTPError):
        status = error.response.status_code
        advice = _ADVICE_BY_STATUS.get(status, "Try again later.")
        return f"{failed}: the Hub refused (HTTP {status}). {advice}"
    if isinstance(error, TimeoutError) or "Timeout" in type(error).__name__:
        seconds = hub_timeouts.timeout_seconds()
        return f"{failed}: the Hub was silent for {seconds} s or more. Try again later."
    if isinstance(error, LocalEntryNotFoundError) and error.__cause__:
        return _failure(source, error.__cause__)  # this error only wraps the real one
    if isinstance(error, OfflineModeIsEnabled):
        return f"{failed}: HF_HUB_OFFLINE is set. Unset it, or choose a model that is on disk."
    if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
        return f"{failed}: {error.strerror}. Make room, or set HF_HOME to another folder."
    return f"{failed} ({type(error).__name__}). Check the connection and try again."
