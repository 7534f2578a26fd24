"""Activation patching: put states of a clean run into an edited run, and see what returns.

A layer's states are those that enter the next block, or for the last layer those that leave it.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from visbert.core.errors import ModelError
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.interventions import intercepted
from visbert.model.models import Model, logits_of

Twins = Sequence[tuple[int, int]]
"""Pairs of indices of the same token: (in the clean run, in the edited run)."""
Change = Callable[[int, Tensor], Tensor]
"""Given a layer and its states, returns the states to go on with. Shapes: (1, token, hidden)."""


class Run:
    """A forward pass on one input, cached so that it can be rerun from any layer."""

    def __init__(self, model: Model, window: Window, answer: Span) -> None:
        self._model, self._window, self._answer = model, window, answer
        self._depth: int = model.load().config.num_hidden_layers
        self._outputs: list[Any] = []
        self.states: list[Tensor] = []
        """By layer. Shapes: (1, token, hidden)."""

        def keep(layer: int, states: Tensor) -> Tensor:
            if states.shape[:2] != (1, len(window.pieces)):
                raise ModelError(
                    "This model's layers do not hold one state for each token, so they cannot be "
                    "patched. Choose a model such as BERT, RoBERTa or DeBERTa."
                )
            self.states.append(states)
            return states

        with model.running() as network:
            self.log_probability = float(self._pass(network, keep))

    def patched(self, clean: "Run", layer: int, twins: Twins) -> float:
        """The answer's log probability, with these tokens' states at one layer from `clean`."""
        theirs, ours = ([pair[side] for pair in twins] for side in (0, 1))

        def patch(number: int, states: Tensor) -> Tensor:
            if number != layer:
                return states
            states = self.states[layer].clone()
            states[0, ours] = clean.states[layer][0, theirs]
            return states

        with self._model.running() as network:
            return float(self._pass(network, patch, skipped=layer))

    def estimated(self, clean: "Run", twins: Twins) -> Tensor:
        """What patching each token alone would add to the log probability, to the first order.

        This is attribution patching: one gradient serves all. Shape: (twin, layer).
        """
        theirs, ours = ([pair[side] for pair in twins] for side in (0, 1))
        watched: list[Tensor] = []

        def watch(layer: int, states: Tensor) -> Tensor:
            watched.append(states if layer else states.detach().requires_grad_())
            return watched[-1]

        with self._model.running(gradients=True) as network:
            gradients = torch.autograd.grad(self._pass(network, watch), watched)
        rows = zip(gradients, clean.states, self.states, strict=True)
        gains = [(g[0, ours] * (new[0, theirs] - old[0, ours])).sum(1) for g, new, old in rows]
        return torch.stack(gains, dim=1).double().cpu().nan_to_num(0)

    def _pass(self, network: Any, change: Change, skipped: int = 0) -> Tensor:
        """The answer's log probability. The first `skipped` blocks return their cached outputs."""

        def block(number: int, real: Any) -> Any:
            if number < skipped:
                output = self._outputs[number]
            elif real.args:
                output = real.func(change(number, real.args[0]), *real.args[1:], **real.keywords)
            else:
                output = real(hidden_states=change(number, real.keywords["hidden_states"]))
            if number == len(self._outputs):
                self._outputs.append(output)
            if number < self._depth - 1:
                return output
            if isinstance(output, Tensor):
                return change(self._depth, output)
            return change(self._depth, output[0]), *output[1:]

        with intercepted(network, block):
            logits = logits_of(network(**self._model.inputs(self._window), return_dict=True))[0]
        return answering.log_probability(self._window, logits.double(), self._answer)
