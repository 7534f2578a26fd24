"""The files of a Hugging Face Space. Each is named here, so no stray file can be uploaded."""

import json
from collections.abc import Iterable
from pathlib import Path

from visbert import gallery
from visbert.export import pages
from visbert.gallery import workings
from visbert.gallery.cache import Cache
from visbert.hosting import hardware
from visbert.hosting.live import Exported
from visbert.hosting.site import Site
from visbert.model.checkpoints import BUILT_IN
from visbert.studies.findings import FINDINGS

Files = dict[str, bytes]
ATTRIBUTES = ".gitattributes"

_PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py and requirements.txt inside the package; a clone has them beside it.
_PACKED = _PACKAGE / "space_files"
_ROOT = _PACKED if _PACKED.is_dir() else _PACKAGE.parent
_CODE = ("**/*.py", "ui/*.js", "ui/*.css")
_TABLES = ("lab/*.json",)
_VIEWER = ("export/static/*.js", "export/static/*.html")
_WEIGHTS = ("weights/*/*.safetensors", "weights/*/*.json", "weights/*/README.md")
_SUMMARY = "See how BERT answers a question, layer by layer"
_ABOUT = """
# VisBERT

Each picture shows the tokens' hidden states in one layer of a question-answering model.
This is an independent implementation of van Aken, Winter, Löser and Gers,
"VisBERT: Hidden-State Visualizations for Transformers" (WWW '20 Companion).

The code is under the Apache licence 2.0. A sample from a data set keeps that set's licence,
and the viewer credits it.
"""
_ABOUT_LIVE = """
These models run in the visitor's browser. Their weights are rounded to 8 bits, and keep their own
licences.

{models}

ONNX Runtime runs them; its licence (MIT) and notices are in `site/engine`.
"""
# These headers allow shared memory between threads, and still let other pages embed the site.
_ISOLATION = {
    "cross-origin-embedder-policy": "require-corp",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "cross-origin",
}
# ZeroGPU offers only 3.10.13 and this. It limits torch too: see requirements.txt.
_PYTHON = "3.12.12"
# PyPI's torch for Linux brings gigabytes of CUDA, which CPU hardware never uses.
_CPU_TORCH = "--extra-index-url https://download.pytorch.org/whl/cpu"


def missing_testsets() -> str | None:
    """A warning if the gallery was built without its test-set samples."""
    if Cache(gallery.STARTERS / gallery.TESTSETS).entries():
        return None
    return (
        "warning: The gallery has no test-set samples, only starters. To add them, run "
        "`python -m precompute testsets` in a clone, and publish from there."
    )


def static_files(own: Path | None, exported: Exported | None = None) -> Files:
    """A static Space, with the collection `own`, and any models `exported` for the browser."""
    site = Site(gallery.Gallery(own), browser=exported.offer if exported else None)
    contents = {f"{pages.ASSETS}/{path}": site.read(path) for path in site.paths()}
    files = {
        "README.md": _readme(sdk="static", app_file="index.html"),
        "index.html": pages.gallery_page().encode(),
        **{path: content for path, content in contents.items() if content is not None},
    }
    if not exported:
        return files
    readme = _readme(sdk="static", app_file="index.html", custom_headers=_ISOLATION)
    credits = "\n".join(f"- {line}" for line in exported.credits())
    return files | {
        "README.md": readme + _ABOUT_LIVE.format(models=credits).encode(),
        ATTRIBUTES: _lfs_attributes("*.bin", "*.onnx"),
        **{f"{pages.ASSETS}/{path}": content for path, content in exported.files.items()},
    }


def app_files(own: Path | None) -> Files:
    """A Gradio Space that runs on any hardware, with the collection `own`."""
    pinned = {checkpoint.source: checkpoint.commit for checkpoint in BUILT_IN.values()}
    needed = "config.json,tokenizer_config.json,vocab.txt,model.safetensors"
    requirements = (_ROOT / "requirements.txt").read_text(encoding="utf-8")
    gradio = next(line for line in requirements.splitlines() if line.startswith("gradio=="))
    files = {
        "README.md": _readme(
            sdk="gradio",
            sdk_version=gradio.partition("==")[2],
            python_version=_PYTHON,
            app_file="app.py",
            models=list(pinned),
            preload_from_hub=[f"{source} {needed} {commit}" for source, commit in pinned.items()],
        ),
        ATTRIBUTES: _lfs_attributes("*.safetensors", "*.gz"),
        "app.py": (_ROOT / "app.py").read_bytes(),
        "requirements.txt": requirements.encode(),
    }
    for path in _matching([*_CODE, *_TABLES, *_VIEWER, *_WEIGHTS]):
        files[f"visbert/{path.relative_to(_PACKAGE).as_posix()}"] = path.read_bytes()
    caches = {"cache": gallery.STARTERS, "cache/testsets": gallery.STARTERS / gallery.TESTSETS}
    if own:
        caches[f"cache/{gallery.PUBLISHED}"] = own
    for place, folder in caches.items():
        files |= {f"{place}/{name}": content for name, content in Cache(folder).export().items()}
    findings = gallery.STARTERS.glob(FINDINGS)
    opened_layers = (gallery.STARTERS / workings.FOLDER).glob("*.json.gz")
    for path in sorted([*findings, *opened_layers]):
        files[f"cache/{path.relative_to(gallery.STARTERS).as_posix()}"] = path.read_bytes()
    return files


def fitted(files: Files, hardware_name: str | None) -> Files:
    """A Gradio Space's files for this hardware. If it is unknown, they stay fit for any."""
    if hardware_name and hardware.is_cpu(hardware_name):
        return files | {"requirements.txt": f"{_CPU_TORCH}\n".encode() + files["requirements.txt"]}
    return files


def _lfs_attributes(*patterns: str) -> bytes:
    """A Space refuses a git push of binary files that its .gitattributes does not name."""
    return "".join(f"{name} filter=lfs diff=lfs merge=lfs -text\n" for name in patterns).encode()


def _matching(patterns: Iterable[str]) -> list[Path]:
    found = []
    for pattern in patterns:
        for path in _PACKAGE.glob(pattern):
            is_stray = path.name.startswith(".") or path.is_symlink()
            if not is_stray and path.parent != _PACKED:
                found.append(path)
    return sorted(found)


def _readme(**settings: object) -> bytes:
    front = {"title": "VisBERT", "emoji": "🔭", "colorFrom": "purple", "colorTo": "indigo"}
    fields = front | settings | {"license": "apache-2.0", "short_description": _SUMMARY}
    # JSON's values are YAML's too.
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    return "\n".join(["---", *lines, "---", _ABOUT]).encode()
