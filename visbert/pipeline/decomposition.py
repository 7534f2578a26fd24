"""`visbert.decompose`: why one token moved from one layer to the next."""

from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

from visbert.core.errors import InputError, ModelError
from visbert.core.sample import typed, typed_text
from visbert.core.workings import Vector
from visbert.model import checkpoints
from visbert.pipeline import analyze_sample


@dataclass(frozen=True, kw_only=True)
class Source:
    """A token that another one draws on."""

    token: int
    share: float
    """Its share of all that arrives through attention, by length."""


@dataclass(frozen=True, kw_only=True)
class Move:
    """One token's move in the picture. The four arrows, each (dx, dy), add up to `end - start`."""

    token: int
    layer: int
    start: Vector
    """The token's point in the layer before."""
    end: Vector
    axes: Vector
    """Where the unchanged state is drawn on this layer's axes."""
    attention: Vector
    feed_forward: Vector
    rescaling: Vector
    """The layer norms and the biases."""
    sources: tuple[Source, ...]
    """Every token that it draws on, itself included, largest first."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON data."""
        fields = asdict(self).items()
        return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}


def decompose(
    question: str | None,
    context: str,
    token: int,
    layer: int,
    model: Any = "squad",
    *,
    tokenizer: Any = None,
) -> Move:
    """Split a token's move into `layer`, counted from 1, into its parts.

    `token` is an index into the tokens of `analyze`, whose points the move joins. If the question
    is None, the context is the text of `analyze_text`. The other arguments are those of `analyze`.
    Raises ModelError for a model whose layers do not add up to its states.
    """
    from visbert.measure import moves
    from visbert.pipeline import workings

    checkpoint = checkpoints.resolve(model, tokenizer)
    sample = typed_text(context) if question is None else typed(question, context)
    analysis = analyze_sample(sample, checkpoint)
    token = _checked("token", token, range(len(analysis.tokens)))
    layer = _checked("layer", layer, range(1, len(analysis.layers)))

    picture = workings.picture_of(analysis)
    run = workings.record(sample, checkpoint, picture)
    arrows = None if run.fault else workings.checked_arrows(run, picture)
    if arrows is None:
        raise ModelError(
            f"Cannot take the layers of {analysis.model} apart: their parts do not add up to its "
            "states. Choose a model of the BERT, RoBERTa, DistilBERT or GPT-2 family, in float32."
        )

    start, end = analysis.points[layer - 1 : layer + 1, token]
    axes, attention, feed_forward, _ = arrows[layer][:, token].numpy()
    # The points are rounded. The last arrow takes up that difference, so that it ends at `end`.
    rescaling = end - start - axes - attention - feed_forward
    shares = moves.shares_of(run.recorder.blocks[layer - 1].arriving)[token].tolist()
    sources = [Source(token=at, share=share) for at, share in enumerate(shares) if share > 0]
    return Move(
        token=token,
        layer=layer,
        start=_vector(start),
        end=_vector(end),
        axes=_vector(axes),
        attention=_vector(attention),
        feed_forward=_vector(feed_forward),
        rescaling=_vector(rescaling),
        sources=tuple(sorted(sources, key=lambda source: -source.share)),
    )


def _checked(name: str, value: object, allowed: range) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) in allowed:
        return int(value)
    raise InputError(
        f"There is no {name} {value!r:.40} to decompose. "
        f"Choose one from {allowed[0]} to {allowed[-1]}."
    )


def _vector(values: Any) -> Vector:
    return float(values[0]), float(values[1])
