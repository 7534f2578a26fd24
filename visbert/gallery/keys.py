"""What a stored result depends on. While its key stays the same, it is not computed again."""

import hashlib
import json

from visbert import pipeline
from visbert.core import formats
from visbert.model import profiles
from visbert.model.checkpoints import BUILT_IN, TUNED_LENSES, Checkpoint, fingerprint


def digest(data: object) -> str:
    """A short hash of JSON data."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def method(checkpoint: Checkpoint) -> dict[str, object]:
    """Everything but the input that an analysis depends on."""
    parts = measuring(checkpoint)
    profile = profiles.of(str(parts["revision"]))
    return parts | {"profile": profile.to_json() if profile else None}


def measuring(checkpoint: Checkpoint) -> dict[str, object]:
    """Like `method`, but without the model's profile, which a study derives from these results."""
    revision = checkpoint.revision
    abstains = checkpoint.abstains
    if not revision:  # a Hub id, whose commit and card are known only once it is looked up
        from visbert.model import models

        model = models.get(checkpoint)
        revision = model.revision
        abstains = model.checkpoint.abstains
    if checkpoint.abstains_override is not None:
        abstains = checkpoint.abstains_override
    is_built_in = checkpoint.name in BUILT_IN
    return {
        "format": formats.FORMAT,
        "method": pipeline.METHOD,
        "model": checkpoint.name,
        "revision": revision,
        "tuned_lens": fingerprint(TUNED_LENSES, checkpoint.name) if is_built_in else None,
        "abstains": abstains,
        "settings": checkpoint.settings,
    }
