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
from torch import Tensor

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
_built_in: dict[tuple[Checkpoint, str], "Model"] = {}
_others: OrderedDict[tuple[Checkpoint, str], "Model"] = OrderedDict()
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

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._network: Any = None
        self._named = checkpoint
        self._never_unload = bool(checkpoint.loaded) or checkpoint in BUILT_IN.values()
        if checkpoint.loaded:
            network, source = checkpoint.loaded, checkpoint.source
            self._network = getattr(network, "get_base_model", lambda: network)()
            card = cards.read(hub.card_folder(source), vars(network.config), source)
            self.checkpoint = replace(checkpoint, **card._asdict())
            self.encoder, self.task = loading.describe_loaded(checkpoint, self._network)
        else:
            self.checkpoint, folder = hub.settle(checkpoint)
            with _LOADING:
                self.encoder, self.task = loading.describe(self.checkpoint, folder)
        if checkpoint.adapter and checkpoint in BUILT_IN.values():
            self.encoder.reach = self.encoder.size  # their samples are read and drawn whole
        self.revision = self.checkpoint.revision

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
        if torch.cuda.is_available():
            network.cuda()
        else:
            packing.pack(network.base_model)
            # One view into the weights' file would keep all of it in memory.
            for tensor in (*network.parameters(), *network.buffers()):
                tensor.data = tensor.data.clone()
        self.task = self.task if has_head else None
        return network

    def _unload_oldest(self) -> None:
        """Unload the least recently used models. Queued work that holds one will reload it."""
        if self._never_unload:
            return
        with _CACHE_LOCK:
            _others_loaded[self] = _others_loaded.pop(self, None)
            while len(_others_loaded) > MOST_OTHERS_IN_MEMORY:
                _others_loaded.popitem(last=False)[0]._network = None

    @contextmanager
    def running(self, *, gradients: bool = False) -> Iterator[Any]:
        """The network, locked for this thread. A caller's own model gets its training mode back."""
        network, name = self.load(), self.checkpoint.name
        if gradients and any(".quantized" in type(part).__module__ for part in network.modules()):
            raise ModelError(f"{name} is quantized, and gives no gradient. Use the float model.")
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
        device = self.load().device
        return {k: v.to(device) for k, v in loading.inputs([window], self.encoder).items()}

    def run(self, window: Window, *, head: bool = True) -> Pass:
        head = head and self.load() is not None and self.task is not None
        with self.running() as network:
            part = network if head else network.base_model
            output = part(**self.inputs(window), output_hidden_states=True, return_dict=True)
            states = self._states(output.hidden_states, len(window.pieces))
            return Pass(states, logits_of(output)[0] if head else None)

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
            vectors: Tensor = network.get_input_embeddings()(self.inputs(window)["input_ids"][0])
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
    training = [module for module in network.modules() if module.training] if is_callers else []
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


def logits_of(output: Any) -> Tensor:
    if "start_logits" in output:
        return torch.stack([output.start_logits, output.end_logits], dim=-1).float().cpu()
    logits: Tensor = output.logits
    return logits.float().cpu()


def get(checkpoint: Checkpoint) -> Model:
    """The cached Model of a checkpoint. Models share no weights, so requests cannot mix them."""
    if checkpoint.abstains_override is not None:
        return _AbstainOverride(
            get(replace(checkpoint, abstains_override=None)), checkpoint.abstains_override
        )
    if checkpoint.loaded:
        return Model(checkpoint)
    key = checkpoint, checkpoint.revision + checkpoint.settings
    kept = _built_in if checkpoint in BUILT_IN.values() else _others
    model = kept.get(key) or Model(checkpoint)
    with _CACHE_LOCK:
        kept[key] = model = kept.pop(key, model)  # last in the order, as the latest used
        if len(_others) > MOST_OTHERS_IN_MEMORY:
            _others.popitem(last=False)
    return model
