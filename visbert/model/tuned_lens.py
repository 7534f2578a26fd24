"""Reading the answer from every layer.

A built-in model has a tuned lens (Belrose et al. 2023): a head for each layer, fitted by
`precompute/lens_fitting.py`. Any other model is read with its own head.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import torch
from safetensors import safe_open
from torch import Tensor

from visbert.core.analysis import Answer
from visbert.core.answers import abstains
from visbert.model import answering, interventions
from visbert.model.answering import BestWindow
from visbert.model.checkpoints import BUILT_IN, TUNED_LENSES
from visbert.model.models import Model

CANDIDATES = 3
Head = Literal["fitted", "own"]


@dataclass(frozen=True)
class LayerAnswers:
    """What the model would answer if it stopped at each layer."""

    head: Head
    logits: Tensor
    """Start and end. Shape: (layer, token, 2)."""
    candidates: list[tuple[Answer, ...]]
    """Each layer's best spans."""
    no_answer: list[float | None]
    """Each layer's probability that there is no answer. None if the model cannot say that."""

    @property
    def settled(self) -> int:
        """The first layer from which what the model says in the end leads without a break."""
        leaders = []
        for spans, no_answer in zip(self.candidates, self.no_answer, strict=True):
            leaders.append(None if abstains(no_answer) else spans[0].span)
        return settled(leaders)


def path_of(name: str) -> Path:
    """The file of a built-in model's tuned lens."""
    return TUNED_LENSES / f"{name}.safetensors"


@cache
def _stored_heads(name: str, revision: str) -> Tensor | None:
    if not path_of(name).exists():
        return None
    with safe_open(path_of(name), "pt") as file:
        if file.metadata()["revision"] != revision:
            return None  # fitted for other weights
        stored: Tensor = file.get_tensor("heads")
        return stored


def heads(model: Model) -> Tensor | None:
    """The tuned lens for the layers below the last, if one is fitted. Shape: (layer, hidden, 2)."""
    name = model.checkpoint.name
    if name not in BUILT_IN:
        return None
    if model.checkpoint.abstains and not BUILT_IN[name].abstains:
        return None  # its lens was fitted without [CLS]
    return _stored_heads(name, model.revision)


def layer_logits(model: Model, best: BestWindow) -> tuple[Tensor, Head]:
    """Start and end logits at every layer, shape (layer, token, 2), and whose head gave them."""
    earlier = best.forward.states[:-1]
    final = best.forward.logits
    assert final is not None
    if (fitted := heads(model)) is not None:
        return torch.cat([earlier @ fitted, final[None]]), "fitted"
    own = interventions.own_head(model, best.window, earlier, list(range(len(final))))
    return torch.cat([own, final[None]]), "own"


def read(model: Model, best: BestWindow, context: str) -> LayerAnswers:
    """Read each layer of a run that has logits."""
    logits, head = layer_logits(model, best)
    candidates, scores = answering.candidates(best.window, context, logits, CANDIDATES)
    no_answer: list[float | None] = [None] * len(logits)
    if best.no_answer is not None:
        nulls = answering.null_score(best.window, logits).tolist()
        no_answer = list(map(answering.no_answer_probability, nulls, scores))
        no_answer[-1] = best.no_answer  # this one weighs all windows of a long context
    return LayerAnswers(head, logits, candidates, no_answer)


def settled(leaders: Sequence[object]) -> int:
    """Given what leads in each layer, the first from which the last one's leader stays."""
    layer = len(leaders) - 1
    while layer > 0 and leaders[layer - 1] == leaders[-1]:
        layer -= 1
    return layer
