"""How far apart two models' hidden states are on one question."""

from torch import Tensor, nn

from visbert.core import results
from visbert.core.errors import ModelError
from visbert.core.results import Result
from visbert.core.sample import Sample
from visbert.model import answering
from visbert.model.models import Model


def cosine_distances(first: Tensor, second: Tensor) -> list[float]:
    """For each layer, the cosine distance between a token's two states, averaged over tokens.

    Each model's mean state is taken off first: all tokens share a large part that says nothing
    about any of them. Shapes: (layer, token, hidden).
    """
    a, b = (states - states.mean(dim=1, keepdim=True) for states in (first, second))
    distances = 1 - nn.functional.cosine_similarity(a, b, dim=2)
    return [round(max(0.0, distance), 5) for distance in distances.mean(dim=1).tolist()]


def between(
    model: Model, other: Model, sample: Sample, *, may_abstain: bool
) -> tuple[Result, list[float]]:
    """Both models' answers, and each layer's distance in the window of the first one's answer."""
    sample = model.encoder.fit(sample)
    ours, theirs = answering.read(model, sample), answering.read(other, sample)
    row, their_row = (
        results.of_answer(
            sample,
            answering.required(reading.answer, reader.checkpoint.name),
            reading.no_answer if may_abstain else None,
        )
        for reader, reading in ((model, ours), (other, theirs))
    )
    window, names = ours.window, f"{model.checkpoint.name} and {other.checkpoint.name}"
    if model.encoder.tokenizer.encode(sample.question, sample.context).ids != (
        other.encoder.tokenizer.encode(sample.question, sample.context).ids
    ):
        raise ModelError(f"{names} have different tokenizers. Compare a model with its own base.")
    states = (theirs.forward if theirs.window == window else other.run(window)).states
    if states.shape != ours.forward.states.shape:
        raise ModelError(f"{names} differ in depth or width. Compare a model with its own base.")
    words = [n for n, piece in enumerate(window.pieces) if piece.side != "special"]
    return row.against(their_row), cosine_distances(ours.forward.states[:, words], states[:, words])
