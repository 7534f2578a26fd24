"""What the engine must know of one model, beside its graphs."""

from typing import Any

from visbert.core.phases import Phases
from visbert.core.schema import adapter
from visbert.hosting.engine import vocabulary
from visbert.model import profiles, tuned_lens
from visbert.model.models import Model


def of(model: Model, name: str) -> dict[str, Any]:
    """The fields are described in viewer/engine/manifest.ts."""
    checkpoint = model.checkpoint
    encoder = model.encoder
    config = model.load().config
    table = profiles.table(model.revision, config.num_hidden_layers)
    return {
        "model": name,
        "revision": model.revision,
        "abstains": checkpoint.abstains,
        "languages": checkpoint.languages,
        "readout": "own" if tuned_lens.heads(model) is None else "fitted",
        "phases": adapter(Phases).dump_python(table, mode="json"),
        "layers": config.num_hidden_layers + 1,
        "heads": config.num_attention_heads,
        "size": encoder.size,
        "reach": encoder.reach,
        "segments": encoder.uses_segments,
        "vocabulary": vocabulary.tables(encoder.tokenizer),
    }
