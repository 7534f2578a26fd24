"""The browser engine's analysis and its opening of the layers, beside a bare pass in float32.

python -m benchmarks.engine_speed

All run in onnxruntime-web in one Node process, on one thread of WebAssembly, in turns.
Times are the processor's.
"""

from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch

from benchmarks.bridge import Call, engine_in, input_of
from benchmarks.speed import SQUAD, sample_of
from visbert.core.progress import silent
from visbert.hosting import engine
from visbert.hosting.engine import graphs
from visbert.model import models

RUNS = {60: 7, 170: 5, 380: 3}
"""By the number of tokens."""


def write_bare(folder: Path) -> str:
    """The model in float32, in a graph that gives only the last layer's logits."""
    network, _ = graphs.network(models.get(SQUAD), silent)
    inputs = {name: torch.zeros(8, dtype=torch.long) for name in ("ids", "segments")}
    graph = graphs.traced(graphs.ForwardPass(network), inputs, ("logits",))
    (folder / "bare.onnx").write_bytes(graph.SerializeToString())
    return "bare.onnx"


def row(call: Call, tokens: int, runs: int) -> str:
    """One line of the table."""
    sample = sample_of(tokens)
    times = []
    for run in range(runs):
        # The engine would remember the very same text.
        fresh = replace(sample, context=sample.context + " " * run)
        times.append(call("timed", input_of(fresh)))
    bare = median(time["bare"] for time in times)
    whole = median(time["analysis"] for time in times)
    opening = median(time["opening"] for time in times)
    return f"| {tokens} | {bare:.2f} s | {whole / bare:.2f} | {opening / bare:.2f} |"


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        engine.export(SQUAD, folder)
        with engine_in(folder) as call:
            call("loadBare", write_bare(folder))
            call("timed", input_of(sample_of(100)))  # loads the engine, and compiles both
            print("| Tokens | Bare pass | An analysis, in passes | Opening all layers, in passes |")
            print("|---|---|---|---|")
            for tokens, runs in RUNS.items():
                print(row(call, tokens, runs), flush=True)


if __name__ == "__main__":
    main()
