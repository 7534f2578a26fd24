"""The types and rules with which the JSON format is defined.

A dataclass's annotations say what each field holds, and pydantic reads, writes and checks by
them. A `Rule` says what no annotation can: how two fields must fit together. The viewer's
types and checks are generated from both, by `make viewer`.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field, GetCoreSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

MOST_TOKENS = 512
MOST_LAYERS = 128

Index = Annotated[int, Field(strict=True, ge=0)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Share = Annotated[Number, Field(ge=0, le=1)]
OPTIONAL = Field(exclude_if=lambda value: not value)
"""Marks a field that is left out of the JSON while it is empty."""


def _writable(values: dict[str, Any]) -> dict[str, Any]:
    """Python reads NaN and half an emoji from JSON, and could not save them again."""
    json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    return values


Retired = Annotated[dict[str, Any], AfterValidator(_writable), OPTIONAL]
"""What a stored file held and the format no longer has, by its dotted path. It is carried through
load and save, and nothing reads it."""

_Kind = TypeVar("_Kind", bound=type[Any])


def at_most(length: int) -> Any:
    """The annotation that limits a text's or a list's length."""
    return Field(max_length=length)


def _per_token(row: Any, dtype: type) -> GetPydanticSchema:
    """An array in Python, and in JSON a list with one `row` for each token."""

    def schema(_: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            lambda rows: np.array(rows, dtype=dtype),
            core_schema.list_schema(handler.generate_schema(row), max_length=MOST_TOKENS),
            serialization=core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist),
        )

    return GetPydanticSchema(schema)


_TokenIndex = Annotated[Index, Field(lt=MOST_TOKENS)]
Points = Annotated[NDArray[np.float64], _per_token(tuple[Number, Number], np.float64)]
Indices = NDArray[np.int64]
Neighbours = Annotated[Indices, _per_token(Annotated[list[_TokenIndex], at_most(20)], np.int64)]
Clusters = Annotated[
    Indices, _per_token(Annotated[int, Field(strict=True, ge=-1, lt=20)], np.int64)
]


def json_object(kind: _Kind) -> _Kind:
    """Give a named tuple the JSON form of an object. Pydantic would make it a list."""

    def schema(_: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        def field(name: str, hint: Any) -> core_schema.TypedDictField:
            inner = handler.generate_schema(hint)
            optional = name in kind._field_defaults
            if optional:
                inner = core_schema.with_default_schema(inner, default=kind._field_defaults[name])
            marks = getattr(hint, "__metadata__", ())
            omitted = OPTIONAL.exclude_if if any(mark is OPTIONAL for mark in marks) else None
            return core_schema.typed_dict_field(
                inner, required=not optional, serialization_exclude_if=omitted
            )

        hints = get_type_hints(kind, include_extras=True)
        fields = core_schema.typed_dict_schema({name: field(name, hints[name]) for name in hints})
        return core_schema.no_info_after_validator_function(
            lambda values: kind(**values),
            fields,
            ref=kind.__name__,
            serialization=core_schema.plain_serializer_function_ser_schema(
                kind._asdict, return_schema=fields
            ),
        )

    kind.__get_pydantic_core_schema__ = staticmethod(schema)
    return kind


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
"""Returns the cached pydantic adapter that reads, writes and validates a type."""

Relation = Literal["length", "index", "span", "member"]
_RELATIONS: dict[Relation, Callable[[Any, Sequence[Any]], bool]] = {
    "length": lambda value, target: len(value) == len(target),
    "index": lambda value, target: value < len(target),
    "span": lambda value, target: value["start"] <= value["end"] <= len(target),
    "member": lambda value, target: value in target,
}


class Rule(NamedTuple):
    """Every value at `path` stands in this relation to `target`.

    A path is dotted. `*` is every item of a list, a number is one item, and `key=value` or
    `key!=value` are the items that match. What is null or absent is passed over.
    """

    path: str
    relation: Relation
    target: str
    fault: str

    def holds(self, data: dict[str, Any]) -> bool:
        """Whether a document's JSON data obeys the rule."""
        target = _select(data, self.target)
        if self.relation != "member":
            target = target[0] if target else []
        relation = _RELATIONS[self.relation]
        return all(relation(value, target) for value in _select(data, self.path))


def _select(data: dict[str, Any], path: str) -> list[Any]:
    found: list[Any] = [data]
    for step in path.split("."):
        children = []
        for value in found:
            children += _children(value, step)
        found = children
    return found


def _children(value: Any, step: str) -> list[Any]:
    """What one step of a path leads to from `value`."""
    if step == "*":
        return list(value)
    if "!=" in step:
        key, unwanted = step.split("!=")
        return [item for item in value if item[key] != unwanted]
    if "=" in step:
        key, wanted = step.split("=")
        return [item for item in value if item[key] == wanted]
    child = value[int(step)] if step.isdecimal() else value.get(step)
    return [] if child is None else [child]
