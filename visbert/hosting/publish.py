"""Putting a Space's files on the Hub, or into a folder."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import (
    CommitOperationAdd,
    CommitOperationDelete,
    HfApi,
    SpaceHardware,
    SpaceInfo,
    get_token,
)
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.utils import HFValidationError, validate_repo_id  # type: ignore[attr-defined]

from visbert.core.errors import InputError
from visbert.hosting import delivery, hardware
from visbert.hosting.space import ATTRIBUTES, Files, fitted
from visbert.model import hub_timeouts

# These files may be left from an earlier publish, static or not. The owner's other files stay.
_PUBLISHED = re.compile(r"(visbert|cache|site)/.*|app\.py|requirements\.txt|index\.html")
_FAILED = ("BUILD_ERROR", "CONFIG_ERROR", "NO_APP_FILE", "RUNTIME_ERROR")
_FOLLOW = "Follow it on its page."
_NEXT = {"RUNNING": "", "PAUSED": "It stays off until you restart it on its page."}
_WAITS = (2, 4, 4)
_HARDWARE_REFUSALS = (400, 402, 403)
_WHO_MAY = {
    hardware.CPU_BASIC: "It needs a paid plan; a free account may have --hardware zero-a10g.",
    hardware.ZERO_GPU: "A free account may have two ZeroGPU Spaces, once its email is verified "
    "and it is older than 30 days. An organisation needs a paid plan.",
}
_WHO_MAY_BE_BILLED = "It is billed by the hour, so the owner needs a way to pay."


class Uploaded(NamedTuple):
    """A Gradio Space after its upload."""

    address: str
    hardware: str
    """For the publisher: which hardware it has, and why."""


class _HardwareRefused(InputError):
    """The owner may not have this hardware."""


def check_name(space: str) -> None:
    """Refuse a name that is not USER/SPACE."""
    try:
        validate_repo_id(space)
        if "/" not in space:
            raise HFValidationError
    except HFValidationError:
        raise InputError(
            f"{space!r} is not a Space's name. Give one such as ada/visbert."
        ) from None


def check_folder(folder: Path) -> None:
    """Refuse a folder for a dry run that holds anything already."""
    with _write_errors(folder):
        if folder.is_dir() and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty. Name a new or an empty folder.")


def check_site(space: str) -> None:
    """Raise now for a Space that `upload_site` would refuse, before the files are built."""
    _find(_hub(), space, "static")


def write(files: Files, folder: Path) -> None:
    """Write a Space's files into a folder, in place of an upload."""
    with _write_errors(folder):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def upload_site(space: str, files: Files) -> str:
    """Create the static Space if need be, update it in one commit, and return its address."""
    hub = _hub()
    if found := _find(hub, space, "static"):
        _commit(hub, space, files, found)
    else:
        with _hub_errors(space):
            hub_timeouts.run(lambda: hub.create_repo(space, repo_type="space", space_sdk="static"))
        _fill_or_delete(hub, space, files)
    return _address(hub, space)


def upload_app(space: str, files: Files, wanted: str | None) -> Uploaded:
    """Create the Gradio Space if need be, and update it with files that fit its hardware.

    Unless hardware is `wanted`, a Space keeps its own, and a new one gets none that is billed.
    """
    hub = _hub()
    address = _address(hub, space)
    found = _find(hub, space, "gradio")
    if not found:
        granted = _create_app(hub, space, [wanted] if wanted else hardware.UNBILLED)
        _fill_or_delete(hub, space, fitted(files, granted))
        return Uploaded(address, f"The new Space runs on {hardware.describe(granted)}")

    present = _hardware_of(found)
    if wanted and wanted != present:
        _move(hub, space, wanted)
        left = f"{space} is now on {hardware.describe(wanted)} Change that in its settings."
        with _undone_on_failure(lambda: _move(hub, space, present or hardware.CPU_BASIC), left):
            _commit(hub, space, fitted(files, wanted), found)
        return Uploaded(address, f"The Space moves to {hardware.describe(wanted)}")

    _commit(hub, space, fitted(files, present), found)
    if not present:
        return Uploaded(address, "The Space keeps its hardware.")
    return Uploaded(address, f"The Space stays on {hardware.describe(present)}")


