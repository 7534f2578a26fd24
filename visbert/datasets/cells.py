"""A list or a dict that was written into one cell: as JSON, or as Python or NumPy prints it."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

_MOST_CHARACTERS = 500_000
_START = re.compile(r"""\s*(?:[\[{]|array\(|\(['"])""")
_TOKEN = re.compile(
    r"""
      (?P<text> '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )
    | (?P<number> -?\d+(?:\.\d*)? )
    | (?P<none> None | nan )
    | (?P<opening> [\[{] )
    | (?P<closing> [\]}] )
    | (?P<colon> : )
    | (?P<ignored>
          dtype=(?:'[^']*'|[\w.]+)      # what NumPy prints around an array's values
        | shape=\([\d, ]*\)
        | (?:array|np\.\w+)\(
        | [\s,()]+                      # separators, which are written anew
      )
    | (?P<other> . )
    """,
    re.VERBOSE,
)


def unpacked(cell: Any) -> Any:
    """Parse the list or dict that a cell's text spells out. Other cells are returned unchanged."""
    if not isinstance(cell, str) or len(cell) > _MOST_CHARACTERS or not _START.match(cell):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell, parse_float=str)
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        values = ast.literal_eval(f"[{_as_python(cell)}]")
        return values[0] if len(values) == 1 else values
    return cell


def _as_python(cell: str) -> str:
    """Rewrite a cell as a Python literal, with a comma after each value.

    NumPy prints ['a' 'b'], which Python would read as the one text 'ab'. A number becomes text, so
    that the answer 1.50 keeps its spelling.
    """
    parts: list[str] = []
    for token in _TOKEN.finditer(cell):
        match token.lastgroup:
            case "text" | "closing":
                parts += [token[0], ","]
            case "number":
                parts += [repr(token[0]), ","]
            case "none":
                parts += ["None", ","]
            case "opening":
                parts.append(token[0])
            case "colon" if parts:
                parts[-1] = ":"  # the value before it was a key, and needs no comma
            case "colon" | "other":
                raise ValueError(f"{token[0]!r} is no part of a list or a dict")
    return "".join(parts)
