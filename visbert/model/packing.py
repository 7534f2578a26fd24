"""Faster linear layers on a CPU: weights laid out once for oneDNN, not again on every call."""

from typing import Any

import torch
from torch import Tensor, nn

_TYPICAL_TOKENS = 192


def _linear(states: Tensor, weight: Tensor, offset: Tensor | None) -> Tensor:
    result: Tensor = torch.ops.mkldnn._linear_pointwise(states, weight, offset, "none", [], "")
    return result


class PackedLinear(nn.Module):
    """Stands in for an `nn.Linear` whose weights no longer change."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.data, _TYPICAL_TOKENS)
        self.offset = None if linear.bias is None else linear.bias.data.clone()

    def forward(self, states: Tensor) -> Tensor:
        if not (states.requires_grad and torch.is_grad_enabled()):
            return _linear(states, self.packed, self.offset)
        result: Tensor = _Differentiable.apply(states, self)  # type: ignore[no-untyped-call]
        return result


class _Differentiable(torch.autograd.Function):
    """oneDNN's operator has no backward pass. Only the states ever need a gradient."""

    @staticmethod
    def forward(ctx: Any, states: Tensor, layer: PackedLinear) -> Tensor:
        ctx.packed = layer.packed
        return layer.forward(states)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _linear(gradient, ctx.packed.to_dense().T, None), None


def available() -> bool:
    """The operators are private to torch, so they are tried before they are trusted."""
    linear = nn.Linear(32, 16).requires_grad_(False)
    states = torch.linspace(-1, 1, 96).reshape(1, 3, 32)
    try:
        return torch.allclose(PackedLinear(linear)(states), linear(states), atol=1e-5)
    except (AttributeError, RuntimeError):
        return False


def pack(encoder: nn.Module) -> None:
    """Swap the linear layers in place. Without oneDNN the plain ones stay."""
    if not available():
        return
    for parent in list(encoder.modules()):
        for name, child in list(parent.named_children()):
            if type(child) is nn.Linear:
                setattr(parent, name, PackedLinear(child))
