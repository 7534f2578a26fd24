"""What a checkpoint says about itself, in its card (the README's metadata) and its config."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

CARD = "README.md"
_MOST_BYTES, _MOST_ITEMS = 500_000, 200
_UNANSWERABLE = re.compile(r"squad[-_ ]?v?2", re.IGNORECASE)


class Card(NamedTuple):
    abstains: bool
    """As its card says under `abstains`, or else whether it was trained on SQuAD 2.0."""
    languages: tuple[str, ...]
    licence: str


def read(folder: Path | None, config: Mapping[str, Any] | None = None, called: str = "") -> Card:
    """A card is optional, and so is each of its fields: whatever cannot be read is ignored.

    The model's name, `called`, is used only if neither card nor config names a data set.
    """
    card = _metadata(folder / CARD) if folder else {}
    if config is None:
        config = _config(folder / "config.json") if folder else {}
    tested_on = [
        name
        for model in _listed(card.get("model-index"))
        for result in _under(model, "results")
        for dataset in _under(result, "dataset")[:1]
        for name in (*_under(dataset, "type")[:1], *_under(dataset, "name")[:1])
    ]
    # Evaluation sets count only if the card lists no training data, as they may differ from it.
    data = [*(_listed(card.get("datasets")) or tested_on), config.get("finetuning_task")]
    data = data if any(data) else [called]
    # YAML reads Norwegian's code as a truth value.
    languages = ["no" if code is False else code for code in _listed(card.get("language"))]
    trained = any(isinstance(name, str) and _UNANSWERABLE.search(name) for name in data)
    stated = card.get("abstains")
    return Card(
        stated
        if isinstance(stated, bool)
        else trained or config.get("version_2_with_negative") is True,
        tuple(code.strip().lower()[:40] for code in languages if isinstance(code, str)),
        " and ".join(name[:60] for name in _listed(card.get("license")) if isinstance(name, str)),
    )


def _listed(value: Any) -> list[Any]:
    return value[:_MOST_ITEMS] if isinstance(value, list) else [] if value is None else [value]


def _under(item: Any, key: str) -> list[Any]:
    return _listed(item.get(key)) if isinstance(item, dict) else []


def _metadata(path: Path) -> dict[str, Any]:
    if not path.is_file() or path.stat().st_size > _MOST_BYTES:
        return {}
    from huggingface_hub import metadata_load

    try:
        return metadata_load(path) or {}
    except Exception:  # YAML's errors share no base class with those of reading
        return {}


def _config(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}  # loading the model reports the error
