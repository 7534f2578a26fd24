"""Write what the viewer takes from Python: the format's JSON Schema, and the shared settings.

python -m viewer.generate [--check]
"""

import inspect
import json
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import DataclassSchema

from visbert.core import formats, phases, sample
from visbert.core.analysis import FAINT_SPAN, Analysis
from visbert.core.comparison import Comparison
from visbert.core.inputs import Input
from visbert.core.listing import Listing
from visbert.core.palette import STYLES
from visbert.core.schema import MOST_LAYERS, adapter
from visbert.core.workings import Heads, Picture, Workings
from visbert.export import pages, tables
from visbert.lab import patching_rows
from visbert.lab.probes import PLACES
from visbert.model.checkpoints import NAMED, TEXT_MODELS, Checkpoint
from visbert.pipeline import PROJECTIONS

GENERATED = Path(__file__).parent / "generated"


class _Described(GenerateJsonSchema):
    """Only some versions of pydantic describe a dataclass by its docstring. This always does."""

    def dataclass_schema(self, schema: DataclassSchema) -> JsonSchemaValue:
        kind = schema["cls"]
        described = super().dataclass_schema(schema)
        about = inspect.getdoc(kind)
        if about and not about.startswith(f"{kind.__name__}("):  # without one, it is the signature
            described["description"] = about
        return described


def schema() -> dict[str, Any]:
    """A saved document. All else that the page and Python exchange is among the definitions."""
    described = (Analysis, Comparison, Input, Listing, Workings, Heads, Picture)
    kinds = [(kind, "validation", adapter(kind)) for kind in described]
    _, definitions = TypeAdapter.json_schemas(kinds, schema_generator=_Described)  # type: ignore[arg-type]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Document",
        "type": "object",
        "required": ["format", "task"],
        "oneOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in (Analysis, Comparison)],
        **definitions,
    }


def _model(checkpoint: Checkpoint) -> dict[str, Any]:
    return {
        "title": checkpoint.title,
        "about": checkpoint.trained_on,
        "text": checkpoint.name in TEXT_MODELS,
        "abstains": checkpoint.abstains,
    }


def settings() -> dict[str, Any]:
    """The constants that the viewer shares with Python."""
    return {
        "format": formats.FORMAT,
        "assets": pages.ASSETS,
        "engine": pages.ENGINE,
        "dataTag": pages.DATA_TAG,
        "styles": {name: style._asdict() for name, style in STYLES.items()},
        "phases": [phase._asdict() for phase in phases.PHASES],
        "basis": phases.BASIS,
        "weak": phases.WEAK,
        "notSeen": phases.NOT_SEEN,
        "failed": phases.FAILED,
        "faintSpan": FAINT_SPAN,
        "patching": {
            "groups": patching_rows.GROUPS,
            "words": patching_rows.FIRST_WORDS,
            "most_left": patching_rows.MOST_LEFT,
        },
        "models": {name: _model(checkpoint) for name, checkpoint in NAMED.items()},
        "tasks": formats.TASKS,
        "projections": PROJECTIONS,
        "places": PLACES,
        "resultColumns": {
            name: tables.own_columns(diagnosed=True, paired=name == "paired")
            for name in ("alone", "paired")
        },
        "table": [phases.paper_starts(depth) for depth in range(MOST_LAYERS + 1)],
        "limits": {
            "question": sample.MAX_QUESTION_CHARACTERS,
            "context": sample.MAX_CONTEXT_CHARACTERS,
            "answer": sample.MAX_ANSWER_CHARACTERS,
            "file": formats.MAX_FILE_BYTES,
        },
        "rules": {
            kind.__name__: [rule._asdict() for rule in kind.RULES]
            for kind in (Analysis, Comparison)
        },
    }


def emit(name: str, data: dict[str, Any]) -> None:
    """Write a file of viewer/generated. With --check, exit if it is stale instead."""
    path = GENERATED / name
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    if "--check" not in sys.argv:
        GENERATED.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"viewer/generated/{name} is stale. Run `make viewer`.")


if __name__ == "__main__":
    emit("format.schema.json", schema())
    emit("settings.json", settings())
