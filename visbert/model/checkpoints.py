"""Which files make a model, and what it was trained on. Nothing here imports torch."""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from visbert.core.errors import ModelError
from visbert.model import cards

WEIGHTS = Path(__file__).parents[1] / "weights"
TUNED_LENSES = WEIGHTS / "tuned_lens"
VOCABULARIES = ("tokenizer.json", "vocab*", "merges.txt", "*.model")
_SETTINGS_FILES = (*VOCABULARIES, "config.json", "*token*.json")
HUB_ID = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
_ADDRESS = re.compile(
    r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/(?!spaces/|datasets/)"
    r"(?P<id>[^/?#]+(?:/[^/?#]+)??)(?:/(?:tree|blob|resolve|commit)/(?P<revision>[^/?#]+)[^?#]*)?"
    r"/?(?:[?#].*)?",
    re.IGNORECASE,
)
# The Hub's first models had no owner. No more such ids are made, and mirrors do not know them.
_OWNERS = {
    r"(gpt2(-.+)?|openai-gpt|roberta-.+-openai-detector)": "openai-community",
    r"bert-(base|large)-.+": "google-bert",
    r"distil(bert-base-.+|roberta-base|gpt2)": "distilbert",
    r"(roberta-(base|large).*|xlm-.+)": "FacebookAI",
    r"albert-.+-v[12]": "albert",
    r"camembert-base": "almanach",
    r"xlnet-.+-cased": "xlnet",
    r"t5-.+": "google-t5",
}


@dataclass(frozen=True)
class Checkpoint:
    """A model as it was named, before anything is downloaded or loaded."""

    name: str
    source: str
    """A Hub id or a folder."""
    commit: str | None = None
    adapter: Path | None = None
    abstains: bool = False
    """Whether it was trained to say that a context has no answer."""
    languages: tuple[str, ...] = ()
    """Language codes such as "en". For a Hub id, `hub.settle` fills in this and `abstains`."""
    licence: str = ""
    abstains_override: bool | None = None
    """The user's setting for `abstains`, which overrides the model card."""
    title: str = ""
    trained_on: str = ""
    untrusted: bool = False
    """Whether a web visitor named it. If so it is never a local path, and is vetted first."""
    loaded: Any = field(default=None, repr=False)
    """A transformers model that the caller has loaded already."""
    tokenizer: Any = field(default=None, repr=False)
    """The caller's tokenizer, or the name of a model or a folder to load it from."""

    @property
    def is_folder(self) -> bool:
        """Whether `source` is a folder on this machine, and not a Hub id."""
        return not self.untrusted and not self.commit and Path(self.source).is_dir()

    @property
    def revision(self) -> str:
        """The weights' id. Empty for a loaded model, and for a Hub id until it is downloaded."""
        if self.loaded:
            return ""
        base = fingerprint(Path(self.source)) if self.is_folder else self.commit or ""
        return f"{base}+{fingerprint(self.adapter)}" if base and self.adapter else base

    @property
    def settings(self) -> str:
        """An id of what affects results besides the weights: any local config and tokenizer."""
        tokenizer_name = self.tokenizer if isinstance(self.tokenizer, str) else ""
        folders = []
        if self.is_folder:
            folders.append(Path(self.source))
        if self.adapter:
            folders.append(self.adapter)
        if tokenizer_name:
            folders.append(Path(tokenizer_name))

        files: set[Path] = set()
        for folder, pattern in product(folders, _SETTINGS_FILES):
            files.update(folder.glob(pattern))
        local = _hash_of(files) if files else ""

        if backend := getattr(self.tokenizer, "backend_tokenizer", None):
            return local + hashlib.sha256(backend.to_str().encode()).hexdigest()[:12]
        return local + tokenizer_name


