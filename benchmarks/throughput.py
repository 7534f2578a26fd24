"""`evaluate`'s questions a second, beside a plain transformers loop, and its memory.

python -m benchmarks.throughput FILE [speed | memory] [--limit N] [--avx2]

All run the squad model in float32 with the same number of threads, from text to scored answer.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from visbert import datasets
from visbert.core.sample import Sample, spread
from visbert.core.scoring import score
from visbert.model import checkpoints, hub, machine
from visbert.studies.evaluation import evaluate

SQUAD = checkpoints.BUILT_IN["squad"]
AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
}
PLAIN, SCORES, TABLE = "A plain loop", "Scores", "The full table"
_TURN = 48
_NAMES = ("input_ids", "attention_mask", "token_type_ids")

Answers = Callable[[list[Sample]], list[str]]


def loop(tokenizer: Any, network: Any) -> Answers:
    """A question at a time and without padding, in the windows of transformers' own example."""
    import torch

    @torch.inference_mode()
    def answer(sample: Sample) -> str:
        options = {"max_length": 384, "stride": 128, "return_overflowing_tokens": True}
        found = tokenizer(sample.question, sample.context, truncation="only_second", **options)
        spans = []
        for n, window in enumerate(found.encodings):
            output = network(**{name: torch.tensor([found[name][n]]) for name in _NAMES})
            starts = output.start_logits.numpy()
            ends = output.end_logits.numpy()
            inside = np.flatnonzero([side == 1 for side in window.sequence_ids])
            scores = np.add.outer(starts[0, inside], ends[0, inside])
            length = inside - inside[:, None]
            scores[(length < 0) | (length >= 30)] = -np.inf
            first, last = inside[list(np.unravel_index(scores.argmax(), scores.shape))]
            spans.append((scores.max(), window.offsets[first][0], window.offsets[last][1]))
        _, start, end = max(spans)
        return sample.context[start:end]

    return lambda samples: list(map(answer, samples))


def ours(*, diagnose: bool) -> Answers:
    def answers(samples: list[Sample]) -> list[str]:
        return [row.prediction for row in evaluate(map(_record, samples), diagnose=diagnose).rows]

    return answers


def _record(sample: Sample) -> dict[str, Any]:
    return {"question": sample.question, "context": sample.context, "answers": sample.answers}


def speed(samples: list[Sample], *, held: bool) -> None:
    """Print each way's questions a second. `held` is whether the libraries are held to AVX2."""
    import torch
    from peft import PeftModel
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(hub.weights(SQUAD))
    network: Any = AutoModelForQuestionAnswering.from_pretrained(hub.weights(SQUAD))
    if SQUAD.adapter:
        network = PeftModel.from_pretrained(network, SQUAD.adapter).merge_and_unload()
    ways = {
        PLAIN: loop(tokenizer, network),
        SCORES: ours(diagnose=False),
        TABLE: ours(diagnose=True),
    }
    instructions = torch.backends.cpu.get_cpu_capability()
    if held:
        instructions = f"held to {instructions}"
    tokens = mean(len(tokenizer(s.question, s.context).input_ids) for s in samples)
    print(f"{len(samples)} questions of {tokens:.0f} tokens on average")
    print(f"{instructions}, {torch.get_num_threads()} threads", flush=True)

    seconds = dict.fromkeys(ways, 0.0)
    said: dict[str, list[str]] = {name: [] for name in ways}
    for way in ways.values():
        way(samples[:2])
    for at in range(0, len(samples), _TURN):  # in turns, so that a slow spell hits every way
        for name, way in ways.items():
            start = time.perf_counter()
            said[name] += way(samples[at : at + _TURN])
            seconds[name] += time.perf_counter() - start
    for name in ways:
        f1 = mean(score(text, s.answers).f1 for text, s in zip(said[name], samples, strict=True))
        print(f"{name}: {len(samples) / seconds[name]:.2f} questions a second, F1 {100 * f1:.1f}")
    for name in (SCORES, TABLE):
        print(f"{name}: {seconds[PLAIN] / seconds[name]:.2f} times as fast as the plain loop")
    same = sum(a == b for a, b in zip(said[SCORES], said[TABLE], strict=True))
    print(f"Scores and the full table have the same answer for {same} of {len(samples)}.")


def memory(samples: list[Sample], count: int, folder: Path) -> None:
    """The command's peak, for a file of `count` questions and for one of ten times as many."""

    def peak(size: int, *flags: str | Path) -> float:
        file = folder / "questions.jsonl"
        chosen = islice(cycle(spread(samples, size)), size)
        file.write_text("\n".join(json.dumps(_record(sample)) for sample in chosen))
        command = [sys.executable, "-m", "visbert", "evaluate", file, *flags]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        return usage.ru_maxrss / 1024

    for name, flags in ((SCORES, ()), (TABLE, ("--out", folder / "table.csv"))):
        small = peak(count, *flags)
        large = peak(10 * count, *flags)
        print(f"{name}: {small:,.0f} MiB for {count} questions, {large:,.0f} for {10 * count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="SQuAD questions with answers")
    parser.add_argument("part", nargs="?", default="speed", choices=("speed", "memory"))
    parser.add_argument("--limit", type=int, default=300, metavar="N", help="evenly spaced")
    parser.add_argument("--avx2", action="store_true", help="hold oneDNN, MKL and torch to AVX2")
    args = parser.parse_args()
    if args.avx2:
        os.environ.update(AVX2)
    machine.bound_kernel_caches()
    samples = [sample for sample in datasets.read(args.file).samples if sample.answers]
    if args.part == "speed":
        return speed(spread(samples, args.limit), held=args.avx2)
    with tempfile.TemporaryDirectory() as folder:
        return memory(samples, args.limit, Path(folder))


if __name__ == "__main__":
    main()
