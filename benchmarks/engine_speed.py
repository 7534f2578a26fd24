"""The browser engine's whole analysis, as a ratio to onnxruntime-web's bare pass in float32.

python -m benchmarks.engine_speed

Both run in one Node process, on one thread of WebAssembly, in turns. Times are the processor's.
"""

from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch

from benchmarks.bridge import engine_in, input_of
from benchmarks.speed import SQUAD, sample_of
from visbert.core.progress import silent
from visbert.hosting import engine
from visbert.hosting.engine import graphs
from visbert.model import models

RUNS = {60: 9, 170: 7, 380: 7}
"""By the number of tokens."""


def write_bare(folder: Path) -> str:
    """The model in float32, in a graph that gives only the last layer's logits."""
    network, _ = graphs.network(models.get(SQUAD), silent)
    inputs = {name: torch.zeros(8, dtype=torch.long) for name in ("ids", "segments")}
    graph = graphs.traced(graphs.Encoding(network), inputs, ("logits",))
    (folder / "bare.onnx").write_bytes(graph.SerializeToString())
    return "bare.onnx"


def main() -> None:
    with TemporaryDirectory() as name:
        engine.export(SQUAD, folder := Path(name))
        with engine_in(folder) as call:
            call("loadBare", write_bare(folder))
            call("timed", input_of(sample_of(100)))  # loads the engine, and compiles both
            print("| Tokens | Bare forward pass | Whole analysis | Ratio |")
            print("|---|---|---|---|")
            for tokens, runs in RUNS.items():
                sample = sample_of(tokens)
                # The engine would remember the very same text.
                anew = (replace(sample, context=sample.context + " " * n) for n in range(runs))
                times = [call("timed", input_of(sample)) for sample in anew]
                bare, whole = map(median, zip(*times, strict=True))
                print(f"| {tokens} | {bare:.2f} s | {whole:.2f} s | {whole / bare:.2f} |")


if __name__ == "__main__":
    main()
