"""Exporting a model for viewer/engine/, which runs it in the visitor's browser."""

import hashlib
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visbert.core import files, formats
from visbert.core.errors import ModelError
from visbert.core.progress import Progress, silent
from visbert.model.checkpoints import Checkpoint

if TYPE_CHECKING:
    from visbert.model.models import Model

MANIFEST = "manifest.json"
MOST_WEIGHTS = 200_000_000
"""The most weights to export. Each takes a byte, two while loading. BERT-base has 108 million."""


def export(
    checkpoint: Checkpoint, folder: Path, progress: Progress = silent, *, name: str | None = None
) -> dict[str, Any]:
    """Write the model's files and their manifest, which is also returned.

    `name` stands in for the checkpoint's own, which may be a private path.
    """
    model = check(checkpoint)
    from visbert.hosting.engine import graphs, languages, pieces, settings

    network, has_head = graphs.network(model, progress)
    if not has_head:
        raise _refusal(checkpoint, "it has no trained question-answering head")
    progress("Exporting the model", None)
    graph, weights = pieces.split(graphs.one_window(model, network))
    name = name or checkpoint.name
    contents = {
        "settings.json": formats.dumps(settings.of(model, name)).encode(),
        "window.onnx": graph,
        "pair.onnx": graphs.pair().SerializeToString(),
        **{f"weights-{number}.bin": piece for number, piece in enumerate(weights)},
    }
    if model.checkpoint.languages:
        contents["languages.bin"] = languages.packed()
        contents["py3langid-licence.txt"] = languages.licence()
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {
        "model": name,
        "revision": model.revision,
        "title": checkpoint.title or name,
        **_credit(model.checkpoint),
        "bytes": sum(map(len, contents.values())),
        "files": [_write(folder / file, data) for file, data in contents.items()],
    }
    files.write_text(folder / MANIFEST, formats.dumps(manifest))
    return manifest


def _credit(checkpoint: Checkpoint) -> dict[str, str]:
    """Return the weights' source and licence. A local folder's path is private and is left out."""
    source = "the publisher's own model" if checkpoint.is_folder else checkpoint.source
    if checkpoint.adapter:
        source += ", with an adapter"
    return {"source": source, "licence": checkpoint.licence}


def _write(path: Path, data: bytes) -> dict[str, Any]:
    """With its hash in its name, a file may be cached for ever."""
    digest = hashlib.sha256(data).hexdigest()
    path = path.with_stem(f"{path.stem}-{digest[:12]}")
    path.write_bytes(data)
    return {"name": path.name, "bytes": len(data), "sha256": digest}


def check(checkpoint: Checkpoint) -> "Model":
    """Return the model, or refuse one that no browser could run. Its weights are not read."""
    if not find_spec("onnx"):
        raise ModelError(
            "Exporting a model for the browser is an optional extra. "
            "Install it with `pip install onnx`."
        )
    from visbert.hosting.engine import graphs, vocabulary
    from visbert.model import models

    if checkpoint.loaded:
        raise ModelError("A loaded model cannot be exported. Save it, and give its folder.")
    model = models.get(checkpoint)
    config, weights = graphs.outline(model)
    if config.model_type != "bert" or config.is_decoder:
        kind = "a decoder" if config.model_type == "bert" else f"of the type {config.model_type}"
        raise _refusal(checkpoint, f"it is {kind}")
    if model.task != "qa":
        raise _refusal(checkpoint, "it has no trained question-answering head")
    if weights > MOST_WEIGHTS:
        size = f"{weights / 1e6:.0f} million weights, and the limit is {MOST_WEIGHTS / 1e6:.0f}"
        raise _refusal(checkpoint, f"it has {size} million")
    if not vocabulary.is_plain(model.encoder.tokenizer):
        raise _refusal(checkpoint, "its tokenizer is not BERT's WordPiece, or has added words")
    return model


def _refusal(checkpoint: Checkpoint, cause: str) -> ModelError:
    return ModelError(
        f"{checkpoint.name} cannot run in a browser: {cause}. Use squad, babi or another BERT of "
        "the base size that answers questions, or publish the app, which runs any model."
    )
