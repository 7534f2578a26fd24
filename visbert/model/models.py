"""Loaded models, and the forward pass."""

import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.models.auto.modeling_auto import MODEL_FOR_NEXT_SENTENCE_PREDICTION_MAPPING_NAMES

from visbert.core.analysis import Task
from visbert.core.errors import InputError, ModelError
from visbert.core.progress import Progress, silent
from visbert.core.window import Window
from visbert.model import cards, hub, loading, machine, packing, turns
from visbert.model.checkpoints import BUILT_IN, NAMED, Checkpoint

MOST_OTHERS_IN_MEMORY = 2
"""How many models stay loaded besides the three built-in ones."""
_RUNTIME_FAULTS = (RuntimeError, ValueError, TypeError, AttributeError, LookupError, AssertionError)
"""The errors raised by architectures that need other input, such as an image or a language."""
# Never report progress or call the Hub under this lock: both hand the turn to other work.
_LOADING = threading.RLock()
# Interventions change a network while they run, and one pass uses every core anyway.
_RUNNING = threading.RLock()
_CACHE_LOCK = threading.Lock()
_READ_WHOLE = ("hotpot", "babi")
"""These built-in models were trained on windows of the full size, so they reach to its end."""
_Key = tuple[Checkpoint, str, Task | None]
_built_in: dict[_Key, "Model"] = {}
_others: OrderedDict[_Key, "Model"] = OrderedDict()
_others_loaded: OrderedDict["Model", None] = OrderedDict()

if "OMP_NUM_THREADS" not in os.environ and torch.get_num_threads() > machine.usable_cores():
    torch.set_num_threads(machine.usable_cores())


@dataclass(frozen=True)
class Pass:
    """The output of one forward pass."""

    states: Tensor
    """The embeddings, then each block's output. Shape: (layer, token, hidden)."""
    logits: Tensor | None
    """The head's output, without the batch axis. A QA head gives (token, 2): start and end."""


class Model:
    """A checkpoint ready to tokenize. Its weights load when it first runs."""

    def __init__(self, checkpoint: Checkpoint, task: Task | None = None) -> None:
        """`task` chooses another of the checkpoint's heads than the one that its config names."""
        self.checks: dict[str, bool] = {}
        """The outcomes of checks that need to run only once for these weights, by name."""
        self._network: Any = None
        self._named = checkpoint
        self._never_unload = bool(checkpoint.loaded) or checkpoint in BUILT_IN.values()
        if checkpoint.loaded:
            network = checkpoint.loaded
            has_adapter = hasattr(network, "get_base_model")
            self._network = network.get_base_model() if has_adapter else network
            source = checkpoint.source
            card = cards.read(hub.card_folder(source), vars(network.config), source)
            self.checkpoint = replace(checkpoint, **card._asdict())
            self.encoder, self.task = loading.describe_loaded(checkpoint, self._network)
        else:
            self.checkpoint, self._folder = hub.settle(checkpoint)
            with _LOADING:
                self.encoder, self.task = loading.describe(self.checkpoint, self._folder)
        self.task = task or self.task
        if checkpoint in BUILT_IN.values() and checkpoint.name in _READ_WHOLE:
            self.encoder.reach = self.encoder.size
        self.revision = self.checkpoint.revision

    def has_next_sentence_head(self) -> bool:
        """Whether its architecture has one. Only `load` tells whether the head is trained."""
        if self.checkpoint.loaded:
            return any("seq_relationship" in name for name, _ in self._network.named_modules())
        settings, _ = transformers.PreTrainedConfig.get_config_dict(self._folder)
        return settings.get("model_type") in MODEL_FOR_NEXT_SENTENCE_PREDICTION_MAPPING_NAMES

    def load(self, progress: Progress = silent) -> Any:
        """The network. From here on, `task` is None if the checkpoint has no trained head."""
        network = self._network
        if network is None:
            if self.checkpoint.adapter and not self.checkpoint.adapter.exists():
                self.checkpoint = hub.settle(self._named)[0]  # its download was evicted
            folder = hub.weights(self.checkpoint, progress)
            progress("Loading the model", None)
            # Weights that were made in a caller's inference mode could pass no gradient.
            with _LOADING, torch.inference_mode(False):
                self._unload_oldest()
                network = self._network or self._read(folder)
                self._network = network
        self._unload_oldest()
        return network

    def _read(self, folder: Path) -> Any:
        network, has_head = loading.network(self.checkpoint, folder, self.task)
        if machine.device() == "cuda":
            network.cuda()
        else:
            packing.pack(network.base_model)
            # One view into the weights' file would keep all of it in memory.
            for tensor in (*network.parameters(), *network.buffers()):
                tensor.data = tensor.data.clone()
        if not has_head:
            self.task = None
        return network

    def _unload_oldest(self) -> None:
        """Unload the least recently used models. Queued work that holds one will reload it."""
        if self._never_unload:
            return
        with _CACHE_LOCK:
            _others_loaded[self] = None
            _others_loaded.move_to_end(self)
            while len(_others_loaded) > MOST_OTHERS_IN_MEMORY:
                oldest, _ = _others_loaded.popitem(last=False)
                oldest._network = None

    def require_gradients(self) -> None:
        """Raise ModelError if no gradient can pass through the network."""
        if any(".quantized" in type(part).__module__ for part in self.load().modules()):
            name = self.checkpoint.name
            raise ModelError(f"{name} is quantized, and gives no gradient. Use the float model.")

    @contextmanager
    def running(self, *, gradients: bool = False) -> Iterator[Any]:
        """The network, locked for this thread. A caller's own model gets its training mode back."""
        network = self.load()
        name = self.checkpoint.name
        if gradients:
            self.require_gradients()
        with (
            turns.keeping_turn(),
            _RUNNING,
            torch.inference_mode(not gradients),
            torch.set_grad_enabled(gradients),
            _restored(network, is_callers=self.checkpoint.loaded is not None),
        ):
            try:
                yield network
            except _RUNTIME_FAULTS as error:
                if isinstance(error, InputError) or self._named in NAMED.values():
                    raise
                cause = loading.cause_of(error)
                raise ModelError(f"Cannot run {name}: {cause} Choose another model.") from error

    def inputs(self, window: Window) -> dict[str, Tensor]:
        """The network's arguments for one window, on its device."""
        device = self.load().device
        inputs = loading.inputs([window], self.encoder)
        return {name: values.to(device) for name, values in inputs.items()}

    def run(self, window: Window, *, head: bool = True) -> Pass:
        """One forward pass. It has logits if `head` is set and the checkpoint has a trained one."""
        with self.running() as network:
            head = head and self.task is not None
            part = network if head else network.base_model
            output = part(**self.inputs(window), output_hidden_states=True, return_dict=True)
            states = self._states(output.hidden_states, len(window.pieces))
            self.require_finite(states)
            if not head:
                return Pass(states, None)
            logits = logits_of(output, self.task)[0]
            self.require_finite(logits)
            return Pass(states, logits)

    def require_finite(self, values: Tensor) -> None:
        """Raise ModelError if the network has put out NaN or infinity."""
        # The sum is a quick test, but it can overflow.
        if not values.sum().isfinite() and not values.isfinite().all():
            raise ModelError(
                f"{self.checkpoint.name} gives numbers that are not finite (NaN or infinity). Its "
                "weights are damaged, or overflow in half precision. Choose another checkpoint."
            )

    def _states(self, layers: Sequence[Tensor], tokens: int) -> Tensor:
        """Some models pad the text to whole blocks. Those states are left out."""
        layers = [layer[:, :tokens] for layer in layers]
        shapes = {layer.shape for layer in layers}
        is_whole = len(layers) == self.load().config.num_hidden_layers + 1
        if not is_whole or len(shapes) > 1 or layers[0].shape[1] < tokens:
            raise ModelError(
                f"{self.checkpoint.name} does not keep one state of one size for each token in "
                "each layer, so it cannot be drawn. Choose a model such as BERT or RoBERTa."
            )
        return torch.cat(layers).float().cpu()

    def word_vectors(self, window: Window) -> Tensor:
        """The static vectors, before any position is added. Shape: (token, width)."""
        with self.running() as network:
            ids = torch.tensor([piece.id for piece in window.pieces], device=network.device)
            vectors: Tensor = network.get_input_embeddings()(ids)
            return vectors.float().cpu()


