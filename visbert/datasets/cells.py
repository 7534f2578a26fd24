"""A list or a dict that was written into one cell: as JSON, or as Python or NumPy prints it."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

_MOST_CHARACTERS = 500_000
_START = re.compile(r"""\s*(?:[\[{]|array\(|\(['"])""")
_TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")|(?P<number>-?\d+(?:\.\d*)?)"""
    r"|(?P<none>None|nan)|(?P<mark>[\[\]{}:])"
    r"|dtype=(?:'[^']*'|[\w.]+)|shape=\([\d, ]*\)|(?:array|np\.\w+)\(|[\s,()]+|(?P<other>.)"
)


def unpacked(cell: Any) -> Any:
    """Parse the list or dict that a cell's text spells out. Other cells are returned unchanged."""
    if not (isinstance(cell, str) and len(cell) <= _MOST_CHARACTERS and _START.match(cell)):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell, parse_float=str)
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        values = ast.literal_eval(f"[{_as_python(cell)}]")
        return values[0] if len(values) == 1 else values
    return cell


def _as_python(cell: str) -> str:
    """Rewrite a cell as a Python literal. Commas are added, since NumPy prints ['a' 'b']."""
    parts: list[str] = []
    for token in _TOKEN.finditer(cell):
        if token["other"]:
            raise ValueError(token["other"])
        if token["mark"] == ":":
            parts[-1:] = ":"
        elif token["mark"] in ("[", "{"):
            parts.append(token[0])
        elif token["number"]:
            parts += [repr(token[0]), ","]
        elif token.lastgroup:
            parts += ["None" if token["none"] else token[0], ","]
    return "".join(parts)
