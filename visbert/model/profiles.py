"""What a study found of a model: its table of phases.

A profile is looked up by the revision of the weights, so it follows them under any name. Those of
the built-in models are in the package, and the others in the user's cache.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from visbert.core.errors import warn
from visbert.core.files import user_folder, write_text
from visbert.core.phases import Phases, paper_table
from visbert.core.schema import adapter
from visbert.model.checkpoints import WEIGHTS

BUILT_IN = WEIGHTS / "profiles"


@dataclass(frozen=True)
class Profile:
    revision: str
    questions: int
    """The number of questions in the study."""
    phases: Phases

    def to_json(self) -> str:
        """The text of its file."""
        return json.dumps(adapter(Profile).dump_python(self, mode="json")) + "\n"


def _folder() -> Path:
    return user_folder() / "profiles"


@cache
def built_in() -> dict[str, Profile]:
    """The profiles that ship with the package, by revision."""
    return {profile.revision: profile for profile in map(_read, BUILT_IN.glob("*.json"))}


def _read(path: Path) -> Profile:
    profile: Profile = adapter(Profile).validate_json(path.read_bytes())
    return profile


def of(revision: str) -> Profile | None:
    """The profile of these weights, if they have been studied."""
    if revision in built_in():
        return built_in()[revision]
    path = _folder() / f"{revision}.json"
    try:
        return _read(path)
    except OSError:
        return None
    except ValueError:
        warn("Ignored the damaged %s. Run `visbert study`.", path)
        return None


def table(revision: str, depth: int) -> Phases:
    """The model's own table of phases, or else the paper's."""
    profile = of(revision)
    if profile and len(profile.phases.by_layer()) == depth + 1:
        return profile.phases
    return paper_table(depth)


def save(profile: Profile) -> None:
    """Keep a profile in the user's cache."""
    write_text(_folder() / f"{profile.revision}.json", profile.to_json())


def last_saved() -> int:
    """Changes whenever a profile is saved, so that results held in memory can be dropped."""
    return _folder().stat().st_mtime_ns if _folder().is_dir() else 0
