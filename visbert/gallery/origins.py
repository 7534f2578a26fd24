"""What a cache's index knows of each file that was precomputed into it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from visbert.core.errors import ModelError, warn
from visbert.core.listing import Listing
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint


@dataclass(frozen=True, kw_only=True)
class Origin:
    """One file, precomputed by one model."""

    tab: str
    path: str
    """Where the file was. Empty once published."""
    model: str
    folder: str | None
    """Where the model was. None for a built-in name or a Hub id, and empty once published."""
    abstains: bool | None
    first_ids: dict[str, str]
    """Maps a sample's id to its question's id when first analysed, as the row may have moved."""
    listing: Listing

    def public(self) -> "Origin":
        """Return a copy without local paths, for publishing."""
        return replace(self, path="", folder=None if self.folder is None else "")


def folder_of(checkpoint: Checkpoint) -> str | None:
    """The absolute path of the model's folder, or None for a built-in name or a Hub id."""
    named = Path(checkpoint.name).expanduser()
    is_folder = checkpoint.name not in checkpoints.NAMED and named.is_dir()
    return str(named.resolve()) if is_folder else None


def models(origins: Iterable[Origin]) -> list[Checkpoint]:
    """Return the models that made these collections, leaving out those that cannot be found."""
    by_name: dict[str, dict[str | None, Origin]] = {}
    for origin in origins:
        if origin.model not in checkpoints.NAMED and origin.folder != "":
            by_name.setdefault(origin.model, {})[origin.folder] = origin
    found = []
    for name, by_folder in by_name.items():
        try:
            found.append(_model(list(by_folder.values())))
        except ModelError as error:
            warn("The collection's model %s is not offered. %s", name, error)
    return found


def _model(origins: list[Origin]) -> Checkpoint:
    """The model of these origins, which give it one name and each another folder."""
    if len(origins) > 1:
        raise ModelError("Two folders had that name. Choose one with --model.")
    origin = origins[0]
    if origin.folder:
        checkpoint = checkpoints.resolve(origin.folder)
    else:
        checkpoint = checkpoints.on_hub(origin.model)
    return replace(checkpoint, name=origin.model, abstains_override=origin.abstains)
