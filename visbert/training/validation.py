"""Scoring the held-out questions during a run, and keeping the best step."""

from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from torch import Tensor

from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.model.checkpoints import Checkpoint
from visbert.model.models import Model
from visbert.pipeline import result_rows
from visbert.training.curriculum import Recipe

_FEWEST_CHECKS = 4
_MOST_CHECKS = 10
_EXAMPLES_PER_SCORED = 2
"""A run gets more checks only while it trains on this many examples for each one that it scores."""

Rows = list[dict[str, Any] | None]
"""A Result's dict for each held-out question, or None where the model cannot read it."""


class InTraining(Model):
    """A network in training, as a Model, so that it is scored by the code of `evaluate`."""

    def __init__(self, checkpoint: Checkpoint, network: Any, *, abstains: bool) -> None:
        super().__init__(checkpoint, "qa")
        self.checkpoint = replace(self.checkpoint, abstains=abstains)
        self._in_training = network

    def load(self, progress: Progress = silent) -> Any:
        return self._in_training


@dataclass
class History:
    """The checks so far. It holds only plain data and tensors, to be saved with the run."""

    before: Rows = field(default_factory=list)
    f1: dict[int, float] = field(default_factory=dict)
    """The mean F1 at each step that was checked, from 0 to 100."""
    best_step: int = 0
    best_rows: Rows = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    def add(self, step: int, rows: Rows, weights: dict[str, Tensor]) -> None:
        """Note a check. Of equally good steps, the later one is kept."""
        self.f1[step] = 100 * fmean(row["f1"] for row in rows if row)
        if self.f1[step] == max(self.f1.values()):
            self.best_step = step
            self.best_rows = rows
            self.best_weights = {name: values.detach().clone() for name, values in weights.items()}


def steps_to_check(recipe: Recipe, held_out: int) -> set[int]:
    """Evenly spaced steps that end with the last. None if nothing is held out."""
    if not held_out:
        return set()
    affordable = recipe.steps * recipe.batch_size // (_EXAMPLES_PER_SCORED * held_out)
    count = min(max(affordable, _FEWEST_CHECKS), _MOST_CHECKS, recipe.steps)
    return {recipe.steps * number // count for number in range(1, count + 1)}


def score(model: Model, samples: list[Sample]) -> Rows:
    """The rows that `evaluate` would give for these samples as a file."""
    may_abstain = any(sample.unanswerable for sample in samples)
    found = result_rows.scored_by(model, samples, may_abstain=may_abstain)
    if all(isinstance(row, InputError) for row in found):
        raise InputError(f"No held-out question could be run. The last one: {found[-1]}")
    return [row.to_dict() if isinstance(row, Result) else None for row in found]


def results(rows: Rows) -> list[Result]:
    """The rows of the questions that could be run."""
    return [adapter(Result).validate_python(row) for row in rows if row]
