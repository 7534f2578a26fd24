"""From a checkpoint's folder to a tokenizer and a network. Importing this imports torch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import safe_open
from torch import Tensor
from transformers.utils import logging

from visbert.core.analysis import Task
from visbert.core.errors import ModelError
from visbert.core.schema import MOST_LAYERS, MOST_TOKENS
from visbert.core.window import Window
from visbert.model.checkpoints import WEIGHTS, Checkpoint
from visbert.model.encoding import Encoder
from visbert.model.hub import MAX_UNTRUSTED_BYTES

ADAPTER_FILE = "adapter_model.safetensors"
SAW_SEGMENTS = "visbert_segment_ids"
"""In the metadata of an adapter's weights: it was trained with segment ids."""
# Each task's head, as it ends a class's name. The first names the class that loads it.
_HEADS: dict[Task, tuple[str, ...]] = {
    "qa": ("ForQuestionAnswering",),
    "masked_word": ("ForMaskedLM", "ForPreTraining"),
    "tagging": ("ForTokenClassification",),
    "classification": ("ForSequenceClassification",),
    "next_word": ("ForCausalLM", "LMHeadModel"),
}
_ADAPTER_TASKS: dict[str, Task] = {
    "QUESTION_ANS": "qa",
    "TOKEN_CLS": "tagging",
    "SEQ_CLS": "classification",
}
# Settings that would make transformers read other files or fetch code.
_UNSAFE_SETTINGS = ("auto_map", "transformers_weights", "quantization_config")


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Keep transformers' load reports quiet, and turn its errors into one line."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # transformers, tokenizers and safetensors share no base class
        cause = str(error).strip().split("\n")[0][:200]
        raise ModelError(f"Cannot load {name}: {cause} Choose another checkpoint.") from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def task_of(classes: Sequence[str]) -> Task | None:
    return next((t for t, ends in _HEADS.items() for c in classes if c.endswith(ends)), None)


def describe(checkpoint: Checkpoint, folder: Path) -> tuple[Encoder, Task | None]:
    """The tokenizer and the task, read without the weights."""
    with _loading(checkpoint.name):
        settings, _ = transformers.PreTrainedConfig.get_config_dict(folder)
        if checkpoint.untrusted and any(key in settings for key in _UNSAFE_SETTINGS):
            raise ValueError("it asks for remote code or other files, which are not run here.")
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        if config.is_encoder_decoder or not 0 < config.num_hidden_layers <= MOST_LAYERS:
            raise ValueError(f"it is not one stack of at most {MOST_LAYERS} layers.")
        with torch.device("meta"):
            outline = transformers.AutoModel.from_config(config, trust_remote_code=False)
        if checkpoint.untrusted and 4 * outline.num_parameters() > MAX_UNTRUSTED_BYTES:
            raise ValueError("it is too large once it is loaded.")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise ValueError("it has no tokenizer files.")
        task = task_of(config.architectures or ["ForQuestionAnswering"])
        if not checkpoint.adapter:
            return encoder(tokenizer, outline), task
        from peft import PeftConfig

        adapted = _ADAPTER_TASKS.get(PeftConfig.from_pretrained(str(checkpoint.adapter)).task_type)
        segments = adapted != "qa" or _gets_segments(checkpoint.adapter)
        return encoder(tokenizer, outline, segments=segments), adapted or task


def _gets_segments(adapter: Path) -> bool:
    """PEFT's wrapper for questions drops segment ids, so what it trained has never seen them."""
    if adapter.parent == WEIGHTS:  # the built-in ones' heads, phases and figures all assume them
        return True
    for file in adapter.glob(ADAPTER_FILE):
        with safe_open(file, "pt") as saved:
            return SAW_SEGMENTS in (saved.metadata() or {})
    return False


def encoder(tokenizer: Any, network: Any, *, segments: bool = True) -> Encoder:
    positions = getattr(network.config, "max_position_embeddings", MOST_TOKENS)
    for name, module in network.named_modules():
        # Some models count positions from just after the padding's index.
        if (
            name.endswith("position_embeddings")
            and getattr(module, "padding_idx", None) is not None
        ):
            positions -= module.padding_idx + 1
    return Encoder(
        tokenizer,
        positions,
        segments=segments and getattr(network.config, "type_vocab_size", 0) > 1,
    )


def network(checkpoint: Checkpoint, folder: Path, task: Task | None) -> tuple[Any, bool]:
    """A private copy of the model, and whether its head is trained.

    An adapter is merged in, so that it costs no time.
    """
    auto = getattr(transformers, "AutoModel" + (_HEADS[task][0] if task else ""))
    safe = {"attn_implementation": "eager", "use_safetensors": True} if checkpoint.untrusted else {}
    with _loading(checkpoint.name):
        model, report = auto.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True, trust_remote_code=False, **safe
        )
        missing = {key for key in report["missing_keys"] if "pooler" not in key}
        if any(not task or key.startswith(f"{model.base_model_prefix}.") for key in missing):
            raise ValueError("some of its weights are missing.")
        if checkpoint.adapter:
            from peft import PeftModel

            model = PeftModel.from_pretrained(model, checkpoint.adapter).merge_and_unload()
            for file in checkpoint.adapter.glob(ADAPTER_FILE):
                with safe_open(file, "pt") as saved:
                    missing -= {key.removeprefix("base_model.model.") for key in saved.keys()}  # noqa: SIM118
    return model.eval().requires_grad_(False), task is not None and not missing


def inputs(windows: Sequence[Window], encoder: Encoder) -> dict[str, Tensor]:
    """A batch for the network, padded to its longest window. Shapes: (window, token)."""
    longest = max(len(window.pieces) for window in windows)

    def padded(rows: list[list[int]]) -> Tensor:
        return torch.tensor([row + [0] * (longest - len(row)) for row in rows])

    batch = {"input_ids": padded([[piece.id for piece in w.pieces] for w in windows])}
    if encoder.uses_segments:
        batch["token_type_ids"] = padded([[piece.segment for piece in w.pieces] for w in windows])
    if any(window.muted or len(window.pieces) < longest for window in windows):
        heard = [[int(n not in w.muted) for n in range(len(w.pieces))] for w in windows]
        batch["attention_mask"] = padded(heard)
    return batch
