"""Reading and writing the JSON of analyses and comparisons."""

import json
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from visbert.core.analysis import Analysis, Document, Task
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError
from visbert.core.migration import migrate
from visbert.core.schema import adapter

FORMAT = Analysis.format
MAX_FILE_BYTES = 8_000_000
TASKS: tuple[Task, ...] = get_args(Task)

_Document = TypeVar("_Document", bound=Document)


def dumps(data: object) -> str:
    """Compact JSON, with its text unescaped."""
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def parse(data: Any) -> Analysis | Comparison:
    """Validate JSON data, which may be old, damaged or malicious, and build its document."""
    if not isinstance(data, dict) or not {"format", "task"} <= data.keys():
        raise InputError("it is not a VisBERT analysis")
    data = migrate(data)
    if data["format"] != FORMAT or data["task"] not in (*TASKS, Comparison.task):
        raise InputError("its format or its task needs a newer VisBERT")
    if data["task"] == Comparison.task:
        return read(Comparison, data)
    return read(Analysis, data)


def read(kind: type[_Document], data: dict[str, Any]) -> _Document:
    """Build a document of this kind from data in today's format. Raises InputError."""
    try:
        document: _Document = adapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        if first["type"] == "missing":
            raise InputError(f"it has no {field!r} field") from error
        raise InputError(f"it is not a whole analysis ({field}: {first['msg']})") from error
    for rule in kind.RULES:
        if not rule.holds(data):
            raise InputError(f"it is not a whole analysis ({rule.fault})")
    return document
