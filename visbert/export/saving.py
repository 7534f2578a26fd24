"""Writing results to files, and opening a saved analysis or comparison again."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.files import decode, replacing
from visbert.export import pages

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

IMAGES = ("svg", "png", "pdf")


def file_kind(path: Path, kinds: Iterable[str]) -> str:
    """Which of these kinds of file a name asks for. A command calls this before its long work."""
    *endings, last = (f".{kind}" for kind in kinds)
    if path.suffix.lower() not in (*endings, last):
        raise InputError(
            f"Cannot save as {path.name!r}. End the name in {', '.join(endings)} or {last}."
        )
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise InputError(f"{path} is a folder. Name a file.")
    return path.suffix.lower()[1:]


def save(path: Path, figure: Callable[[], "Figure"], **texts: Callable[[], str]) -> None:
    """Write the figure as an image, or the one of `texts` that the name's ending asks for."""
    kind = file_kind(path, (*IMAGES, *texts))
    if kind in texts:
        write(path, texts[kind]().encode())
    else:
        from visbert.export.images import image  # Matplotlib is slow to import

        write(path, image(figure(), kind))


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step. Raises InputError if it cannot be written."""
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def load(path: str | Path) -> Any:
    """Open the Analysis, or the lab's comparison of two, that a JSON or HTML file holds."""
    try:
        if Path(path).stat().st_size > formats.MAX_FILE_BYTES:
            raise InputError(f"it is larger than {formats.MAX_FILE_BYTES // 10**6} MB")
        text = decode(Path(path).read_bytes())
        is_page = text.lstrip().startswith("<")
        return formats.parse(json.loads(pages.data_of(text) if is_page else text))
    except (OSError, ValueError, RecursionError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot open {path}: {cause}. Choose a file that VisBERT saved."
        ) from error
