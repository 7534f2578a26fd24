"""What a study found of a model: its table of phases, and the diagnoses that fail on it.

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
    withheld: tuple[str, ...] = ()
    """The kinds of diagnosis that failed the study's test, and are not shown for this model."""

    def to_json(self) -> str:
        return json.dumps(adapter(Profile).dump_python(self, mode="json")) + "\n"


def _folder() -> Path:
    return user_folder() / "profiles"


@cache
def built_in() -> dict[str, Profile]:
    """The profiles that ship with the package, by revision."""
    found = (adapter(Profile).validate_json(file.read_bytes()) for file in BUILT_IN.glob("*.json"))
    return {profile.revision: profile for profile in found}


def of(revision: str) -> Profile | None:
    if revision in built_in():
        return built_in()[revision]
    path = _folder() / f"{revision}.json"
    try:
        profile: Profile = adapter(Profile).validate_json(path.read_bytes())
    except OSError:
        return None
    except ValueError:
        warn("Ignored the damaged %s. Run `visbert study`.", path)
        return None
    return profile


def table(revision: str, depth: int) -> Phases:
    """The model's own table of phases, or else the paper's."""
    profile = of(revision)
    fits = profile and len(profile.phases.by_layer()) == depth + 1
    return profile.phases if profile and fits else paper_table(depth)


def save(profile: Profile) -> None:
    write_text(_folder() / f"{profile.revision}.json", profile.to_json())


def last_saved() -> int:
    """Changes whenever a profile is saved, so that results held in memory can be dropped."""
    return _folder().stat().st_mtime_ns if _folder().is_dir() else 0
