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
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def parse(data: Any) -> Analysis | Comparison:
    """Validate JSON data, which may be damaged or malicious, and build the document from it."""
    if not isinstance(data, dict) or not {"format", "task"} <= data.keys():
        raise InputError("it is not a VisBERT analysis")
    data = migrate(data)
    if data["task"] == Comparison.task and data["format"] == FORMAT:
        data = data | {"format": Comparison.format}
    elif data["format"] != FORMAT or data["task"] not in (*TASKS, Comparison.task):
        raise InputError("its format or its task needs a newer VisBERT")
    return read(Comparison, data) if data["task"] == Comparison.task else read(Analysis, data)


def read(kind: type[_Document], data: dict[str, Any]) -> _Document:
    try:
        document: _Document = adapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        if first["type"] == "missing":
            raise InputError(f"it has no {field!r} field") from error
        raise InputError(f"it is not a whole analysis ({field}: {first['msg']})") from error
    if broken := next((rule for rule in kind.RULES if not rule.holds(data)), None):
        raise InputError(f"it is not a whole analysis ({broken.fault})")
    return document
