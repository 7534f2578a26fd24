"""What a static site needs to run models in the visitor's browser.

runtime/ holds onnxruntime-web. `make viewer` takes it from the package that package-lock.json
pins, and `make lint` compares the two, so publishing needs neither Node nor a download.
"""

import gzip
import hashlib
import tempfile
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.export import pages
from visbert.hosting import engine
from visbert.model import checkpoints
from visbert.model.checkpoints import Checkpoint

DEFAULT = ("squad",)
RUNTIME = Path(__file__).parent / "runtime"
MAX_BYTES = 950_000_000
"""A static Space may hold 1 GB, and the gallery needs some of that."""


class Exported(NamedTuple):
    """The runtime and the models of a live static site."""

    offer: dict[str, Any]
    """What the viewer is told, as `Browser` in viewer/state/catalogue.ts."""
    files: dict[str, bytes]
    """The files' contents, by their paths in the site's folder."""

    def credits(self) -> list[str]:
        """For the Space's card: each model, whose weights it has, and their licence."""
        return [
            f"`{model['model']}`: {model['source']}. "
            f"Licence: {model['licence'] or 'none is stated'}."
            for model in self.offer["models"]
        ]

    def warnings(self) -> list[str]:
        """For the publisher: the models that state no licence."""
        return [
            f"warning: {model['model']} states no licence, and the site republishes its weights. "
            "Make sure that you may, and put `license:` in its card."
            for model in self.offer["models"]
            if not model["licence"]
        ]

    def summary(self) -> str:
        """For the publisher: what each model costs a visitor."""
        runtime = self.offer["runtime"]["bytes"]
        sizes = (
            f"{ceil((runtime + model['bytes']) / 1e6)} MB for {model['model']}"
            for model in self.offer["models"]
        )
        return f"A visitor who runs a model downloads {', '.join(sizes)}."


def chosen(added: Sequence[str]) -> dict[str, Checkpoint]:
    """The default and the added models, under the names that visitors will see."""
    found: dict[str, Checkpoint] = {}
    for checkpoint in map(checkpoints.resolve, [*DEFAULT, *added]):
        engine.check(checkpoint)
        name = checkpoint.name
        if name not in checkpoints.NAMED and (folder := Path(name).expanduser()).is_dir():
            name = folder.resolve().name  # the full path is private
            if name in checkpoints.NAMED:
                raise InputError(f"{folder} is named like a built-in model. Rename the folder.")
        if found.setdefault(name, checkpoint).revision != checkpoint.revision:
            raise InputError(f"Two of the models are named {name}. Rename one of the folders.")
    return found


def export(models: Mapping[str, Checkpoint], progress: Progress = silent) -> Exported:
    """Export the models that `chosen` names, with the runtime and the worker that run them."""
    # The page unpacks the runtime itself, since a static Space compresses nothing.
    packed = (RUNTIME / "ort.wasm.gz").read_bytes()
    digest = hashlib.sha256(packed).hexdigest()
    runtime_name = f"ort-{digest[:12]}.bin"
    runtime = {"name": runtime_name, "bytes": len(packed), "sha256": digest}
    files = {
        runtime_name: packed,
        "ort-notices.txt": gzip.decompress((RUNTIME / "ort-notices.txt.gz").read_bytes()),
        "ort.js": (RUNTIME / "ort.js").read_bytes(),
        "ort-licence.txt": (RUNTIME / "ort-licence.txt").read_bytes(),
        "worker.js": pages.built("worker.js").encode(),
    }
    manifests = []
    for name, checkpoint in models.items():
        with tempfile.TemporaryDirectory() as folder:
            manifest = engine.export(checkpoint, Path(folder), progress, name=name)
            manifests.append(manifest)
            for file in manifest["files"]:
                files[file["name"]] = Path(folder, file["name"]).read_bytes()
        if sum(map(len, files.values())) > MAX_BYTES:
            raise InputError(
                f"With {name} the site is past the 1 GB that a static Space may hold. "
                "Name fewer models."
            )
    offer = {"runtime": runtime, "models": manifests}
    return Exported(offer, {f"{pages.ENGINE}/{name}": content for name, content in files.items()})
