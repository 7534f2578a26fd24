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
from visbert.core.schema import MOST_LAYERS
from visbert.core.window import Window
from visbert.model import tokenizing
from visbert.model.checkpoints import Checkpoint
from visbert.model.encoding import Encoder
from visbert.model.hub import MAX_UNTRUSTED_BYTES

ADAPTER_FILE = "adapter_model.safetensors"
SAW_SEGMENTS = "visbert_segment_ids"
"""In the metadata of an adapter's weights: it was trained with segment ids."""
# Each task's head, as it ends a class's name. The first names the class that loads it.
_HEADS: dict[Task, tuple[str, ...]] = {
    "qa": ("ForQuestionAnswering", "ForQuestionAnsweringSimple"),
    "masked_word": ("ForMaskedLM", "ForPreTraining"),
    "tagging": ("ForTokenClassification",),
    "classification": ("ForSequenceClassification",),
    "next_sentence": ("ForNextSentencePrediction",),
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
    except ModelError:
        raise
    except Exception as error:  # transformers, tokenizers and safetensors share no base class
        raise ModelError(
            f"Cannot load {name}: {cause_of(error)} Choose another checkpoint."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def cause_of(error: Exception) -> str:
    """A library's error as one sentence."""
    first_line = str(error).strip().split("\n")[0][:200]
    return (first_line or type(error).__name__).rstrip(".") + "."


def task_of(classes: Sequence[str]) -> Task | None:
    """The task whose head one of these transformers classes has."""
    for task, endings in _HEADS.items():
        if any(name.endswith(endings) for name in classes):
            return task
    return None


def describe(checkpoint: Checkpoint, folder: Path) -> tuple[Encoder, Task | None]:
    """The tokenizer and the task, read without the weights."""
    with _loading(checkpoint.name):
        settings, _ = transformers.PreTrainedConfig.get_config_dict(folder)
        if checkpoint.untrusted and any(key in settings for key in _UNSAFE_SETTINGS):
            raise ValueError("it asks for remote code or other files, which are not run here.")
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        _check_depth(config)
        with torch.device("meta"):
            skeleton = transformers.AutoModel.from_config(config, trust_remote_code=False)
        if checkpoint.untrusted and 4 * skeleton.num_parameters() > MAX_UNTRUSTED_BYTES:
            raise ValueError("it is too large once it is loaded.")
        tokenizer = tokenizing.of_checkpoint(checkpoint, folder)
        task = task_of(config.architectures or ["ForQuestionAnswering"])
        segments = tokenizing.was_given_segments(tokenizer, settings)
        embeddings = getattr(config, "vocab_size", None)
        if adapter := checkpoint.adapter:
            from peft import PeftConfig

            adapted = _ADAPTER_TASKS.get(PeftConfig.from_pretrained(str(adapter)).task_type or "")
            segments = segments and (adapted != "qa" or _saw_segments(adapter))
            task = adapted or task
            embeddings = _embeddings_in(adapter, skeleton) or embeddings
        return tokenizing.encoder(tokenizer, skeleton, embeddings, segments=segments), task


def describe_loaded(checkpoint: Checkpoint, network: Any) -> tuple[Encoder, Task | None]:
    """Like `describe`, for a model the caller loaded. `network` is without PEFT's wrapper."""
    with _loading(checkpoint.name):
        _check_depth(network.config)
        tokenizer = tokenizing.of_checkpoint(checkpoint, None)
        dropped = type(checkpoint.loaded).__name__ == "PeftModelForQuestionAnswering"
        segments = tokenizing.was_given_segments(tokenizer, {}) and not dropped
        embeddings = getattr(network.config, "vocab_size", None)
        encoder = tokenizing.encoder(tokenizer, network, embeddings, segments=segments)
        return encoder, task_of([kind.__name__ for kind in type(network).__mro__])


def _check_depth(config: Any) -> None:
    depth = getattr(config, "num_hidden_layers", 0)
    if config.is_encoder_decoder or not isinstance(depth, int) or not 0 < depth <= MOST_LAYERS:
        raise ValueError(f"it is not one stack of at most {MOST_LAYERS} layers.")


def _saw_segments(adapter: Path) -> bool:
    """Whether the adapter was trained with segment ids, which PEFT's QA wrapper drops."""
    for file in adapter.glob(ADAPTER_FILE):
        with safe_open(file, "pt") as saved:
            return SAW_SEGMENTS in (saved.metadata() or {})
    return False


def _saved_shapes(adapter: Path) -> dict[str, list[int]]:
    """The shapes of an adapter's tensors, by their names in the network."""
    for file in adapter.glob(ADAPTER_FILE):
        with safe_open(file, "pt") as saved:
            names = saved.keys()
            return {
                n.removeprefix("base_model.model."): saved.get_slice(n).get_shape() for n in names
            }
    return {}


def _embeddings_in(adapter: Path, network: Any) -> int | None:
    """The adapter's vocabulary size, if it added tokens: PEFT then saves the embedding table."""
    table = network.get_input_embeddings()
    name = next(name for name, module in network.named_modules() if module is table)
    ends = f"{name}.weight", f"{name}.base_layer.weight"
    for key, shape in _saved_shapes(adapter).items():
        if key.endswith(ends):
            return shape[0]
    return None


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

            if embeddings := _embeddings_in(checkpoint.adapter, model):
                model.resize_token_embeddings(embeddings, mean_resizing=False)
            # By default PEFT reads the weights onto any GPU that torch claims, even ZeroGPU's.
            adapted = PeftModel.from_pretrained(model, checkpoint.adapter, torch_device="cpu")
            model = adapted.merge_and_unload()
            missing -= _saved_shapes(checkpoint.adapter).keys()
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
        mask = [[int(n not in w.muted) for n in range(len(w.pieces))] for w in windows]
        batch["attention_mask"] = padded(mask)
    return batch