def check_delivery(space: str, path: str, content: bytes) -> str:
    """Fetch a static Space's file as a visitor would, and report. Raise if it does not arrive."""
    hub = _hub()
    try:
        found = _find(hub, space, "static")
    except InputError:
        found = None
    if not found:
        return "The Hub did not say where the site is, so the model's download was not tried."
    if found.private:
        return "The Space is private, so the model's download was not tried as a visitor."

    site = found.host or f"https://{re.sub(r'[^a-z0-9]+', '-', space.lower())}.static.hf.space"
    # If the Hub names no host yet, its own copy stands in: both lead to the same storage.
    folder = found.host or f"{_address(hub, space)}/resolve/main"
    for wait in _WAITS:  # at first the site may be that of the commit before
        time.sleep(wait)
        fault = delivery.fault(f"{folder}/{path}", content, page=site)
        if not fault:
            # The Hub shows a static Space in an iframe, where some browsers allow no storage.
            return (
                "A piece of the model arrived, fetched as a browser would.\n"
                f"The direct address, where more browsers keep the model between visits: {site}"
            )
    raise InputError(
        f"Uploaded, but a browser could not download the model: {fault}. Try it at {site} in a "
        "few minutes. If it still fails, put the folder of --dry-run on another static host."
    )


def outcome(space: str) -> str:
    """Report the Space's stage after the upload. Raise InputError if the Space does not start."""
    for wait in _WAITS:  # at first the stage may be that of the commit before
        time.sleep(wait)
        try:
            with _hub_errors(space):
                stage = hub_timeouts.run(lambda: HfApi().get_space_runtime(space)).stage
        except InputError:
            return "Uploaded, but the Hub did not tell the Space's stage. See its page."
        if stage not in _FAILED:
            return f"Uploaded. The Space's stage is {stage}. {_NEXT.get(stage, _FOLLOW)}".strip()
    raise InputError(f"Uploaded, but the Space's stage is {stage}. Read the logs on its page.")


def _hub() -> HfApi:
    if not get_token():
        raise InputError("You are not logged in to the Hub. Run `hf auth login`, or set HF_TOKEN.")
    return HfApi()


def _address(hub: HfApi, space: str) -> str:
    return f"{hub.endpoint}/spaces/{space}"


def _find(hub: HfApi, space: str, sdk: str) -> SpaceInfo | None:
    """The Space, or None if it is new. Refuse to switch an existing Space's SDK."""
    with _hub_errors(space):
        try:
            found = hub_timeouts.run(lambda: hub.space_info(space))
        except RepositoryNotFoundError:
            return None
    if found.sdk not in (None, sdk):
        flag = {"static": "Add --static to update it", "gradio": "Leave out --static to update it"}
        raise InputError(
            f"{space} is a {found.sdk} Space, and publishing would turn it into a {sdk} one. "
            f"Nothing was changed. {flag.get(found.sdk, 'Delete it first')}, or give another name."
        )
    return found


def _hardware_of(found: SpaceInfo) -> str | None:
    """The next build runs on the requested hardware. A sleeping Space has no current one."""
    runtime = found.runtime
    return (runtime.requested_hardware or runtime.hardware) if runtime else None


def _create_app(hub: HfApi, space: str, choices: Sequence[str]) -> str:
    """Create the Space on the first hardware that the Hub grants, and return that.

    No call tells what an owner may have: that depends on its plan, its age and its other Spaces.
    """
    for name in choices[:-1]:
        with suppress(_HardwareRefused):
            _create_on(hub, space, name)
            return name
    _create_on(hub, space, choices[-1])
    return choices[-1]


