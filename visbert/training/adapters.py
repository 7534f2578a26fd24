"""LoRA adapters: adding one to a network, reading one, and writing one.

A model that has an adapter already is trained with that adapter merged in. The result is saved as
one adapter over the plain checkpoint: in each layer, the inherited matrices and the new ones stand
side by side, since [B1 B2] [A1; A2] = B1 A1 + B2 A2. It needs no other adapter to load.
"""

import copy
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, PeftConfig, get_peft_model, get_peft_model_state_dict
from peft.utils.other import get_pattern_key
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from visbert.core.errors import InputError
from visbert.model.checkpoints import Checkpoint
from visbert.model.loading import ADAPTER_FILE, SAW_SEGMENTS
from visbert.training.curriculum import Recipe

_ALPHA = 16
_HEAD = "qa_outputs"
_PREFIX = "base_model.model."
_DOWN = ".lora_A.weight"
_UP = ".lora_B.weight"
_INHERITED_RANK = "visbert_inherited_rank"
"""In the metadata of an adapter's weights: how many of its first ranks are its base's."""


class Update(NamedTuple):
    """A change of `up @ down` to a linear layer's weight."""

    down: Tensor
    """Shape: (rank, input)."""
    up: Tensor
    """With LoRA's scaling multiplied in. Shape: (output, rank)."""


@dataclass
class Adapter:
    """An adapter's weights, by their names in the network."""

    updates: dict[str, Update] = field(default_factory=dict)
    head: dict[str, Tensor] = field(default_factory=dict)
    inherited_rank: int = 0

    @property
    def rank(self) -> int:
        return max((len(update.down) for update in self.updates.values()), default=0)

    def inherited(self) -> "Adapter":
        """The part that came with the model that it was trained on."""
        return self._part(slice(self.inherited_rank))

    def own(self) -> "Adapter":
        """The part that its own training made."""
        return self._part(slice(self.inherited_rank, None))

    def _part(self, ranks: slice) -> "Adapter":
        updates = {}
        for name, update in self.updates.items():
            if update.down[ranks].any():  # zeros stand in a layer that this part leaves alone
                updates[name] = Update(update.down[ranks], update.up[:, ranks])
        return Adapter(updates, self.head)


def read(folder: Path) -> Adapter:
    """The adapter in a folder, which must be plain LoRA on linear layers, with a head for spans."""
    try:
        config = PeftConfig.from_pretrained(str(folder))
        tensors = load_file(folder / ADAPTER_FILE)
        with safe_open(folder / ADAPTER_FILE, "pt") as file:
            metadata = file.metadata() or {}
        adapter = Adapter(inherited_rank=int(metadata.get(_INHERITED_RANK, 0)))
    except (OSError, ValueError, TypeError, KeyError, SafetensorError) as error:
        raise InputError(f"{folder} holds no adapter that can be read. Check the path.") from error

    weights = {name.removeprefix(_PREFIX): tensor.float() for name, tensor in tensors.items()}
    # Other ways to initialise an adapter, such as PiSSA, also change the base's weights.
    if isinstance(config, LoraConfig) and config.init_lora_weights in (True, False, "gaussian"):
        for name in list(weights):
            layer = name.removesuffix(_DOWN)
            if name.endswith(_DOWN) and layer + _UP in weights:
                down = weights.pop(name)
                up = weights.pop(layer + _UP) * _scaling(config, layer, len(down))
                adapter.updates[layer] = Update(down, up)
            elif name in (f"{_HEAD}.weight", f"{_HEAD}.bias"):
                adapter.head[name] = weights.pop(name)
    if weights:
        raise InputError(
            f"The adapter in {folder} is not plain LoRA for questions, so no other can be added to "
            "it. Merge it into its base with PEFT, and give that model as --model."
        )
    return adapter


def _scaling(config: LoraConfig, layer: str, rank: int) -> float:
    alphas = config.alpha_pattern or {}
    alpha = alphas.get(get_pattern_key(list(alphas), layer), config.lora_alpha)
    return float(alpha / (math.sqrt(rank) if config.use_rslora else rank))