_BASE = Checkpoint(
    name="squad",
    source="deepset/bert-base-cased-squad2",
    commit="d378e310c8000d824954c1e76c943a0581b49f0c",
    adapter=WEIGHTS / "squad",
    abstains=True,
    languages=("en",),
    licence="cc-by-4.0",
    title="SQuAD",
    trained_on="BERT-base, 12 layers, fine-tuned on SQuAD 2.0 by deepset, plus our small adapter "
    "that lets it answer with a passage's first word.",
)
_LARGE = Checkpoint(
    name="hotpot",
    source="google-bert/bert-large-uncased-whole-word-masking-finetuned-squad",
    commit="979de3ccf2f366b17c326254262eff51aec29d62",
    adapter=WEIGHTS / "hotpot",
    languages=("en",),
    licence="apache-2.0",
    title="HotpotQA",
    trained_on="BERT-large, 24 layers, fine-tuned on SQuAD 1.1 by Google, plus our adapter "
    "trained on 1,206 HotpotQA questions.",
)
_BABI = replace(
    _BASE,
    name="babi",
    adapter=WEIGHTS / "babi",
    abstains=False,
    title="bAbI",
    trained_on="BERT-base, 12 layers: deepset's SQuAD model, plus our adapter trained on "
    "bAbI's stories, with many more names, places and things.",
)
BUILT_IN = {"squad": _BASE, "hotpot": _LARGE, "babi": _BABI}

MASKED_WORD = "google-bert/bert-base-uncased"


def _text_model(source: str, *, commit: str, licence: str, title: str, about: str) -> Checkpoint:
    return Checkpoint(
        source, source, commit, languages=("en",), licence=licence, title=title, trained_on=about
    )


_TEXT_MODELS = (
    _text_model(
        MASKED_WORD,
        commit="86b5e0934494bd15c9632b12f734a8a67f723594",
        licence="apache-2.0",
        title="Masked word",
        about="BERT-base, 12 layers, pre-trained on books and Wikipedia, and not fine-tuned.",
    ),
    _text_model(
        "dslim/bert-base-NER",
        commit="d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
        licence="mit",
        title="Tagging",
        about="BERT-base, 12 layers, fine-tuned on the names in CoNLL-2003 news.",
    ),
    _text_model(
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
        commit="714eb0fa89d2f80546fda750413ed43d93601a13",
        licence="apache-2.0",
        title="Classification",
        about="DistilBERT, 6 layers, fine-tuned on the sentiment of SST-2 film reviews.",
    ),
    _text_model(
        "cross-encoder/nli-MiniLM2-L6-H768",
        commit="b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
        licence="apache-2.0",
        title="Two texts",
        about="MiniLM, 6 layers, fine-tuned on SNLI and MultiNLI to tell whether a second text "
        "follows from the first.",
    ),
    _text_model(
        "openai-community/gpt2",
        commit="607a30d783dfa663caf39e06633721c8d4cfcd7e",
        licence="mit",
        title="Next word",
        about="GPT-2 small, 12 layers, trained on web pages.",
    ),
)
TEXT_MODELS = {checkpoint.source: checkpoint for checkpoint in _TEXT_MODELS}
"""The models of the "More tasks" tab."""
NAMED = BUILT_IN | TEXT_MODELS
_PINNED = {c.source: c for c in (_BASE, _LARGE)}


def resolve(model: Any, tokenizer: Any = None, *, abstains: bool | None = None) -> Checkpoint:
    """A built-in name, a Hub id or address, a model's or an adapter's folder, or a loaded model."""
    if abstains is not None and not isinstance(abstains, bool):
        raise ModelError(f"abstains is {abstains!r:.40}. Give True or False, or leave it out.")
    if isinstance(model, tuple) and len(model) == 2 and tokenizer is None:
        model, tokenizer = model
    if isinstance(tokenizer, os.PathLike):
        tokenizer = os.fspath(tokenizer)
    if not (tokenizer is None or isinstance(tokenizer, str) or hasattr(tokenizer, "init_kwargs")):
        raise ModelError("tokenizer= is neither a name nor a transformers tokenizer. Give one.")
    is_named = isinstance(model, str | os.PathLike)
    found = _named(os.fspath(model)) if is_named else _loaded(model, tokenizer)
    if found in NAMED.values() and tokenizer is not None:
        raise ModelError(f"{found.name} brings its own tokenizer. Leave out the other one.")
    return replace(found, abstains_override=abstains, tokenizer=tokenizer)