def _create_on(hub: HfApi, space: str, name: str) -> None:
    way_out = (
        "Use --static --live instead: a static Space is free for everyone, "
        "and runs a model in the visitor's browser."
    )
    with _hardware_errors(space, name, way_out):
        hub_timeouts.run(
            lambda: hub.create_repo(
                space, repo_type="space", space_sdk="gradio", space_hardware=SpaceHardware(name)
            )
        )


def _move(hub: HfApi, space: str, name: str) -> None:
    way_out = "Leave out --hardware, or use --static --live with another name, which is free."
    with _hardware_errors(space, name, way_out):
        # Not through the enum: the Space may have been on hardware that is newer than the client.
        hub_timeouts.run(lambda: hub.request_space_hardware(space, name))  # type: ignore[arg-type]


def _fill_or_delete(hub: HfApi, space: str, files: Files) -> None:
    """Upload into a Space that was just made. Left empty, it would take a place or be billed."""

    def delete() -> None:
        with _hub_errors(space):
            hub_timeouts.run(lambda: hub.delete_repo(space, repo_type="space"))

    left = f"The new Space {space} is left empty: publish again, or delete it in its settings."
    with _undone_on_failure(delete, left):
        _commit(hub, space, files, None)


def _commit(hub: HfApi, space: str, files: Files, before: SpaceInfo | None) -> None:
    operations: list[CommitOperationAdd | CommitOperationDelete] = []
    for name, content in files.items():
        # The Hub keeps .gitattributes up to date itself, and it may have lines of the owner's.
        if name != ATTRIBUTES:
            operations.append(CommitOperationAdd(name, content))
    present = before.siblings if before else None
    for file in present or ():
        if _PUBLISHED.fullmatch(file.rfilename) and file.rfilename not in files:
            operations.append(CommitOperationDelete(file.rfilename))
    with _hub_errors(space):
        hub.create_commit(space, operations, commit_message="Publish VisBERT", repo_type="space")


@contextmanager
def _undone_on_failure(undo: Callable[[], None], left: str) -> Iterator[None]:
    """`left` tells the user what remains if `undo` fails too."""
    try:
        yield
    except (InputError, KeyboardInterrupt) as error:
        try:
            undo()
        except InputError:
            raise InputError(f"{error} {left}") from error
        raise


@contextmanager
def _hardware_errors(space: str, name: str, way_out: str) -> Iterator[None]:
    with _hub_errors(space):
        try:
            yield
        except HfHubHTTPError as error:
            status = error.response.status_code
            if status not in _HARDWARE_REFUSALS:
                raise
            said = (error.server_message or "it gave no reason").rstrip(".")
            sentences = [
                f"The Hub refused {name} for {space} (HTTP {status}): {said}.",
                _WHO_MAY.get(name, _WHO_MAY_BE_BILLED),
            ]
            if status == 403:
                sentences.append(f"If that is not the cause: {_no_permission(space)}")
            sentences += ["Nothing was changed.", way_out]
            raise _HardwareRefused(" ".join(sentences)) from error


@contextmanager
def _write_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Name another.") from error


@contextmanager
def _hub_errors(space: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status == 403 and error.server_message:  # e.g. storage is full (history counts too)
            raise InputError(
                f"The Hub refused {space} (HTTP 403): {error.server_message.rstrip('.')}. "
                f"If that names no other cause: {_no_permission(space)}"
            ) from error
        if status in (401, 403, 409):  # 409: it exists, and is hidden from this token
            raise InputError(_no_permission(space)) from error
        raise InputError(
            f"The Hub refused {space} (HTTP {status}: {error.server_message}). Try again later."
        ) from error
    except Exception as error:  # the HTTP client and the transfer library share no base class
        raise InputError(
            f"Could not upload to {space} ({type(error).__name__}). "
            "Check the connection and try again."
        ) from error


def _no_permission(space: str) -> str:
    return f"Your token may not write to {space}. Run `hf auth login` with a token that may."
