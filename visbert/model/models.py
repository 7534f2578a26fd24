"""Loaded models, and the forward pass."""

import os
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from visbert.core.progress import Progress, silent
from visbert.core.window import Window
from visbert.model import cards, hub, loading, machine, packing, turns
from visbert.model.checkpoints import BUILT_IN, Checkpoint

MOST_OTHERS_IN_MEMORY = 2
"""Besides the three built-in models."""
# No progress is reported and the Hub is not asked under this lock, since others run meanwhile.
_LOADING = threading.RLock()
# Interventions change a network while they run, and one pass uses every core anyway.
_RUNNING = threading.RLock()
_KEEPING = threading.Lock()
_built_in: dict[tuple[Checkpoint, str], "Model"] = {}
_others: OrderedDict[tuple[Checkpoint, str], "Model"] = OrderedDict()
_others_loaded: OrderedDict["Model", None] = OrderedDict()

if "OMP_NUM_THREADS" not in os.environ and torch.get_num_threads() > machine.usable_cores():
    torch.set_num_threads(machine.usable_cores())


@dataclass(frozen=True)
class Pass:
    """What one window gave."""

    states: Tensor
    """The embeddings, then each block's output. Shape: (layer, token, hidden)."""
    logits: Tensor | None
    """The head's output, without the batch axis. A QA head gives (token, 2): start and end."""


class Model:
    """A checkpoint ready to tokenize. Its weights load when it first runs."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._network: Any = None
        self._named = checkpoint
        self._stays = bool(checkpoint.loaded) or checkpoint in BUILT_IN.values()
        if checkpoint.loaded:
            network, tokenizer = checkpoint.loaded
            self._network = getattr(network, "get_base_model", lambda: network)()
            source = checkpoint.source
            card = cards.read(hub.card_folder(source), vars(network.config), source)
            self.checkpoint = replace(checkpoint, **card._asdict())
            # PEFT's wrapper for questions passes no segment ids on.
            wrapped = type(network).__name__ == "PeftModelForQuestionAnswering"
            self.encoder = loading.encoder(tokenizer, self._network, segments=not wrapped)
            self.task = loading.task_of([kind.__name__ for kind in type(self._network).__mro__])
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
                self.checkpoint = hub.settle(self._named)[0]  # a visitor's has left the disk
            folder = hub.weights(self.checkpoint, progress)
            progress("Loading the model", None)
            # Weights that were made in a caller's inference mode could pass no gradient.
            with _LOADING, torch.inference_mode(False):
                self._make_room()
                network = self._network or self._read(folder)
                self._network = network
        self._make_room()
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

    def _make_room(self) -> None:
        """Work that waits for its turn keeps its Model, but may have to load the weights again."""
        if self._stays:
            return
        with _KEEPING:
            _others_loaded[self] = _others_loaded.pop(self, None)
            while len(_others_loaded) > MOST_OTHERS_IN_MEMORY:
                _others_loaded.popitem(last=False)[0]._network = None

    @contextmanager
    def running(self, *, gradients: bool = False) -> Iterator[Any]:
        """The network, for this thread alone. A caller's own is left in the mode it came in."""
        network = self.load()
        with (
            turns.unbroken(),
            _RUNNING,
            torch.inference_mode(not gradients),
            torch.set_grad_enabled(gradients),
        ):
            lent = network.modules() if self.checkpoint.loaded else ()
            training = [module for module in lent if module.training]
            try:
                yield network.eval() if training else network
            finally:
                for module in training:
                    module.training = True

    def inputs(self, window: Window) -> dict[str, Tensor]:
        device = self.load().device
        return {k: v.to(device) for k, v in loading.inputs([window], self.encoder).items()}

    def run(self, window: Window, *, head: bool = True) -> Pass:
        head = head and self.load() is not None and self.task is not None
        with self.running() as network:
            part = network if head else network.base_model
            output = part(**self.inputs(window), output_hidden_states=True, return_dict=True)
            states = torch.cat(output.hidden_states).float().cpu()
            return Pass(states, logits_of(output)[0] if head else None)

    def word_vectors(self, window: Window) -> Tensor:
        """The static vectors, before any position is added. Shape: (token, width)."""
        with self.running() as network:
            vectors: Tensor = network.get_input_embeddings()(self.inputs(window)["input_ids"][0])
            return vectors.float().cpu()


class _Overruled(Model):
    """A model with the user's word on whether it abstains. All else is the model's own."""

    def __init__(self, model: Model, abstains: bool) -> None:
        self._model = model
        self.checkpoint = replace(model.checkpoint, abstains=abstains, told=abstains)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def load(self, progress: Progress = silent) -> Any:
        return self._model.load(progress)


def logits_of(output: Any) -> Tensor:
    if "start_logits" in output:
        return torch.stack([output.start_logits, output.end_logits], dim=-1).float().cpu()
    logits: Tensor = output.logits
    return logits.float().cpu()


def get(checkpoint: Checkpoint) -> Model:
    """The one Model of a checkpoint. Models share no weights, so requests cannot mix them."""
    if checkpoint.told is not None:
        return _Overruled(get(replace(checkpoint, told=None)), checkpoint.told)
    if checkpoint.loaded:
        return Model(checkpoint)
    key = checkpoint, checkpoint.revision
    kept = _built_in if checkpoint in BUILT_IN.values() else _others
    model = kept.get(key) or Model(checkpoint)
    with _KEEPING:
        kept[key] = model = kept.pop(key, model)  # last in the order, as the latest used
        if len(_others) > MOST_OTHERS_IN_MEMORY:
            _others.popitem(last=False)
    return model
