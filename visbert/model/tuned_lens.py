"""Reading the answer from every layer, and the calibrated confidence (`chance`) of the last.

`python -m precompute readout` fits both for the built-in models, following the tuned lens (Belrose
et al. 2023). Any other model is read with its own head, and has no calibrated confidence.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import torch
from safetensors import safe_open
from torch import Tensor

from visbert.core.analysis import Answer
from visbert.core.answers import same
from visbert.model import interventions
from visbert.model.answering import BestWindow
from visbert.model.checkpoints import BUILT_IN, TUNED_LENSES
from visbert.model.models import Model

CANDIDATES = 3


def path_of(name: str) -> Path:
    return TUNED_LENSES / f"{name}.safetensors"


@cache
def _fitted(name: str, revision: str) -> dict[str, Tensor] | None:
    if name not in BUILT_IN or not path_of(name).exists():
        return None
    with safe_open(path_of(name), "pt") as file:
        if file.metadata()["revision"] != revision:
            return None  # fitted for other weights
        return {key: file.get_tensor(key) for key in ("heads", "chance")}


def heads(model: Model) -> Tensor | None:
    """The tuned lens for the layers below the last, if one is fitted. Shape: (layer, hidden, 2)."""
    fitted = _fitted(model.checkpoint.name, model.revision)
    return fitted["heads"] if fitted else None


def layer_logits(model: Model, reading: BestWindow) -> tuple[Tensor, Literal["fitted", "own"]]:
    """Start and end logits at every layer, shape (layer, token, 2), and whose head gave them."""
    states, final = reading.forward.states, reading.forward.logits
    assert final is not None
    if (fitted := heads(model)) is not None:
        return torch.cat([states[:-1] @ fitted, final[None]]), "fitted"
    places = list(range(len(final)))
    early = interventions.own_head(model, reading.window, states[:-1], places)
    return torch.cat([early, final[None]]), "own"


def settled(candidates: Sequence[Sequence[Answer]]) -> int:
    """The first layer from which the final answer leads without a break."""
    leaders = [[answer[:3] for answer in layer[:1]] for layer in candidates]
    return next((i + 1 for i in reversed(range(len(leaders))) if leaders[i] != leaders[-1]), 0)


def features(
    candidates: Sequence[Sequence[Answer]], no_answer: float | None, support: Tensor
) -> list[float]:
    """The calibrated confidence's inputs. `support` is the final answer's probability by layer."""

    def log_odds(probability: float) -> float:
        return math.log((probability + 1e-4) / (1 - probability + 1e-4))

    # The same words at another place are no rival: they share the answer's probability.
    answer = candidates[-1][0]
    alike = [c for c in candidates[-1] if c is answer or same(c.text, answer.text)]
    rivals = [c for c in candidates[-1] if c not in alike]
    depth = len(candidates) - 1
    return [
        log_odds(min(1, sum(c.probability for c in alike))),
        log_odds(rivals[0].probability if rivals else 0),
        log_odds(0.5 if no_answer is None else no_answer),
        math.log(max(1, len(answer.text.split()))),
        settled(candidates) / depth,
        float(support[2 * depth // 3 : depth].mean()),
    ]


def chance(model: Model, found: list[float]) -> float | None:
    fitted = _fitted(model.checkpoint.name, model.revision)
    # Overriding `abstains` changes a feature, so the calibration no longer applies.
    if not fitted or model.checkpoint.abstains != BUILT_IN[model.checkpoint.name].abstains:
        return None
    return round(float((fitted["chance"] @ torch.tensor([*found, 1])).sigmoid()), 3)
