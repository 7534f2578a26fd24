"""The losses of span extraction. Logits have the shape (example, token, 2): start and end."""

from collections.abc import Sequence

import torch
from torch import Tensor

from visbert.training.curriculum import Example

_MASKED = -1e4


def answer_losses(batch: Sequence[Example], logits: Tensor, *, with_cls: bool) -> Tensor:
    """The negative log-likelihood of the true start and end tokens. Shape: (example,).

    The softmax is over the context and, `with_cls`, the token that means "no answer".
    """
    mask = _context_mask(batch, logits)
    if with_cls:
        for row, example in enumerate(batch):
            mask[row, example.window.cls] = 0

    def loss(scores: Tensor, targets: list[list[int]]) -> Tensor:
        rows = zip((scores + mask).log_softmax(dim=1), targets, strict=True)
        return -torch.stack([row[places].logsumexp(dim=0) for row, places in rows])

    starts = loss(logits[..., 0], [example.starts for example in batch])
    ends = loss(logits[..., 1], [example.ends for example in batch])
    return (starts + ends) / 2


def rehearsal_losses(batch: Sequence[Example], logits: Tensor, earlier: Tensor) -> Tensor:
    """How far the log odds of "no answer" are from those of `earlier` logits. Shape: (example,)."""
    now = _no_answer_log_odds(batch, logits)
    target = _no_answer_log_odds(batch, earlier)
    return torch.nn.functional.huber_loss(now, target, reduction="none").mean(dim=1)


def span_divergences(batch: Sequence[Example], logits: Tensor, earlier: Tensor) -> Tensor:
    """The KL divergence of the context's start and end tokens from `earlier`. Shape: (example,)."""
    mask = _context_mask(batch, logits)[..., None]
    now = (logits + mask).log_softmax(dim=1)
    target = (earlier + mask).log_softmax(dim=1)
    divergences = torch.nn.functional.kl_div(now, target, reduction="none", log_target=True)
    return divergences.sum(dim=1).mean(dim=1)


def _no_answer_log_odds(batch: Sequence[Example], logits: Tensor) -> Tensor:
    """Of [CLS] against the whole context, as the start and as the end. Shape: (example, 2)."""
    cls = torch.stack([logits[row, example.window.cls] for row, example in enumerate(batch)])
    context = (logits + _context_mask(batch, logits)[..., None]).logsumexp(dim=1)
    return cls - context


def _context_mask(batch: Sequence[Example], logits: Tensor) -> Tensor:
    """Added to logits, it leaves only the context's tokens. Shape: (example, token)."""
    mask = torch.full(logits.shape[:2], _MASKED, device=logits.device)
    for row, example in enumerate(batch):
        mask[row, example.window.context] = 0
    return mask
