"""Where each experiment's result lies in a cache folder."""

import json
from pathlib import Path
from typing import Any

from research.result_types import BuiltInStudy
from visbert.core import formats
from visbert.core.errors import InputError
from visbert.core.files import write_text
from visbert.model.checkpoints import BUILT_IN

PATCHING = "studies/patching.json"
ATTACK = "studies/attack.json"
MODULES = "studies/modules.json"
STUDY = "studies/{model}.json"
EXPLANATIONS = "studies/explanations/{model}.json"


def read(path: Path) -> Any:
    """A result's JSON, or None if that experiment has not been run."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}. Run its job again.") from error


def write(path: Path, result: object) -> None:
    """Write a result as one line of JSON."""
    write_text(path, formats.dumps(result) + "\n")


def studies(cache: Path) -> dict[str, BuiltInStudy]:
    """Each built-in model's study, with the tests of its `explanations` if those were run."""
    found = {}
    for model in BUILT_IN:
        if study := read(cache / STUDY.format(model=model)):
            found[model] = study | {"explanations": read(cache / EXPLANATIONS.format(model=model))}
    return found
