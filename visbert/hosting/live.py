"""What a static site needs to run models in the visitor's browser.

runtime/ holds onnxruntime-web. `make viewer` takes it from the package that package-lock.json
pins, and `make lint` compares the two, so publishing needs neither Node nor a download.
"""

import gzip
import hashlib
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.export import pages
from visbert.hosting import engine
from visbert.model import cards, checkpoints, hub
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
            f"`{model['model']}`: {model['source']}. Licence: {model['licence']}."
            for model in self.offer["models"]
        ]

    def largest_piece(self) -> str:
        """The path of a model's largest file, which a Space is sure to serve as a large one."""
        pieces = self.offer["models"][0]["files"]
        largest = max(pieces, key=lambda piece: piece["bytes"])
        return f"{pages.ENGINE}/{largest['name']}"

    def summary(self) -> str:
        """For the publisher: what each model costs a visitor."""
        runtime = self.offer["runtime"]["bytes"]
        sizes = (
            f"{ceil((runtime + model['bytes']) / 1e6)} MB for {model['model']}"
            for model in self.offer["models"]
        )
        return f"A visitor who runs a model downloads {', '.join(sizes)}."


def chosen(added: Sequence[str], licence: str | None = None) -> dict[str, Checkpoint]:
    """The default and the added models, with their licences, under the names that visitors see.

    `licence` is the publisher's word for the weights whose card states none.
    """
    if licence is not None and not cards.names_a_licence(licence):
        raise InputError(f"{licence!r} is not a licence. Name one, such as apache-2.0.")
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
    return {name: _licensed(checkpoint, licence) for name, checkpoint in found.items()}


def _licensed(checkpoint: Checkpoint, publishers_licence: str | None) -> Checkpoint:
    """An adapter is merged into its base, so the site hands out the weights of both."""
    settled, _ = hub.settle(checkpoint)
    stated = {checkpoint.name: settled.licence}
    if settled.adapter:
        base, _ = hub.settle(checkpoints.resolve(settled.source))
        stated = {
            f"{settled.source}, the base of {checkpoint.name},": base.licence,
            checkpoint.name: cards.read(settled.adapter).licence,
        }
    licences = []
    for weights, in_card in stated.items():
        licence = in_card or publishers_licence
        if not licence:
            raise InputError(
                f"{weights} states no licence, and the site would hand out its weights. "
                "If you may publish them, name their licence, as in --licence apache-2.0, "
                "or under `license:` in the front matter of the model's README.md."
            )
        if licence not in licences:
            licences.append(licence)
    return replace(checkpoint, licence=" and ".join(licences))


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
            manifests.append(manifest | {"licence": checkpoint.licence})
            for file in manifest["files"]:
                files[file["name"]] = Path(folder, file["name"]).read_bytes()
        if sum(map(len, files.values())) > MAX_BYTES:
            raise InputError(
                f"With {name} the site is past the 1 GB that a static Space may hold. "
                "Name fewer models."
            )
    offer = {"runtime": runtime, "models": manifests}
    return Exported(offer, {f"{pages.ENGINE}/{name}": content for name, content in files.items()})
