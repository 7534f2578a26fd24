"""Which tokens one token attends to, computed on request."""

from functools import lru_cache
from typing import Any

import torch
from torch import Tensor

from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.model import interventions, models
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import muting

STRONGEST = 12


def of_token(
    sample: Sample, checkpoint: Checkpoint, start: int, token: int, mute: tuple[str, ...] = ()
) -> dict[str, Any]:
    """For each block, the mean of its heads and then each head: a list of [token, weight].

    `start` picks the window, by where it begins in the context.
    """
    weights, targets = _strongest(sample, checkpoint, start, mute)
    if not 0 <= token < weights.shape[2]:
        raise InputError("That token is not in this text. Analyze the text again.")
    return {
        "blocks": [
            [
                [[i, round(w, 4)] for i, w in zip(*head, strict=True)]
                for head in zip(*block, strict=True)
            ]
            for block in zip(
                targets[:, :, token].tolist(), weights[:, :, token].tolist(), strict=True
            )
        ]
    }


@lru_cache(2)
def _strongest(
    sample: Sample, checkpoint: Checkpoint, start: int, mute: tuple[str, ...]
) -> tuple[Tensor, Tensor]:
    """Keep the top weights, as all would take 400 MB. Shapes: (block, 1 + head, token, top)."""
    model = models.get(checkpoint)
    if sample.question:
        windows = model.encoder.windows(sample)
    else:
        windows = [model.encoder.single(sample.context, masks=model.task == "masked_word")]
    window = next((window for window in windows if window.span.start == start), None)
    if window is None:
        raise InputError("This model reads the text otherwise. Analyze the text again.")
    window = window.muting(muting.places(sample, window, mute))
    tops = [
        torch.cat([block.mean(0, keepdim=True), block]).topk(min(STRONGEST, len(window.pieces)))
        for block in interventions.attention(model, window)
    ]
    return torch.stack([top.values for top in tops]), torch.stack([top.indices for top in tops])
