"""Activation patching: put states of a clean run into an edited run, and see what returns.

A layer's states are those that enter the next block, or for the last layer those that leave it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

import torch
from torch import Tensor

from visbert.core.errors import ModelError
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.interventions import intercepted
from visbert.model.models import Model, logits_of

Pairs = Sequence[tuple[int, int]]
"""Indices of the same token: (in the clean run, in the edited run)."""
Change = Callable[[int, Tensor], Tensor]
"""Given a layer and its states, returns the states to go on with. Shapes: (1, token, hidden)."""


class Run:
    """A forward pass on one input, cached so that it can be rerun from any layer."""

    def __init__(
        self, model: Model, window: Window, answer: Span, embeddings: Tensor | None = None
    ) -> None:
        """If given, `embeddings` take the place of layer 0."""
        self._model = model
        self._window = window
        self._answer = answer
        self._depth: int = model.load().config.num_hidden_layers
        self._outputs: list[Any] = []
        self.states: list[Tensor] = []
        """By layer. Shapes: (1, token, hidden)."""

        def keep(layer: int, states: Tensor) -> Tensor:
            _check_shape(states, window)
            if layer == 0 and embeddings is not None:
                states = embeddings
            self.states.append(states)
            return states

        with model.running() as network:
            self.log_probability = float(self._pass(network, keep))

    def at_these_positions(self, clean: Window, answer: Span, twins: Pairs) -> "Run":
        """Run the clean text with each unchanged token at the position that it has in this run.

        An added sentence shifts every later token, which alone changes their states. Only layer 0
        holds absolute positions, so the clean run takes its layer 0 from this one. A token that
        the edit removed follows the one before it.
        """
        own = self._window
        position_of = dict(twins) | dict(zip(_special(clean), _special(own), strict=True))
        parts = []
        position = -1
        for is_kept, run in groupby(range(len(clean.pieces)), key=position_of.__contains__):
            tokens = list(run)
            if is_kept:
                parts.append(self.states[0][:, [position_of[token] for token in tokens]])
                position = position_of[tokens[-1]]
            else:
                start = min(position + 1, self._model.encoder.size - len(tokens))
                pieces = own.pieces[:start] + [clean.pieces[token] for token in tokens]
                placed = replace(own, pieces=pieces, muted=frozenset())
                parts.append(_embeddings(self._model, placed)[:, start:])
        return Run(self._model, clean, answer, torch.cat(parts, dim=1))

    def patched(self, clean: "Run", layer: int, twins: Pairs) -> float:
        """The answer's log probability, with these tokens' states at one layer from `clean`."""
        theirs, ours = _unzipped(twins)
        restored = clean.states[layer][0, theirs]
        if torch.equal(restored, self.states[layer][0, ours]):
            return self.log_probability

        def patch(number: int, states: Tensor) -> Tensor:
            if number != layer:
                return states
            states = self.states[layer].clone()
            states[0, ours] = restored
            return states

        with self._model.running() as network:
            return float(self._pass(network, patch, skipped=layer))

    def estimated(self, clean: "Run", twins: Pairs) -> Tensor:
        """What patching each token alone would add to the log probability, to the first order.

        This is attribution patching: one gradient serves all. It is good enough to rank tokens,
        and no more. Shape: (twin, layer).
        """
        theirs, ours = _unzipped(twins)
        watched: list[Tensor] = []

        def watch(layer: int, states: Tensor) -> Tensor:
            watched.append(states if layer else states.detach().requires_grad_())
            return watched[-1]

        with self._model.running(gradients=True) as network:
            gradients = torch.autograd.grad(self._pass(network, watch), watched)
        gains = []
        for layer, gradient in enumerate(gradients):
            step = clean.states[layer][0, theirs] - self.states[layer][0, ours]
            gains.append((gradient[0, ours] * step).sum(1))
        return torch.stack(gains, dim=1).double().cpu().nan_to_num(0)

    def _pass(self, network: Any, change: Change, skipped: int = 0) -> Tensor:
        """The answer's log probability. The first `skipped` blocks return their cached outputs."""

        def block(number: int, real: Any) -> Any:
            if number < skipped:
                output = self._outputs[number]
            else:
                output = _called_on(real, change(number, _input_of(real)))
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


class _Embedded(Exception):
    """Ends a forward pass once its embeddings are known."""


def _embeddings(model: Model, window: Window) -> Tensor:
    """Layer 0, without running any block. Shape: (1, token, hidden)."""
    found: list[Tensor] = []

    def stop(number: int, real: Any) -> None:
        found.append(_input_of(real))
        raise _Embedded

    with model.running() as network, intercepted(network, stop), suppress(_Embedded):
        network(**model.inputs(window))
    _check_shape(found[0], window)
    return found[0]


def _check_shape(states: Tensor, window: Window) -> None:
    if states.shape[:2] != (1, len(window.pieces)):
        raise ModelError(
            "This model's layers do not hold one state for each token, so they cannot be "
            "patched. Choose a model such as BERT, RoBERTa or DeBERTa."
        )


def _input_of(call: Any) -> Tensor:
    """The states that a block is called with."""
    states: Tensor = call.args[0] if call.args else call.keywords["hidden_states"]
    return states


def _called_on(call: Any, states: Tensor) -> Any:
    """Call a block with other states."""
    if call.args:
        return call.func(states, *call.args[1:], **call.keywords)
    return call(hidden_states=states)


def _special(window: Window) -> list[int]:
    return [token for token, piece in enumerate(window.pieces) if piece.side == "special"]


def _unzipped(pairs: Pairs) -> tuple[list[int], list[int]]:
    return [first for first, _ in pairs], [second for _, second in pairs]
