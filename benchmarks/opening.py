"""What it costs to open a layer, as a ratio to a plain forward pass of transformers.

python -m benchmarks.opening

One request opens every layer for every token, so further tokens and layers need no more work.
Times are the processor's, on one thread, and are medians of runs that take turns.
"""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import torch
from pydantic_core import to_json
from transformers import AutoModelForQuestionAnswering

from benchmarks.bridge import input_of
from benchmarks.speed import SQUAD, in_turn, sample_of, timed
from visbert import pipeline
from visbert.core.progress import silent
from visbert.model import hub, models
from visbert.pipeline import workings
from visbert.ui.jobs import Jobs

ROUNDS = {20: 9, 60: 9, 170: 7, 380: 5}
"""By the number of tokens."""


def row(network: torch.nn.Module, tokens: int, rounds: int) -> str:
    """One line of the table. The jobs are timed from the request to the reply's JSON."""
    sample = sample_of(tokens)
    model = models.get(SQUAD)
    inputs = model.inputs(model.encoder.windows(sample)[0])
    picture = workings.picture_of(pipeline.analyze_sample(sample, SQUAD))
    request = {"input": input_of(sample) | {"model": SQUAD.name}, "picture": asdict(picture)}
    jobs = Jobs([], hub=False)

    def plain() -> None:
        with torch.inference_mode():
            network(**inputs, output_hidden_states=True)

    def reply(**fields: object) -> bytes:
        return to_json(jobs.prepare(request | fields)(silent))

    works: dict[str, Callable[[], object]] = {
        "plain": plain,
        "workings": partial(reply, job="workings"),
        "heads": partial(reply, job="heads", layer=9),
    }
    seconds = in_turn(
        {name: partial(timed, work, time.process_time) for name, work in works.items()}, rounds
    )
    ratios = [f"{seconds[job] / seconds['plain']:.2f}" for job in ("workings", "heads")]
    return f"| {tokens} | {1000 * seconds['plain']:.0f} ms | {' | '.join(ratios)} |"


def main() -> None:
    torch.set_num_threads(1)
    network = AutoModelForQuestionAnswering.from_pretrained(hub.weights(SQUAD))
    print("| Tokens | Plain pass | Opening all layers, in passes | One layer's heads, in passes |")
    print("|---|---|---|---|")
    for tokens, rounds in ROUNDS.items():
        print(row(network, tokens, rounds), flush=True)


if __name__ == "__main__":
    main()
