"""A block's output as a plain sum, and the size of what each token takes from each other.

A layer norm is not linear, because it divides by its input's standard deviation. With that number
held at its value in one run it is, and the block's output becomes a sum of what attention brought,
what the feed-forward network added, and the rest (Kobayashi et al. 2021, "Incorporating Residual
and Normalization Layers into Analysis of Masked Language Models").

An attention weight says little alone: the tokens with the largest weights often have values near
zero. What arrives is the weight times the value, after the output projection (Kobayashi et al.
2020, "Attention is Not Only a Weight").

The browser's graph traces this file, so nothing here may branch on a tensor's values or size.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn


class FrozenNorm(NamedTuple):
    """A layer norm whose standard deviations are held at their values in one run."""

    scale: Tensor
    """Shape: (token, hidden)."""
    bias: Tensor

    @staticmethod
    def of(norm: nn.LayerNorm, inputs: Tensor) -> "FrozenNorm":
        """`inputs` is what the norm was given in that run. Shape: (token, hidden)."""
        centred = inputs - inputs.mean(-1, keepdim=True)
        variance = (centred * centred).mean(-1, keepdim=True)
        return FrozenNorm(norm.weight / (variance + norm.eps).sqrt(), norm.bias)

    def linear(self, part: Tensor) -> Tensor:
        """What becomes of one part of the input. The bias belongs to no part."""
        return (part - part.mean(-1, keepdim=True)) * self.scale


@dataclass(frozen=True, kw_only=True)
class BlockRun:
    """What happened inside one block. Unless a field says otherwise, it is (token, hidden)."""

    before: Tensor
    weights: Tensor
    """The attention weights. Shape: (head, token, attended token)."""
    values: Tensor
    """The heads' values, side by side."""
    output_matrix: Tensor
    """Attention's output projection. Shape: (hidden, hidden), with the inputs first."""
    output_bias: Tensor
    attention_norm: FrozenNorm | None
    """The norm of the state after attention. GPT-2 has none, as it norms a copy beforehand."""
    feed_forward: Tensor
    output_norm: FrozenNorm | None
    """The norm of the state after the feed-forward network. GPT-2 has one in its last layer."""


class BlockParts(NamedTuple):
    """The state after a block is the state before it plus these. Shapes: (token, hidden)."""

    attention: Tensor
    feed_forward: Tensor
    rescaling: Tensor


def parts(run: BlockRun) -> BlockParts:
    """Split a block's change of every token's state. No part is found by subtracting the others."""
    mixed = (run.weights @ _by_head(run)).transpose(0, 1).flatten(1)
    attention = mixed @ run.output_matrix
    kept = run.before + run.output_bias
    feed_forward = run.feed_forward
    if run.attention_norm is not None:
        attention = run.attention_norm.linear(attention)
        kept = run.attention_norm.linear(kept) + run.attention_norm.bias
    if run.output_norm is not None:
        attention = run.output_norm.linear(attention)
        feed_forward = run.output_norm.linear(feed_forward)
        kept = run.output_norm.linear(kept) + run.output_norm.bias
    return BlockParts(attention, feed_forward, rescaling=kept - run.before)


def passed_on(run: BlockRun) -> Tensor:
    """What each token passes on at a weight of 1. Shape: (head, token, hidden)."""
    values = _by_head(run)
    return values @ run.output_matrix.reshape(values.shape[0], values.shape[2], -1)


def arriving(weights: Tensor, vectors: Tensor) -> Tensor:
    """The length of what each token takes from each other, all heads together.

    `vectors` is from `passed_on`. Shape of the result: (token, source).

    The sums themselves would be (token, source, hidden), which is 450 MB for 384 tokens. Their
    lengths follow from each source's small Gram matrix of its heads.
    """
    by_source = vectors.transpose(0, 1)  # (source, head, hidden)
    gram = by_source @ by_source.transpose(1, 2)  # (source, head, head)
    taken = weights.permute(2, 0, 1).contiguous()  # (source, head, token)
    squares = ((gram @ taken) * taken).sum(1)
    return squares.clamp(min=0).sqrt().transpose(0, 1)


def _by_head(run: BlockRun) -> Tensor:
    """The values. Shape: (head, token, head's width)."""
    heads = run.weights.shape[0]
    return torch.reshape(run.values, (run.values.shape[0], heads, -1)).transpose(0, 1)
