"""Attention knockout: in which layers question and context must see each other for an answer.

The input is cut where its second text begins, so for BERT [CLS] and the first [SEP] are on the
question's side.
"""

from collections.abc import Callable, Collection
from functools import cache, partial
from math import exp
from typing import Any

import torch
from torch import Tensor

from visbert.core.phases import Run
from visbert.core.progress import Progress, silent
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.interventions import attending, intercepted, plain_attention
from visbert.model.models import Model, logits_of

ENOUGH = 0.5
"""A range of layers is enough if it keeps this share of the answer's probability."""


class Knockout:
    """Forward passes in which question and context attend to each other only in some layers."""

    def __init__(self, model: Model, window: Window, span: Span) -> None:
        self._model = model
        self._window = window
        self._span = span
        self.depth: int = model.load().config.num_hidden_layers
        question_start = [piece.side for piece in window.pieces].index("question")
        is_first = torch.arange(len(window.pieces)) < max(question_start, window.context.start)
        self._across = is_first[:, None] != is_first
        self._outputs: dict[tuple[bool, ...], Any] = {}
        """Cached block outputs, keyed by which blocks up to that one allowed attention across."""

    def log_probability(self, layers: Collection[int]) -> float:
        """The span's log probability if the two sides see each other only in these layers."""
        opened = tuple(layer in layers for layer in range(1, self.depth + 1))
        # Keep only the outputs that a later pass may reuse, as all would take gigabytes.
        self._outputs = {
            key: output
            for key, output in self._outputs.items()
            if len(set(key)) == 1 or key == opened[: len(key)]
        }
        with (
            self._model.running() as network,
            plain_attention(network),
            intercepted(network, partial(self._block, opened)),
        ):
            logits = logits_of(network(**self._model.inputs(self._window), return_dict=True))
        return float(answering.log_probability(self._window, logits[0], self._span))

    def _block(self, opened: tuple[bool, ...], number: int, real: Callable[[], Any]) -> Any:
        key = opened[: number + 1]
        if key in self._outputs:
            return self._outputs[key]
        if opened[number]:
            self._outputs[key] = real()
        else:
            self._outputs[key] = attending(real, len(self._across), self._within_sides)
        return self._outputs[key]

    def _within_sides(self, scores: Tensor, softmax: Callable[[Tensor], Tensor]) -> Tensor:
        return softmax(scores.masked_fill(self._across.to(scores.device), -torch.inf))


def matching(
    model: Model, window: Window, span: Span, plain: float, progress: Progress = silent
) -> tuple[Run | None, float]:
    """The layers in which attention to the question is enough, and the share of probability kept.

    `plain` is the span's log probability without any knockout.
    """
    knockout = Knockout(model, window, span)

    @cache
    def kept(run: Run | None) -> float:
        progress("Finding the layers that use the question", None)
        if run == (1, knockout.depth):
            return 1.0
        return exp(knockout.log_probability(run.layers if run else ()) - plain)

    run = shortest_run(kept, knockout.depth)
    return run, min(1.0, kept(run))


def shortest_run(kept: Callable[[Run | None], float], depth: int) -> Run | None:
    """The shortest run that keeps enough; of equally short ones, the one that keeps most.

    It is a two-pointer search from the last layer: the start moves down until enough is kept,
    then the end does. That is exact if widening a run never loses what was enough. In any case the
    result keeps enough, and would not without its first layer or its last.
    """

    def enough(start: int, end: int) -> bool:
        return start <= end and kept(Run(start, end)) >= ENOUGH

    if kept(None) >= ENOUGH:
        return None
    best = Run(1, depth)
    start = depth
    end = depth
    while start >= 1:
        if enough(start, end):
            while enough(start + 1, end):
                start += 1
            best = min(Run(start, end), best, key=lambda run: (run.end - run.start, -kept(run)))
            end -= 1
            start = min(start, end)
        elif end < depth and not enough(1, end):
            break
        else:
            start -= 1
            end = min(end, start + best.end - best.start)
    return best
