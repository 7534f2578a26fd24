"""Fit a model's per-layer heads, and the chance that its answer is right.

Each head learns to give the model's own final start and end probabilities from its layer. The
chance is a logistic regression. Its features come from heads that did not see the question.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from tqdm import tqdm

from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.core.sample import Sample
from visbert.core.scoring import score
from visbert.core.window import Window
from visbert.model import answering, models, tuned_lens
from visbert.model.checkpoints import Checkpoint

_PENALTIES = (1000.0, 100.0)
_FEWEST = 4


@dataclass(frozen=True)
class Seen:
    context: str
    window: Window
    states: Tensor
    """Shape: (layer, token, hidden), without the last layer, in half precision."""
    final: Tensor
    no_answer: float | None
    right: bool


def fit(checkpoint: Checkpoint, samples: list[Sample], out: Path) -> None:
    model = models.get(checkpoint)
    seen = [_run(model, sample) for sample in tqdm(samples, unit="question")]
    if len(seen) < _FEWEST:
        raise InputError(f"There are only {len(seen)} questions. Give a few hundred with answers.")
    halves = seen[0::2], seen[1::2]
    fits = [_fit_layer(halves, layer) for layer in tqdm(range(len(seen[0].states)), unit="layer")]
    *crossed, heads = torch.stack(fits, dim=1)  # each: (layer, hidden, 2)
    features = [
        _features(s, other) for half, other in zip(halves, crossed[::-1], strict=True) for s in half
    ]
    chance = _calibrate(np.array(features), np.array([s.right for half in halves for s in half]))
    with replacing(out) as scratch:
        tensors = {"heads": heads.contiguous(), "chance": chance}
        save_file(tensors, scratch, {"revision": model.revision})


def _run(model: models.Model, sample: Sample) -> Seen:
    sample = model.encoder.fit(sample)
    reading = answering.read(model, sample)
    answer = answering.required(reading.answer, model.checkpoint.name)
    forward, right = reading.forward, bool(score(answer.text, sample.answers).exact)
    assert forward.logits is not None
    states = forward.states[:-1].half()
    return Seen(sample.context, reading.window, states, forward.logits, reading.no_answer, right)


class _Problem:
    """One layer's context tokens, of many questions, in one table."""

    def __init__(self, seen: list[Seen], layer: int) -> None:
        rows = [s.states[layer, s.window.context].float() for s in seen]
        # A softmax ignores the mean.
        self.states = torch.cat([row - row.mean(0) for row in rows]).numpy()
        self.targets = torch.cat([s.final[s.window.context].softmax(0) for s in seen]).T.numpy()
        self.sizes = np.array([len(row) for row in rows])

    def loss(self, head: Tensor) -> tuple[float, Tensor]:
        """The cross-entropy and its gradient. Autograd takes ten times as long on this shape."""
        logits = np.array([self.states @ v for v in head.detach().T.contiguous().numpy()], float)
        weights = np.exp(logits)
        totals = np.add.reduceat(weights, self.sizes.cumsum() - self.sizes, axis=1)
        errors = (weights / totals.repeat(self.sizes, axis=1) - self.targets).astype(np.float32)
        gradient = np.stack([np.ascontiguousarray(row) @ self.states for row in errors], axis=1)
        return np.log(totals).sum() - (self.targets * logits).sum(), torch.from_numpy(gradient)


def _solve(problems: list[_Problem], penalty: float, start: Tensor) -> Tensor:
    head = start.clone()
    optimizer = torch.optim.LBFGS([head], max_iter=20, line_search_fn="strong_wolfe")
    count = sum(len(problem.sizes) for problem in problems)

    def objective() -> Tensor:
        losses, gradients = zip(*(problem.loss(head) for problem in problems), strict=True)
        head.grad = sum(gradients, penalty * head) / count
        return sum(losses, penalty / 2 * head.square().sum()) / count

    optimizer.step(objective)
    return head


def _fit_layer(halves: tuple[list[Seen], list[Seen]], layer: int) -> Tensor:
    """The heads of each half and of both, with the penalty that suits the other half best."""
    a, b = (_Problem(half, layer) for half in halves)
    heads = [torch.zeros(a.states.shape[1], 2)] * 2
    tried = []
    for penalty in _PENALTIES:
        heads = [_solve([p], penalty, head) for p, head in zip((a, b), heads, strict=True)]
        tried.append((b.loss(heads[0])[0] + a.loss(heads[1])[0], penalty, heads))
    _, penalty, heads = min(tried, key=lambda attempt: attempt[0])
    return torch.stack([*heads, _solve([a, b], penalty, (heads[0] + heads[1]) / 2)])


def _features(seen: Seen, heads: Tensor) -> list[float]:
    logits = torch.cat([seen.states.float() @ heads, seen.final[None]])
    candidates, _ = answering.candidates(seen.window, seen.context, logits, tuned_lens.CANDIDATES)
    support = answering.probability(seen.window, logits, candidates[-1][0].span)
    return tuned_lens.features(candidates, seen.no_answer, support)


def _calibrate(features: np.ndarray, right: np.ndarray) -> Tensor:
    """The weights of the features, then the offset."""
    if right.all() or not right.any():
        raise InputError("The answers are all right or all wrong. Give more varied questions.")
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 1e-6)
    fitted = LogisticRegression(C=0.3).fit((features - mean) / spread, right)
    weights = np.where(spread > 1e-6, fitted.coef_[0] / spread, 0)
    return torch.tensor([*weights, fitted.intercept_[0] - weights @ mean], dtype=torch.float32)
