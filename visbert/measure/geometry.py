"""The tokens of every layer in the full hidden space. All measurements start from here."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor


def cosines(gram: Tensor) -> Tensor:
    """From Gram matrices. Shape: (layer, token, token)."""
    scale = gram.diagonal(dim1=1, dim2=2).clamp(min=1e-12).rsqrt()
    return gram * scale[:, :, None] * scale[:, None]


class Geometry:
    """Centred hidden states. The centre is the mean of the `fitted` tokens alone."""

    def __init__(self, states: Tensor, fitted: Sequence[bool] | Tensor) -> None:
        self.fitted = torch.as_tensor(fitted)
        weights = self.fitted.to(states.dtype) / self.fitted.sum()
        self.centred = states - (weights @ states)[:, None]
        """Shape: (layer, token, hidden)."""
        self.gram = self.centred @ self.centred.transpose(1, 2)
        """The Gram matrices. Shape: (layer, token, token)."""
        self.squares = self.gram.diagonal(dim1=1, dim2=2).clamp(min=0)
        """Squared distances from the centre. Shape: (layer, token)."""

    @cached_property
    def similarity(self) -> Tensor:
        """Cosines of the centred states. Shape: (layer, token, token)."""
        return cosines(self.gram)

    @cached_property
    def gram_to_fitted(self) -> Tensor:
        """The Gram matrices' columns of the fitted tokens. Shape: (layer, token, fitted)."""
        return torch.from_numpy(self.gram.numpy().compress(self.fitted.numpy(), axis=2))

    @cached_property
    def distances(self) -> Tensor:
        """Squared distances from every token to the fitted ones. Shape: (layer, token, fitted)."""
        sums = self.squares[:, :, None] + self.squares[:, None, self.fitted]
        return sums.sub_(self.gram_to_fitted, alpha=2).clamp_(min=0)
