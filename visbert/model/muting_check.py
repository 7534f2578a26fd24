"""Whether a model's attention mask really mutes a token.

Some architectures also mix tokens in other ways: ConvBERT and Nyströmformer by convolution,
MobileBERT in its embeddings, FNet by a Fourier transform. A muted word still speaks there.
"""

from dataclasses import replace

from visbert.core.errors import ModelError
from visbert.core.sample import Sample
from visbert.model.models import Model

_PROBE = Sample("Who won?", "Mira won the race.")
_ROUNDING = 1e-5
"""A change below this share of the largest value in a layer is rounding error."""


def require(model: Model) -> None:
    """Raise ModelError if muting leaks in this model. The check runs once for each model."""
    if "muting" not in model.checks:
        model.checks["muting"] = _holds(model)
    if not model.checks["muting"]:
        raise ModelError(
            f"In {model.checkpoint.name} a masked word still reaches the others, so words cannot "
            "be muted, nor answers explained. Choose a model such as BERT, RoBERTa or DeBERTa."
        )


def _holds(model: Model) -> bool:
    """Swapping a muted token for another must change no other token's state."""
    window = model.encoder.windows(_PROBE)[0]
    at = (window.context.start + window.context.stop) // 2
    muted = replace(window, muted=frozenset([at]))
    pieces = list(window.pieces)
    pieces[at] = pieces[at]._replace(id=_another_id(model, pieces[at].id))

    before = model.run(muted, head=False).states
    after = model.run(replace(muted, pieces=pieces), head=False).states
    changes = (after - before).abs()
    changes[:, at] = 0
    return bool((changes.amax((1, 2)) <= _ROUNDING * before.abs().amax((1, 2))).all())


def _another_id(model: Model, id: int) -> int:
    """An ordinary token. The special ones lie at the two ends of a vocabulary."""
    middle: int = model.encoder.tokenizer.get_vocab_size(with_added_tokens=False) // 2
    return middle if middle != id else middle + 1