def _named(model: str) -> Checkpoint:
    if model in NAMED:
        return NAMED[model]
    folder = Path(model).expanduser()
    if (folder / "adapter_config.json").is_file():
        named = base_of(folder)
        if (Path(named) / "adapter_config.json").exists():
            raise ModelError(f"The base of {model} is an adapter too. Merge that one first.")
        return adapted(resolve(named), model, folder)
    if (folder / "config.json").is_file():
        return Checkpoint(model, str(folder), **cards.read(folder, called=folder.name)._asdict())
    if not folder.exists() and (id := hub_id(model)):
        return NAMED.get(id) or on_hub(id)
    raise ModelError(
        f"There is no model {model!r}. Use {', '.join(BUILT_IN)}, a Hub id such as "
        "deepset/roberta-base-squad2, or a folder that holds a config.json."
    )


def hub_id(name: str) -> str | None:
    """The `owner/model` that an id, with or without its owner, or a pasted address stands for."""
    name = name.strip()
    if address := _ADDRESS.fullmatch(name):
        if address["revision"] not in (None, "main"):
            raise ModelError(
                f"The address names the revision {address['revision']!r:.50}, and only main is "
                f"fetched. Give {address['id']:.200}, or a folder that holds that revision."
            )
        name = address["id"]
    if "/" not in name:
        owner = next((owner for ids, owner in _OWNERS.items() if re.fullmatch(ids, name)), "")
        name = f"{owner}/{name}"
    is_valid = HUB_ID.fullmatch(name) and ".." not in name and "--" not in name
    return name if is_valid else None


def on_hub(name: str, *, untrusted: bool = False) -> Checkpoint:
    """The checkpoint with this Hub id. A built-in model's base comes without our adapter."""
    if not (id := hub_id(name)):
        raise ModelError(
            f"{name!r:.80} is not a Hub id. Give one such as deepset/roberta-base-squad2."
        )
    if id in _PINNED:
        return replace(_PINNED[id], name=id, adapter=None, title="", trained_on="")
    return Checkpoint(id, id, untrusted=untrusted)


def adapted(base: Checkpoint, name: str, adapter: Path) -> Checkpoint:
    """An adapter trains the head anew, so only its own card can say that it abstains."""
    card = cards.read(adapter)
    return Checkpoint(
        name=name,
        source=base.source,
        commit=base.commit,
        adapter=adapter,
        abstains=card.abstains,
        languages=card.languages or base.languages,
        licence=card.licence or base.licence,
        untrusted=base.untrusted,
    )


def _loaded(network: Any, tokenizer: Any) -> Checkpoint:
    if not hasattr(network, "config") or tokenizer is None:
        raise ModelError(
            "The model is neither a name nor a transformers model with its tokenizer. "
            "Pass model=(model, tokenizer)."
        )
    network = getattr(network, "_orig_mod", network)  # inside torch.compile's wrapper
    name = network.config.name_or_path or type(network).__name__
    return Checkpoint(name, name, loaded=network)


def base_of(adapter: Path) -> str:
    """The Hub id or the folder of the model that an adapter was trained on."""
    try:
        base = json.loads((adapter / "adapter_config.json").read_bytes())["base_model_name_or_path"]
        return os.fspath(base)  # type: ignore[no-any-return]
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(
            "The adapter names no base model. Set base_model_name_or_path in adapter_config.json."
        ) from error


def fingerprint(folder: Path, name: str = "*") -> str:
    """A hash of the weights in a folder, which is read again only when they change."""
    return _hash_of([*folder.glob(f"{name}.safetensors"), *folder.glob(f"{name}.bin")])


def _hash_of(files: Iterable[Path]) -> str:
    dated = [(file, file.stat().st_mtime_ns) for file in sorted(files) if file.is_file()]
    return _hash(tuple(dated))


@cache
def _hash(files: tuple[tuple[Path, int], ...]) -> str:
    digest = hashlib.sha256()
    for file, _ in files:
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return digest.hexdigest()[:12]
