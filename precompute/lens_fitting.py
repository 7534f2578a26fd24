"""Fit a model's tuned lens (Belrose et al. 2023): a start and an end vector for each layer.

Each layer's vectors learn to give the model's own final start and end probabilities from that
layer's states. If the model can abstain, the token that means "no answer" is among the choices.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from tqdm import tqdm

from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.core.sample import Sample
from visbert.model import answering, models
from visbert.model.checkpoints import Checkpoint

_PENALTIES = (1000.0, 100.0)
"""The L2 penalties to choose from, strongest first, since each fit starts from the one before."""
_FEWEST_QUESTIONS = 4


class _Run(NamedTuple):
    """One question's forward pass, for the tokens that an answer can point at."""

    states: Tensor
    """Shape: (layer, token, hidden), without the last layer, in half precision."""
    probabilities: Tensor
    """The model's final start and end probabilities. Shape: (token, 2)."""


def fit(checkpoint: Checkpoint, samples: list[Sample], out: Path) -> None:
    """Fit the lens on these questions, and write it with the revision of the weights."""
    if len(samples) < _FEWEST_QUESTIONS:
        raise InputError(f"There are only {len(samples)} questions. Give a few hundred.")
    model = models.get(checkpoint)
    runs = [_run(model, sample) for sample in tqdm(samples, unit="question")]
    layers = tqdm(range(len(runs[0].states)), unit="layer")
    heads = torch.stack([_fit_layer(runs, layer) for layer in layers])
    with replacing(out) as scratch:
        save_file({"heads": heads}, scratch, {"revision": model.revision})


def _run(model: models.Model, sample: Sample) -> _Run:
    best = answering.read(model, model.encoder.fit(sample))
    logits = best.forward.logits
    assert logits is not None
    choices = list(range(len(logits)))[best.window.context]
    if model.checkpoint.abstains:
        choices.append(best.window.cls)
    return _Run(best.forward.states[:-1, choices].half(), logits[choices].softmax(dim=0))


class _Problem:
    """One layer's tokens, of many questions, in one table."""

    def __init__(self, runs: list[_Run], layer: int) -> None:
        rows = [run.states[layer].float() for run in runs]
        # A softmax ignores the mean.
        self.states = torch.cat([row - row.mean(0) for row in rows]).numpy()
        self.targets = torch.cat([run.probabilities for run in runs]).T.numpy()
        self.sizes = np.array([len(row) for row in rows])

    def loss(self, head: Tensor) -> tuple[float, Tensor]:
        """The cross-entropy and its gradient. Autograd takes ten times as long on this shape."""
        vectors = head.detach().T.contiguous().numpy()
        logits = np.array([self.states @ vector for vector in vectors], float)
        weights = np.exp(logits)
        totals = np.add.reduceat(weights, self.sizes.cumsum() - self.sizes, axis=1)
        cross_entropy = np.log(totals).sum() - (self.targets * logits).sum()

        errors = (weights / totals.repeat(self.sizes, axis=1) - self.targets).astype(np.float32)
        gradient = np.stack([np.ascontiguousarray(row) @ self.states for row in errors], axis=1)
        return cross_entropy, torch.from_numpy(gradient)


def _solve(problems: list[_Problem], penalty: float, start: Tensor) -> Tensor:
    head = start.clone()
    optimizer = torch.optim.LBFGS([head], max_iter=20, line_search_fn="strong_wolfe")
    count = sum(len(problem.sizes) for problem in problems)

    def objective() -> Tensor:
        total = penalty / 2 * head.square().sum()
        slope = penalty * head
        for problem in problems:
            loss, gradient = problem.loss(head)
            total = total + loss
            slope = slope + gradient
        head.grad = slope / count
        return total / count

    optimizer.step(objective)
    return head


def _fit_layer(runs: list[_Run], layer: int) -> Tensor:
    """Choose the penalty on half of the questions, then fit on all. Shape: (hidden, 2)."""
    training = _Problem(runs[0::2], layer)
    validation = _Problem(runs[1::2], layer)
    head = torch.zeros(training.states.shape[1], 2)
    heads = {}
    for penalty in _PENALTIES:
        head = _solve([training], penalty, head)
        heads[penalty] = head
    best = min(heads, key=lambda penalty: validation.loss(heads[penalty])[0])
    return _solve([training, validation], best, heads[best])
