"""The browser's engine, run by Node and called from Python."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from visbert.core.errors import InputError
from visbert.core.inputs import Input, Marks
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.core.window import Piece
from visbert.model.encoding import Encoder

_ROOT = Path(__file__).parents[1]
Call = Callable[..., Any]


@contextmanager
def engine_in(folder: Path) -> Iterator[Call]:
    """For an exported model: a function that takes a call of viewer/tests/bridge.ts by name."""
    command = ["node", "--import", "tsx", "viewer/tests/bridge.ts", str(folder)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=_ROOT, stdin=pipe, stdout=pipe) as node:

        def call(*arguments: Any) -> Any:
            assert node.stdin and node.stdout
            node.stdin.write(json.dumps(arguments).encode() + b"\n")
            node.stdin.flush()
            answer = json.loads(node.stdout.readline())
            if "refusal" in answer:
                raise InputError(answer["refusal"])
            if "fault" in answer:
                raise RuntimeError(answer["fault"])
            return answer["reply"]

        yield call


def input_of(sample: Sample) -> dict[str, Any]:
    """As the page would send it."""
    given = Input(
        question=sample.question,
        context=sample.context,
        answer=sample.answer or "",
        model="",
        marks=Marks.of(sample),
    )
    return dict(adapter(Input).dump_python(given, mode="json"))


def windows_of(encoder: Encoder, sample: Sample) -> list[list[dict[str, Any]]]:
    """Python's pieces, in the form of the engine's."""
    windows = encoder.windows(encoder.fit(sample))
    return [list(map(_as_json, window.pieces)) for window in windows]


def _as_json(piece: Piece) -> dict[str, Any]:
    return piece._asdict() | {"span": piece.span._asdict(), "word": piece.word._asdict()}