class _AbstainOverride(Model):
    """A proxy for a model that overrides only whether it abstains."""

    def __init__(self, model: Model, abstains: bool) -> None:
        self._model = model
        self.checkpoint = replace(model.checkpoint, abstains=abstains, abstains_override=abstains)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def load(self, progress: Progress = silent) -> Any:
        return self._model.load(progress)


@contextmanager
def _restored(network: Any, *, is_callers: bool) -> Iterator[None]:
    """Turn dropout off in a caller's network, and restore any network's settings afterwards."""
    training = []
    if is_callers:
        training = [module for module in network.modules() if module.training]
    # BigBird gives up its sparse attention for good when it meets a short text.
    base = network.base_model
    attention = base.attention_type if hasattr(base, "set_attention_type") else None
    try:
        if training:
            network.eval()
        yield
    finally:
        for module in training:
            module.training = True
        if attention:
            base.set_attention_type(attention)


def logits_of(output: Any, task: Task | None = None) -> Tensor:
    """A network's logits, with the batch axis. `task` chooses among BERT's pretraining heads."""
    logits: Tensor
    if "start_logits" in output:
        logits = torch.stack([output.start_logits, output.end_logits], dim=-1)
    elif "logits" in output:
        logits = output.logits
    elif task == "next_sentence":
        logits = output.seq_relationship_logits
    else:
        logits = output.prediction_logits
    return logits.float().cpu()


def get(checkpoint: Checkpoint, task: Task | None = None) -> Model:
    """The cached Model of a checkpoint. Models share no weights, so requests cannot mix them."""
    if checkpoint.abstains_override is not None:
        model = get(replace(checkpoint, abstains_override=None), task)
        return _AbstainOverride(model, checkpoint.abstains_override)
    if checkpoint.loaded:
        return Model(checkpoint, task)
    key = (checkpoint, checkpoint.revision + checkpoint.settings, task)
    kept = _built_in if checkpoint in BUILT_IN.values() else _others
    model = kept.get(key) or Model(checkpoint, task)
    with _CACHE_LOCK:
        model = kept.pop(key, model)
        kept[key] = model  # last in the order, as the latest used
        if len(_others) > MOST_OTHERS_IN_MEMORY:
            _others.popitem(last=False)
    return model
