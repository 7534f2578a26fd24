"""Putting a Space's files on the Hub, or into a folder."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.utils import HFValidationError, validate_repo_id  # type: ignore[attr-defined]

from visbert.core.errors import InputError
from visbert.hosting.space import ATTRIBUTES, Files
from visbert.model import hub_timeouts

# These files may be left from an earlier publish, static or not. The owner's other files stay.
_PUBLISHED = re.compile(r"(visbert|cache|site)/.*|app\.py|requirements\.txt|index\.html")
_FAILED = ("BUILD_ERROR", "CONFIG_ERROR", "NO_APP_FILE", "RUNTIME_ERROR")
_FOLLOW = "Follow it on its page."
_NEXT = {"RUNNING": "", "PAUSED": "It stays off until you restart it on its page."}
_WAITS = (2, 4, 4)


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


def check_space(space: str, *, static: bool) -> None:
    """Raise now for a Space that `upload` would refuse, before the files are built."""
    with _hub_errors(space):
        _files_of(_hub(), space, "static" if static else "gradio")


def write(files: Files, folder: Path) -> None:
    """Write a Space's files into a folder, in place of an upload."""
    with _write_errors(folder):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def upload(space: str, files: Files, *, static: bool) -> str:
    """Create the Space if need be, bring it up to date in one commit, and return its address."""
    hub = _hub()
    sdk = "static" if static else "gradio"
    with _hub_errors(space):
        present = _files_of(hub, space, sdk)
        if present is None:
            _create(hub, space, sdk)
        operations: list[CommitOperationAdd | CommitOperationDelete] = []
        for name, content in files.items():
            # The Hub keeps .gitattributes up to date itself, and it may have lines of the owner's.
            if name != ATTRIBUTES:
                operations.append(CommitOperationAdd(name, content))
        for name in present or ():
            if _PUBLISHED.fullmatch(name) and name not in files:
                operations.append(CommitOperationDelete(name))
        hub.create_commit(space, operations, commit_message="Publish VisBERT", repo_type="space")
    return f"{hub.endpoint}/spaces/{space}"


def direct_address(space: str) -> str:
    """The Hub shows a static Space in an iframe, where some browsers allow no storage."""
    address = f"https://{re.sub(r'[^a-z0-9]+', '-', space.lower())}.static.hf.space"
    return f"Its direct address, where more browsers keep the model between visits: {address}"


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


def _files_of(hub: HfApi, space: str, sdk: str) -> list[str] | None:
    """List a Space's files, or None if it is new. Refuse to switch an existing Space's SDK."""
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
    return [file.rfilename for file in found.siblings or ()]


def _create(hub: HfApi, space: str, sdk: str) -> None:
    try:
        hub_timeouts.run(lambda: hub.create_repo(space, repo_type="space", space_sdk=sdk))
    except HfHubHTTPError as error:
        status = error.response.status_code
        if sdk == "static" or status not in (402, 403):
            raise
        token = f" If you have that plan: {_no_permission(space)}" if status == 403 else ""
        raise InputError(
            f"The Hub refused a new Gradio Space (HTTP {status}), which needs a paid plan. "
            f"Add --static for a free static Space, and --live to run a model in it.{token}"
        ) from error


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
