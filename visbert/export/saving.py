"""Saving an analysis or a comparison as a file, and opening it again."""

import json
from pathlib import Path
from typing import Any

from visbert.core import formats
from visbert.core.analysis import Analysis
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.files import decode, replacing
from visbert.export import pages, points
from visbert.export.sheet import sheet


def file_kind(path: Path) -> str:
    if path.suffix.lower() not in (".svg", ".png", ".pdf", ".csv", ".json", ".html"):
        raise InputError(
            f"Cannot save as {path.name!r}. End the name in .svg, .png, .pdf, .csv, .json or .html."
        )
    return path.suffix.lower()[1:]


def _content(document: Analysis | Comparison, kind: str, layer: int) -> bytes:
    if kind in ("svg", "png", "pdf"):
        from visbert.export.images import image  # Matplotlib is slow to import

        return image(sheet(document, layer), kind)
    if kind == "csv":
        return points.to_csv(document).encode()
    text = pages.standalone(document) if kind == "html" else formats.dumps(document.to_dict())
    return text.encode()


def save(document: Analysis | Comparison, path: Path, layer: int) -> None:
    write(path, _content(document, file_kind(path), layer))


def write(path: Path, content: bytes) -> None:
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
