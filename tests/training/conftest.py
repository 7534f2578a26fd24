import json
from pathlib import Path
from typing import NamedTuple

import pytest


class Run(NamedTuple):
    status: int
    said: str
    err: str
    out: Path


@pytest.fixture
def train(run, tiny, squad_file, tmp_path):
    """Run `visbert finetune`, briefly, into a folder of this name."""

    def train(name, *flags, file=squad_file, model=tiny):
        out = tmp_path / name
        short = ["--steps", 40, "--batch-size", 2, "--learning-rate", 0.01]
        named = ["--model", model] if model else []
        return Run(*run("finetune", file, "--out", out, *named, *short, *flags), out)

    return train


@pytest.fixture
def rooms(tmp_path):
    """A hundred passages, each with one question that is easy to learn."""
    rows = [
        {"question": "Who won?", "context": f"In room {n}, Mira won the race.", "answer": "Mira"}
        for n in range(100)
    ]
    path = tmp_path / "rooms.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path
