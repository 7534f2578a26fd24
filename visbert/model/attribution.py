"""Attribution by muting: the few words that an answer depends on most, with their real effects.

Muting each word in turn would take a pass for each. So one gradient proposes words, and real passes
decide among them. Each word is chosen with those before it muted, since one word can stand in for
another.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp, log
from typing import Any, NamedTuple

import torch
from torch import Tensor

from visbert.core.analysis import FAINT_SPAN
from visbert.core.errors import ModelError
from visbert.core.interventions import Place
from visbert.core.progress import Progress, silent
from visbert.core.text import Span
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.interventions import attending, intercepted, plain_attention
from visbert.model.models import Model, logits_of

TRIES = (6, 2, 1, 1, 1)
"""How many candidates get a forward pass at each step of the greedy search."""
_RERANK_AFTER = 2
"""The gradient is taken again after this many steps. Both together cost about five passes."""
GONE, BACK = log(0.01), log(0.9)
"""The search stops once 1% of the probability is left, or a faint span has risen to 0.9."""
_SKIPPED = 1 / 4
"""The backward pass skips this share of the blocks, the lowest, which are not worth the time."""
_SLACK = 1.02
"""Keeps the estimate finite for a word that has all of a head's attention."""


class _Saliency(NamedTuple):
    """The estimates from one backward pass. Shapes: (token,)."""

    log_probability: float
    attention: Tensor
    """The log probability that is lost when each head's attention to a token goes elsewhere."""
    state: Tensor
    """The norm of the gradient at the token's hidden state in the middle layer."""


class Attribution:
    """Finds the words of a window, outside a span, on which the span's probability depends."""

    def __init__(self, model: Model, window: Window, span: Span) -> None:
        self._model, self._window, self._span = model, window, span
        own = [word for word in window.words if word.side == "context" and word.span.overlaps(span)]
        self.words = [word for word in without_punctuation(window) if word not in own]

    def log_probability(self, muted: Sequence[Place]) -> float:
        with self._model.running() as network:
            return float(self._forward(network, muted))

    def search(self, progress: Progress = silent) -> tuple[float, dict[Place, float]]:
        """The span's log probability, and the chosen words in order, each with the log probability
        once it is muted too. The words lower it, or raise it for a span below `FAINT_SPAN`."""
        progress("Looking for the words that matter", 0)
        saliency = self._saliency([])
        now = plain = saliency.log_probability
        sign = -1 if exp(plain) < FAINT_SPAN else 1
        found: dict[Place, float] = {}
        proposed = self._proposals(saliency, [], sign)
        for number, tries in enumerate(TRIES):
            if now > BACK if sign < 0 else now - plain < GONE:
                break
            if number == _RERANK_AFTER and found:
                proposed = self._proposals(self._saliency([*found]), [*found], sign)
            tried = {}
            for word in proposed[:tries]:
                progress("Muting words one by one", number / len(TRIES))
                tried[word] = self.log_probability([*found, word])
            # Words that had the wanted effect remain candidates, the strongest first.
            helped = sorted(
                (w for w in tried if sign * (now - tried[w]) > 0), key=tried.__getitem__
            )
            proposed = [*helped[::sign], *proposed[tries:]]
            if helped:
                best = proposed.pop(0)
                found[best] = now = tried[best]
        return plain, found

    def _proposals(self, saliency: _Saliency, muted: list[Place], sign: int) -> list[Place]:
        """The words not yet muted, ranked by the gradient's estimate of their effect."""
        words = [word for word in self.words if word not in muted]
        if not words:
            return []
        tokens = [self._window.tokens_of(word) for word in words]
        first, second = (
            torch.tensor([float(values[own].sum()) for own in tokens]).nan_to_num(0)
            for values in (sign * saliency.attention, saliency.state)
        )
        scores = _scaled(first) + _scaled(second) / 2
        return [words[at] for at in scores.argsort(descending=True, stable=True)]

    def _saliency(self, muted: list[Place]) -> _Saliency:
        losses: list[Tensor] = []
        states: list[Tensor] = []

        def watch(scores: Tensor, softmax: Callable[[Tensor], Tensor]) -> Tensor:
            weights = softmax(scores)
            if scores.requires_grad:
                scores.register_hook(partial(add, weights.detach()))
            return weights

        def add(weights: Tensor, gradient: Tensor) -> None:
            # The softmax saturates, so the gradient understates the effect of a large weight.
            losses.append((gradient / (_SLACK - weights)).flatten(0, -2).sum(0).float().cpu())

        def block(number: int, real: Callable[[], Any]) -> Any:
            with torch.set_grad_enabled(number > skipped):
                output = attending(real, len(self._window.pieces), watch)
            states.append(output[0] if isinstance(output, tuple | list) else output)
            if number == skipped:
                states[-1].requires_grad_()
            return output

        with self._model.running(gradients=True) as network, plain_attention(network):
            depth = network.config.num_hidden_layers
            if depth < 2:
                raise ModelError("A model of one layer cannot be explained. Choose a deeper one.")
            skipped, middle = (max(0, int(share * depth) - 1) for share in (_SKIPPED, 1 / 2))
            with intercepted(network, block):
                found = self._forward(network, muted)
            # Unlike backward(), this leaves no gradient on a caller's weights.
            _, gradient = torch.autograd.grad(found, [states[skipped], states[middle]])
        lengths = gradient.float().norm(dim=-1).flatten().cpu()
        return _Saliency(float(found.detach()), torch.stack(losses).sum(0), lengths)

    def _forward(self, network: Any, muted: Sequence[Place]) -> Tensor:
        inputs = self._model.inputs(self._window.muting(muted))
        logits = logits_of(network(**inputs, return_dict=True))[0]
        # In single precision, a probability near 1 has no gradient left.
        return answering.log_probability(self._window, logits.double(), self._span)


def without_punctuation(window: Window) -> list[Place]:
    """The window's words, without punctuation, to which an attribution would tell nothing."""
    alphanumeric = {(p.side, *p.word) for p in window.pieces if any(map(str.isalnum, p.text))}
    return [word for word in window.words if word in alphanumeric]


def _scaled(values: Tensor) -> Tensor:
    return torch.nn.functional.normalize(values, torch.inf, 0, 1e-30)
