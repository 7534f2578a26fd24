"""Looking inside a forward pass, and changing it, without knowing the architecture.

Every transformer keeps its blocks in one list and calls them in turn. If a block hands back a
state of our choosing, the model's own code does the rest: its last norm, its pooler, its head.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from visbert.core.errors import ModelError
from visbert.core.window import Window
from visbert.model.models import Model, logits_of

Interception = Callable[[int, Callable[[], Any]], Any]
"""Given a call's number and the real call, as a `partial`, returns the block's output."""
Attend = Callable[[Tensor, Callable[[Tensor], Tensor]], Tensor]
"""Given attention's scores and the softmax, returns its weights. Shapes: (…, token, attended)."""


def blocks_of(network: Any) -> nn.ModuleList:
    """A network's transformer blocks."""
    return next(part for part in network.base_model.modules() if isinstance(part, nn.ModuleList))


@contextmanager
def intercepted(network: Any, instead: Interception) -> Iterator[None]:
    """For a while, call `instead` in the place of each of the network's blocks."""
    blocks = blocks_of(network)
    calls = count()

    def forward(real: Callable[..., Any], *args: Any, **options: Any) -> Any:
        return instead(next(calls), partial(real, *args, **options))

    before = [vars(block).get("forward") for block in blocks]
    for block in blocks:
        block.forward = partial(forward, block.forward)
    try:
        yield
    finally:
        for block, own in zip(blocks, before, strict=True):
            del block.forward
            if own:
                block.forward = own


@contextmanager
def plain_attention(network: Any) -> Iterator[None]:
    """The fast kernel never forms the attention weights, so use the plain one for a while."""
    usual = network.config._attn_implementation
    network.set_attn_implementation("eager")
    try:
        yield
    finally:
        network.set_attn_implementation(usual)


class _Softmaxes(TorchFunctionMode):
    """Intercepts attention in any architecture, as the softmax over a (token, token) matrix."""

    def __init__(self, tokens: int, attend: Attend) -> None:
        self._square = (tokens, tokens)
        self._attend = attend
        self.found = False

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        options = kwargs or {}
        if getattr(func, "__name__", "") != "softmax" or args[0].shape[-2:] != self._square:
            return func(*args, **options)
        self.found = True
        return self._attend(args[0], lambda scores: func(scores, *args[1:], **options))


def attending(block: Callable[[], Any], tokens: int, attend: Attend) -> Any:
    """Call a block, with `attend` in the place of its attention's softmax."""
    softmaxes = _Softmaxes(tokens, attend)
    with softmaxes:
        output = block()
    if not softmaxes.found:
        raise ModelError(
            "This model's attention is not from every token to every token, so its answer "
            "cannot be explained. Choose a model such as BERT, RoBERTa or DeBERTa."
        )
    return output


def own_head(model: Model, window: Window, states: Tensor, places: list[int]) -> Tensor:
    """The model's head, applied to every layer at these tokens. Shape: (layer, ...).

    Some models norm their last state before they report it, so take the last layer's logits
    from the real pass.
    """
    with model.running() as network:
        chosen = states[:, places].to(network.device, network.dtype)
        ids = model.inputs(window)["input_ids"][:, places]
        example = _first_block_output(network, ids)
        logits = []
        for state in chosen:
            with intercepted(network, partial(_substitute, example, state)):
                output = network(input_ids=ids, return_dict=True)
            logits.append(logits_of(output, model.task))
        return torch.cat(logits)


def _first_block_output(network: Any, ids: Tensor) -> Any:
    """An example of what a block returns. The other blocks are not run."""
    outputs: list[Any] = []

    def only_the_first(number: int, real: Callable[[], Any]) -> Any:
        if not outputs:
            outputs.append(real())
        return outputs[0]

    with intercepted(network, only_the_first):
        network(input_ids=ids)
    return outputs[0]


def _substitute(example: Any, state: Tensor, number: int, real: Callable[[], Any]) -> Any:
    """Put `state` into a copy of a real block output, which may be padded or transposed."""
    is_bare = isinstance(example, Tensor)
    copy = (example if is_bare else example[0]).clone()
    copy.view(-1, copy.shape[-1])[: len(state)] = state
    return copy if is_bare else (copy, *example[1:])
