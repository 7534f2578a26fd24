"""The paper's open experiment: are the phases modules that can be trained on their own?

Three ways to spend the same number of steps on bAbI's multi-hop tasks, each with three seeds. Two
begin by teaching a few layers alone to point at the supporting facts: the layers of phase 3, or as
many layers just below them. The third has no such stage. All then train every layer on the answers.
"""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from precompute.finetune import HOPS, fact_loss
from research.origins import origin
from research.result_types import Modules, Way
from visbert.core.sample import Sample, spread
from visbert.model import checkpoints, models, profiles
from visbert.pipeline import result_rows
from visbert.training.curriculum import Example, Recipe
from visbert.training.finetune import Training

SEEDS = (0, 1, 2)
_SQUAD = checkpoints.BUILT_IN["squad"]
_BASE = checkpoints.resolve(_SQUAD.source, abstains=False)
"""The checkpoint without our adapter, which would have to rehearse "no answer" in every run."""
_RECIPE = Recipe(learning_rate=7e-4, rank=16)
_FIRST_STAGE = 1 / 3
"""Of the steps."""
_MOST_TOKENS = 80
"""Of a story. Longer ones are left out, so that nine runs are affordable on a CPU."""


class _Staged(Training):
    def __init__(self, samples: list[Sample], recipe: Recipe, taught: Sequence[int]) -> None:
        """`taught` are the layers of the first stage, counted from 1. Without any there is none."""
        super().__init__(_BASE, samples, recipe)
        self._taught = taught
        self._head = nn.Linear(self.network.config.hidden_size, HOPS).to(self.device)
        blocks = tuple(f".layer.{layer - 1}." for layer in taught)
        self._waiting = []
        for name, weight in self.weights.items():
            if not any(block in name for block in blocks):
                self._waiting.append(weight)
        self.weights |= dict(self._head.named_parameters())

    def batch_loss(self, batch: list[Example], done: float) -> Tensor:
        first_stage = bool(self._taught) and done < _FIRST_STAGE
        for weight in self._waiting:
            weight.requires_grad_(not first_stage)
        if not first_stage:
            return super().batch_loss(batch, done)
        states = self.forward(batch).hidden_states[self._taught[-1]]
        losses = (fact_loss(self._head, *row) for row in zip(batch, states, strict=True))
        return torch.as_tensor(sum(losses)) / len(batch)


def _short(samples: list[Sample]) -> list[Sample]:
    count = models.get(_BASE).encoder.count
    return [sample for sample in samples if count(sample.context) <= _MOST_TOKENS]


def _exact_match(training: Training, tests: list[Sample]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        training.run(Path(folder))
        rows = result_rows.scored(tests, checkpoints.resolve(folder), may_abstain=False)
    return round(sum(getattr(row, "exact_match", 0) for row in rows) / len(rows), 4)


def run(train: list[Sample], test: list[Sample], steps: int, limit: int | None) -> Modules:
    """What the Findings tab shows: each way's layers, and its exact match for each seed."""
    third = profiles.built_in()[_SQUAD.revision].phases.runs[2]
    assert third
    own = third.layers
    ways = {"phase_3": own, "other": range(own.start - len(own), own.start), "none": range(0)}
    train = _short(train)
    tests = spread(_short(test), limit)
    found = {name: Way(layers=list(ways[name]), scores=[]) for name in ways}
    for seed in SEEDS:
        for name, taught in ways.items():
            training = _Staged(train, replace(_RECIPE, steps=steps, seed=seed), taught)
            found[name]["scores"].append(_exact_match(training, tests))
            print(f"Seed {seed}, {name}: {found[name]['scores'][-1]:.1%}", flush=True)
    tasks = sorted({int(sample.topic.split()[1].rstrip(":")) for sample in tests})
    return {
        **origin(_BASE),
        "model": _SQUAD.name,
        "steps": steps,
        "first_stage": round(steps * _FIRST_STAGE),
        "count": len(tests),
        "tasks": tasks,
        "most_tokens": _MOST_TOKENS,
        "ways": found,
    }
