"""Start and end logits for many windows at once, without hidden states."""

from collections.abc import Iterator, Sequence

from torch import Tensor

from visbert.core.window import Window
from visbert.model import loading, turns
from visbert.model.models import Model, logits_of

BATCH_TOKENS = 1024
_IGNORE_PADDING = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert", "electra")
"""Padding changes the answers of some other architectures, so their batches have none."""


def logits(model: Model, windows: Sequence[Window]) -> list[Tensor]:
    """For each window, shape (token, 2)."""
    lengths = [len(window.pieces) for window in windows]
    padded = model.load().config.model_type in _IGNORE_PADDING
    found: dict[int, Tensor] = {}
    for batch in _batches(lengths, padded=padded):
        turns.pause()
        with model.running() as network:
            inputs = loading.inputs([windows[number] for number in batch], model.encoder)
            inputs = {name: values.to(network.device) for name, values in inputs.items()}
            rows = logits_of(network(**inputs, return_dict=True))
        for number, row in zip(batch, rows, strict=True):
            found[number] = row[: lengths[number]]
            model.require_finite(found[number])
    return [found[number] for number in range(len(windows))]


def _batches(lengths: list[int], *, padded: bool) -> Iterator[list[int]]:
    """The windows' numbers, longest first, so that a batch needs little padding."""
    waiting = sorted(range(len(lengths)), key=lambda number: -lengths[number])
    while waiting:
        longest = lengths[waiting[0]]
        batch = waiting[: BATCH_TOKENS // longest]
        if not padded:
            batch = [number for number in batch if lengths[number] == longest]
        yield batch
        waiting = waiting[len(batch) :]
