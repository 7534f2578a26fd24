"""What the engine must know of one model, beside its graphs."""

from typing import Any

from visbert.hosting.engine import pieces, vocabulary
from visbert.model import readout, thresholds
from visbert.model.models import Model


def of(model: Model, name: str) -> dict[str, Any]:
    """viewer/engine/manifest.ts says what each holds."""
    checkpoint, encoder = model.checkpoint, model.encoder
    least, fitted = thresholds.of(checkpoint.name, model.revision)
    return {
        "model": name,
        "revision": model.revision,
        "abstains": checkpoint.abstains,
        "readout": "own" if readout.heads(model) is None else "fitted",
        "thresholds": least,
        "fitted": fitted,
        "size": encoder.size,
        "reach": encoder.reach,
        "segments": encoder.uses_segments,
        "block": pieces.BLOCK,
        "expanded": pieces.EXPANDED,
        "vocabulary": vocabulary.tables(encoder.tokenizer),
    }