@torch.no_grad()
def merge(network: Any, adapter: Adapter, folder: Path) -> None:
    """Add the adapter's updates to the network's weights, and put its head in place."""
    weights = dict(network.named_parameters())

    def weight(name: str, like: Tensor) -> Tensor:
        if name not in weights or weights[name].shape != like.shape:
            raise InputError(
                f"{folder} holds an adapter of another model. Give the --model that it was "
                "trained on."
            )
        found: Tensor = weights[name]
        return found

    for layer, update in adapter.updates.items():
        change = update.up @ update.down
        weight(f"{layer}.weight", change).add_(change)
    for name, values in adapter.head.items():
        weight(name, values).copy_(values)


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
        lora_alpha=_ALPHA,
        target_modules=targets,
        revision=base.commit,
    )
    # Dropout stays off: on a CPU its random numbers are slow, and a run is short.
    return get_peft_model(network, config).eval()


@torch.no_grad()
def start_from(network: Any, adapter: Adapter, folder: Path) -> None:
    """Give the network's new adapter the values of an earlier one, of the same rank and layers."""
    current = _trained(network)
    if _shapes(current) != _shapes(adapter):
        raise InputError(
            f"{folder} holds no adapter of this model, rank and layers. Give the --model, --rank "
            "and --layers that it was trained with."
        )
    for name, update in adapter.updates.items():
        layer = network.get_base_model().get_submodule(name)
        layer.lora_A["default"].weight.copy_(update.down)
        layer.lora_B["default"].weight.copy_(update.up / layer.scaling["default"])


def _shapes(adapter: Adapter) -> dict[str, list[torch.Size]]:
    return {name: [update.down.shape, update.up.shape] for name, update in adapter.updates.items()}


def _trained(network: Any) -> Adapter:
    """The adapter that is in training."""
    weights = _state(network)
    config = network.peft_config["default"]
    adapter = Adapter()
    for name, values in weights.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            up = weights[layer + _UP] * _scaling(config, layer, config.r)
            adapter.updates[layer] = Update(values, up)
        elif not name.endswith(_UP):
            adapter.head[name] = values
    return adapter


def _state(network: Any) -> dict[str, Tensor]:
    state = get_peft_model_state_dict(network, save_embedding_layers=False)
    return {name.removeprefix(_PREFIX): values.cpu() for name, values in state.items()}


class Packed(NamedTuple):
    """An adapter as PEFT stores it."""

    config: LoraConfig
    weights: bytes


def packed(network: Any, inherited: Adapter, base: Checkpoint, *, segments: bool) -> Packed:
    """The network's adapter, joined with the `inherited` one that was merged in before training."""
    config = copy.deepcopy(network.peft_config["default"])
    config.inference_mode = True
    config.base_model_name_or_path = (
        str(Path(base.source).resolve()) if base.is_folder else base.source
    )
    metadata = {SAW_SEGMENTS: "true"} if segments else {}
    weights = _state(network)
    if inherited.updates:
        own = _trained(network)
        layers = sorted(inherited.updates.keys() | own.updates.keys())
        for layer in layers:
            like = inherited.updates.get(layer) or own.updates[layer]
            parts = [_padded(part, layer, like) for part in (inherited, own)]
            weights[layer + _DOWN] = torch.cat([part.down for part in parts])
            weights[layer + _UP] = torch.cat([part.up for part in parts], dim=1)
        config.target_modules = layers
        config.r = inherited.rank + own.rank
        config.lora_alpha = config.r  # a scaling of 1, as each part's own is multiplied in
        metadata[_INHERITED_RANK] = str(inherited.rank)
    named = {_PREFIX + name: values.contiguous() for name, values in weights.items()}
    return Packed(config, save(named, metadata))


def _padded(adapter: Adapter, layer: str, like: Update) -> Update:
    """An adapter's update of one layer at the adapter's full rank, with zeros for what it lacks."""
    down = torch.zeros(adapter.rank, like.down.shape[1])
    up = torch.zeros(like.up.shape[0], adapter.rank)
    if update := adapter.updates.get(layer):
        down[: len(update.down)] = update.down
        up[:, : len(update.down)] = update.up
    return Update(down, up)
