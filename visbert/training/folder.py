"""The adapter's folder: what may be replaced in it, and writing to it. No torch is imported."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.model.cards import CARD
from visbert.training.report import HELD_OUT_FILE

CONFIG = "adapter_config.json"
WEIGHTS = "adapter_model.safetensors"
UNFINISHED = "visbert-unfinished.pt"
"""The state of a run that has not ended, from which the same command goes on."""
WRITTEN = (CONFIG, WEIGHTS, CARD, HELD_OUT_FILE, UNFINISHED)
_OF_A_MODEL = ("config.json", "tokenizer.json")


def check(out: Path, *, overwrite: bool) -> None:
    """Refuse a folder in which a run would replace, or mix with, work that is finished."""
    if any((out / name).exists() for name in _OF_A_MODEL):
        raise InputError(f"{out} holds a model or its tokenizer. Give --out a new folder.")
    for name in WRITTEN:
        if (out / name).is_dir():
            raise InputError(f"{out / name} is a folder. Give --out a new folder.")
    if (out / CONFIG).exists() or (out / WEIGHTS).exists():
        if not overwrite:
            raise InputError(
                f"{out} holds a finished adapter. Give --out a new folder, or add --overwrite to "
                "replace it."
            )
    elif any(out.glob("*.md")) or (out / HELD_OUT_FILE).exists():
        raise InputError(f"{out} holds other work. Give --out a new folder.")


def check_room(out: Path, needed: int) -> None:
    """Refuse a disk with fewer than `needed` bytes free, before the run and not during it."""
    free = shutil.disk_usage(out).free
    if free < needed:
        raise InputError(
            f"The disk of {out} has {free / 1e6:,.1f} MB free, and this run needs "
            f"{needed / 1e6:,.1f} MB. Make room, or change --out."
        )


def write(out: Path, files: dict[str, bytes]) -> None:
    """Write these files. None replaces an older one until all are on the disk."""
    try:
        with ExitStack() as stack:
            for name, content in files.items():
                stack.enter_context(replacing(out / name)).write_bytes(content)
    except OSError as error:
        raise InputError(
            f"Cannot write to {out}: {error.strerror}. Once that is mended, the same command goes "
            "on from where it last saved."
        ) from error
