"""Choosing and loading a model's tokenizer, so that the model gets the input it was trained on."""

import inspect
from pathlib import Path
from typing import Any

import transformers
from transformers.models.auto.tokenization_auto import get_tokenizer_config

from visbert.core.errors import ModelError
from visbert.core.schema import MOST_TOKENS
from visbert.model import checkpoints, hub
from visbert.model.checkpoints import Checkpoint
from visbert.model.encoding import Encoder

_SEGMENTS = "token_type_ids"
_HAD_SEGMENTS = ("albert", "funnel", "nystromformer", "rembert", "roformer", "xlnet")
"""Their tokenizers gave segment ids until transformers 5, so older checkpoints rely on them."""
_CASED_SHARE = 0.05
"""A vocabulary is taken to be cased if more than this share of its entries have capitals."""
_NO_FILES = (
    "{} has no tokenizer files. Name the model that it was trained from, with tokenizer= or "
    "--tokenizer."
)


def of_checkpoint(checkpoint: Checkpoint, folder: Path | None) -> Any:
    """The user's own choice; else an adapter's own tokenizer; else the one in `folder`."""
    named = checkpoint.tokenizer
    if isinstance(named, str):
        source = Path(named).expanduser()
        if not source.is_dir():
            _, source = hub.settle(checkpoints.resolve(named))
        return _read(source, named)
    if named is not None:
        return named
    assert folder  # a loaded model comes with a tokenizer
    if checkpoint.adapter and (checkpoint.adapter / "tokenizer.json").exists():
        return _read(checkpoint.adapter, checkpoint.name)
    return _read(folder, checkpoint.name)


def _read(folder: Path, name: str) -> Any:
    def load(**options: bool) -> Any:
        return transformers.AutoTokenizer.from_pretrained(
            folder, trust_remote_code=False, **options
        )

    if not any(any(folder.glob(pattern)) for pattern in checkpoints.VOCABULARIES):
        raise ModelError(_NO_FILES.format(name))
    tokenizer = load()
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ModelError(_NO_FILES.format(name))
    # A bare vocab.txt says nothing about case, and transformers then lower-cases every text.
    stated = (folder / "tokenizer.json").exists() or "do_lower_case" in get_tokenizer_config(folder)
    if not stated and getattr(tokenizer, "do_lower_case", False):
        words = [word for word in tokenizer.get_vocab() if not word.startswith("[")]
        if sum(word != word.lower() for word in words) > _CASED_SHARE * len(words):
            return load(do_lower_case=False)
    return tokenizer


def was_given_segments(tokenizer: Any, saved: dict[str, Any]) -> bool:
    """Whether its training had segment ids. `saved` is its config.json, if it has one."""
    is_older = str(saved.get("transformers_version") or "4.").startswith(("2.", "3.", "4."))
    implied = is_older and saved.get("model_type") in _HAD_SEGMENTS
    stated = "model_input_names" in tokenizer.init_kwargs
    return _SEGMENTS in tokenizer.model_input_names or (implied and not stated)


def encoder(tokenizer: Any, network: Any, embeddings: int | None, *, segments: bool) -> Encoder:
    """`embeddings` is how many tokens the network has a vector for, if that is known."""
    config = network.config
    positions = getattr(config, "max_position_embeddings", None) or 0
    if positions <= 0:  # XLNet's -1 means any number
        positions = MOST_TOKENS
    for name, module in network.named_modules():
        # Some models count positions from just after the padding's index.
        padding = getattr(module, "padding_idx", None)
        if name.endswith("position_embeddings") and padding is not None:
            positions -= padding + 1
    takes_them = _SEGMENTS in inspect.signature(network.forward).parameters
    segments = segments and takes_them and getattr(config, "type_vocab_size", 2) > 1
    return Encoder(tokenizer, positions, segments=segments, embeddings=embeddings)
