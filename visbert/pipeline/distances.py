"""How far apart two models' hidden states are on one question."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from visbert.core import results
from visbert.core.errors import ModelError
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.core.window import Window
from visbert.model import answering
from visbert.model.answering import BestWindow
from visbert.model.interventions import intercepted
from visbert.model.models import Model

_DECIMALS = 9


class Distances(NamedTuple):
    """Two models on one question. Each list has a distance for each layer."""

    result: Result
    accumulated: list[float]
    """Between the states that each model reaches on its own."""
    own: list[float]
    """Between the outputs of the two models' blocks, when both are given the same input."""


def cosine_distances(first: Tensor, second: Tensor) -> list[float]:
    """For each layer, the cosine distance between a token's two states, averaged over tokens.

    Each model's mean state is taken off first: all tokens share a large part that says nothing
    about any of them. Shapes: (layer, token, hidden).
    """
    similarity = nn.functional.cosine_similarity(_centred(first), _centred(second), dim=2)
    distances = (1 - similarity).mean(dim=1).clamp(min=0)
    return [round(distance, _DECIMALS) for distance in distances.tolist()]


def _centred(states: Tensor) -> Tensor:
    return states.double() - states.double().mean(dim=1, keepdim=True)


def between(model: Model, other: Model, sample: Sample) -> Distances:
    """Both models' answers, and each layer's distances in the window of the first one's answer."""
    names = f"{model.checkpoint.name} and {other.checkpoint.name}"
    sample = model.encoder.fit(sample)
    if _token_ids(model, sample) != _token_ids(other, sample):
        raise ModelError(f"{names} have different tokenizers. Compare a model with its own base.")

    ours = answering.read(model, sample)
    theirs = answering.read(other, sample)
    if _shape(ours) != _shape(theirs):
        raise ModelError(f"{names} differ in depth or width. Compare a model with its own base.")

    window = ours.window
    their_states, their_inputs = _recorded(other, window)
    embeddings = ours.forward.states[:1]  # their input, the tokens, is the same already
    own_states = torch.cat([embeddings, _on_inputs(model, window, their_inputs)[1:]])
    words = [number for number, piece in enumerate(window.pieces) if piece.side != "special"]
    return Distances(
        result=_result(model, sample, ours).against(_result(other, sample, theirs)),
        accumulated=cosine_distances(ours.forward.states[:, words], their_states[:, words]),
        own=cosine_distances(own_states[:, words], their_states[:, words]),
    )


def _token_ids(model: Model, sample: Sample) -> list[int]:
    return list(model.encoder.tokenizer.encode(sample.question, sample.context).ids)


def _shape(best: BestWindow) -> tuple[int, int]:
    layers, _, width = best.forward.states.shape
    return layers, width


def _result(model: Model, sample: Sample, best: BestWindow) -> Result:
    answer = answering.required(best.answer, model.checkpoint.name)
    return results.of_answer(sample, answer, best.no_answer)


def _recorded(model: Model, window: Window) -> tuple[Tensor, list[Tensor]]:
    """The model's hidden states, and the state that each of its blocks was given."""
    inputs = []

    def record(number: int, block: Any) -> Any:
        inputs.append(_input_of(block))
        return block()

    with model.running() as network, intercepted(network, record):
        states = model.run(window, head=False).states
    return states, inputs


def _on_inputs(model: Model, window: Window, inputs: list[Tensor]) -> Tensor:
    """The model's hidden states, when each block is given its state of `inputs`."""

    def substitute(number: int, block: Any) -> Any:
        state = inputs[number].to(_input_of(block))
        if block.args:
            return block.func(state, *block.args[1:], **block.keywords)
        return block(**{_input_name(block): state})

    with model.running() as network, intercepted(network, substitute):
        return model.run(window, head=False).states


def _input_of(block: Any) -> Tensor:
    """The state in a block's pending call, a `functools.partial`. It is the first argument."""
    state: Tensor = block.args[0] if block.args else block.keywords[_input_name(block)]
    return state


def _input_name(block: Any) -> str:
    return str(next(iter(block.keywords)))
