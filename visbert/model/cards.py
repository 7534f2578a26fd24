"""What a checkpoint says about itself, in its card (the README's metadata) and its config."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

CARD = "README.md"
_MOST_BYTES = 500_000
_MOST_ITEMS = 200
_UNANSWERABLE = re.compile(r"squad[-_ ]?v?2", re.IGNORECASE)


class Card(NamedTuple):
    """The fields of a card that VisBERT uses."""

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
    return Card(
        abstains=_abstains(card, config, called),
        languages=_languages(card),
        licence=_licence(card),
    )


def _abstains(card: Mapping[str, Any], config: Mapping[str, Any], called: str) -> bool:
    stated = card.get("abstains")
    if isinstance(stated, bool):
        return stated
    if config.get("version_2_with_negative") is True:
        return True
    # Evaluation sets count only if the card lists no training data, as they may differ from it.
    datasets = _listed(card.get("datasets")) or _tested_on(card)
    datasets.append(config.get("finetuning_task"))
    if not any(datasets):
        datasets = [called]
    return any(_UNANSWERABLE.search(name) for name in _texts(datasets))


def _tested_on(card: Mapping[str, Any]) -> list[Any]:
    names = []
    for model in _listed(card.get("model-index")):
        for result in _under(model, "results"):
            for dataset in _under(result, "dataset")[:1]:
                names += _under(dataset, "type")[:1] + _under(dataset, "name")[:1]
    return names


def _languages(card: Mapping[str, Any]) -> tuple[str, ...]:
    # YAML reads Norwegian's code as a truth value.
    codes = ["no" if code is False else code for code in _listed(card.get("language"))]
    return tuple(code.strip().lower()[:40] for code in _texts(codes))


def _licence(card: Mapping[str, Any]) -> str:
    names = [name.strip()[:60] for name in _texts(_listed(card.get("license")))]
    return " and ".join(name for name in names if names_a_licence(name))


def names_a_licence(name: str) -> bool:
    """Whether `name` is more than a blank, or than the Hub's `unknown`."""
    return name.strip().lower() not in ("", "unknown", "none")


def _texts(values: list[Any]) -> list[str]:
    return [value for value in values if isinstance(value, str)]


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return value[:_MOST_ITEMS] if isinstance(value, list) else [value]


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
