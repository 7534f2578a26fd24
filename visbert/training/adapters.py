"""Adding a LoRA adapter to a network, and writing it with its card."""

from pathlib import Path
from typing import Any

from huggingface_hub import ModelCardData
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from torch import nn

from visbert.core.errors import InputError
from visbert.core.files import replacing, write_text
from visbert.model import cards
from visbert.model.checkpoints import Checkpoint
from visbert.model.loading import ADAPTER_FILE, SAW_SEGMENTS
from visbert.training.curriculum import Recipe

_CARD = """---
{metadata}
---

# A LoRA adapter for `{base}`

`visbert finetune` trained it for {recipe.steps:,} steps of {recipe.batch_size} examples, on
{questions:,} questions. It has rank {recipe.rank}, and its own head for spans.

{licence} It {abstains} say that a context has no answer.

To use it outside VisBERT, load it with PEFT and call `merge_and_unload()`. PEFT's own wrapper for
questions drops the segment ids (`token_type_ids`), and this adapter was trained with them.
"""


def added(network: Any, base: Checkpoint, recipe: Recipe) -> Any:
    """The network with a new adapter on every linear layer of the recipe's layers."""
    depth = network.config.num_hidden_layers
    first, last = recipe.layers or (1, depth)
    if not 1 <= first <= last <= depth:
        raise InputError(f"This model has layers 1-{depth}. Give --layers within that range.")
    blocks = {str(layer - 1) for layer in range(first, last + 1)}
    targets = [
        name
        for name, module in network.named_modules()
        if isinstance(module, nn.Linear) and blocks & set(name.split("."))
    ]
    config = LoraConfig(
        task_type="QUESTION_ANS",
        r=recipe.rank,
        lora_alpha=16,
        target_modules=targets,
        revision=base.commit,
    )
    # Dropout stays off: on a CPU its random numbers are slow, and a run is short.
    return get_peft_model(network, config).eval()


def start_from(network: Any, folder: Path) -> None:
    weights = load_file(folder / ADAPTER_FILE) if (folder / ADAPTER_FILE).is_file() else {}
    wanted = {name: own.shape for name, own in get_peft_model_state_dict(network).items()}
    if {name: given.shape for name, given in weights.items()} != wanted:
        raise InputError(
            f"{folder} holds no adapter of this model, rank and layers. Give the --model, --rank "
            "and --layers that it was trained with."
        )
    set_peft_model_state_dict(network, weights)


def save(network: Any, base: Checkpoint, recipe: Recipe, questions: int, out: Path) -> None:
    """`base` says whether the adapter abstains."""
    with replacing(out / ADAPTER_FILE) as scratch:
        save_file(get_peft_model_state_dict(network), scratch, metadata={SAW_SEGMENTS: "true"})
    source = str(Path(base.source).resolve()) if base.is_folder else base.source
    config = network.peft_config["default"]
    config.base_model_name_or_path, config.inference_mode = source, True
    config.save_pretrained(out)
    name = Path(source).name if base.is_folder else source
    metadata = ModelCardData(
        base_model=name,
        library_name="peft",
        license=base.licence or None,
        language=list(base.languages) or None,
        abstains=base.abstains,
    )
    licence = (
        f"is under `{base.licence}`, which binds it too" if base.licence else "states no licence"
    )
    text = _CARD.format(
        metadata=metadata.to_yaml(),
        base=name,
        recipe=recipe,
        questions=questions,
        licence=f"Its base {licence}.",
        abstains="can" if base.abstains else "cannot",
    )
    write_text(out / cards.CARD, text)
