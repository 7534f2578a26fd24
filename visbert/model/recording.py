"""Recording a forward pass by hooks, so that each block can be taken apart.

A `Layout` names the modules that matter in one family of models. A name that fits proves nothing,
so whoever uses the parts checks that they add up to the model's real states.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from visbert.core.workings import PartName
from visbert.model import decomposition
from visbert.model.decomposition import BlockParts, BlockRun, FrozenNorm
from visbert.model.packing import PackedLinear


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Where a family of models keeps its parts, as the names of submodules."""

    # Within the base model:
    embeddings: dict[PartName, str]
    embedding_norm: str | None = None
    blocks: str
    final_norm: str | None = None
    # Within a block:
    values: str
    """Its output ends in the values. GPT-2 puts the queries and keys before them."""
    attention_output: str
    attention_norm: str | None = None
    feed_forward: str
    output_norm: str | None = None

    def fits(self, base: nn.Module) -> bool:
        """Whether the base model has all these modules, and its norms are layer norms."""
        block = f"{self.blocks}.0"
        in_block = (self.values, self.attention_output, self.feed_forward)
        needed = [*self.embeddings.values(), *(f"{block}.{name}" for name in in_block)]
        norms = [name for name in (self.embedding_norm, self.final_norm) if name]
        norms += [f"{block}.{name}" for name in (self.attention_norm, self.output_norm) if name]
        modules = dict(base.named_modules())
        has_norms = all(isinstance(modules.get(name), nn.LayerNorm) for name in norms)
        return has_norms and all(name in modules for name in needed)


BERT = Layout(  # also RoBERTa and its relatives
    embeddings={
        "word": "embeddings.word_embeddings",
        "position": "embeddings.position_embeddings",
        "segment": "embeddings.token_type_embeddings",
    },
    embedding_norm="embeddings.LayerNorm",
    blocks="encoder.layer",
    values="attention.self.value",
    attention_output="attention.output.dense",
    attention_norm="attention.output.LayerNorm",
    feed_forward="output.dense",
    output_norm="output.LayerNorm",
)
DISTILBERT = Layout(
    embeddings={"word": "embeddings.word_embeddings", "position": "embeddings.position_embeddings"},
    embedding_norm="embeddings.LayerNorm",
    blocks="transformer.layer",
    values="attention.v_lin",
    attention_output="attention.out_lin",
    attention_norm="sa_layer_norm",
    feed_forward="ffn",
    output_norm="output_layer_norm",
)
GPT2 = Layout(
    embeddings={"word": "wte", "position": "wpe"},
    blocks="h",
    final_norm="ln_f",
    values="attn.c_attn",
    attention_output="attn.c_proj",
    feed_forward="mlp",
)


def layout_of(base: nn.Module) -> Layout | None:
    """The layout of a base model, or None if it is of no known family."""
    return next((layout for layout in (BERT, DISTILBERT, GPT2) if layout.fits(base)), None)


class OpenedBlock(NamedTuple):
    """One block, taken apart."""

    parts: BlockParts
    arriving: Tensor
    """The length of what each token takes from each other. Shape: (token, source)."""
    sizes: Tensor | None
    """The length of what each token passes on, if it was asked for. Shape: (head, token)."""


class _Call(NamedTuple):
    """A module's first input and its output, without the batch axis."""

    inputs: Tensor
    output: Tensor


class Recorder:
    """Takes each block apart as soon as it has run, so that only one block's insides are held.

    Use it as `with recorder.hooks():`, and pass `attend` to `interventions.attending`. Without a
    layout, or if the model's shapes do not fit it, only the attention is recorded.
    """

    def __init__(self, base: nn.Module, layout: Layout | None, heads_of: int | None = None) -> None:
        """`heads_of` is the layer, from 1, whose heads are to be kept one by one."""
        self._base = base
        self._layout = layout
        self._heads_of = heads_of
        self._calls: dict[nn.Module, _Call] = {}
        self._weights = torch.empty(0)

        self.mean_weights: list[Tensor] = []
        """For each block, the mean of its heads' weights. Shape: (token, attended token)."""
        self.scores: Tensor | None = None
        """The query-key scores in the layer `heads_of`. Shape: (head, token, attended token)."""
        self.embeddings: dict[PartName, Tensor] = {}
        """Each embedding's part of layer 0. They add up to it, but for the norm's bias."""
        self.blocks: list[OpenedBlock] = []

    @property
    def heads(self) -> int:
        return len(self._weights)

    def attend(self, scores: Tensor, softmax: Callable[[Tensor], Tensor]) -> Tensor:
        """Record a block's attention, and leave it as it is."""
        weights = softmax(scores)
        self._weights = weights.flatten(0, -3)
        self.mean_weights.append(self._weights.mean(0))
        if len(self.mean_weights) == self._heads_of:
            self.scores = scores.flatten(0, -3)
        return weights

    @contextmanager
    def hooks(self) -> Iterator[None]:
        """The hooks are in place inside this context."""
        with ExitStack() as handles:
            for module, hook in self._planned_hooks():
                handles.enter_context(module.register_forward_hook(hook))
            yield

    def _planned_hooks(self) -> Iterator[tuple[nn.Module, Callable[..., None]]]:
        layout = self._layout
        if layout is None:
            return
        for name in (*layout.embeddings.values(), layout.embedding_norm, layout.final_norm):
            if name:
                yield self._base.get_submodule(name), self._keep_call
        blocks = list(self._base.get_submodule(layout.blocks).children())
        for block in blocks:
            inside = (layout.values, layout.attention_norm, layout.feed_forward, layout.output_norm)
            for name in filter(None, inside):
                yield block.get_submodule(name), self._keep_call
            yield block, self._keep_call
            # A final norm counts as part of the last block, as the last state is taken after it.
            last_step = block
            if block is blocks[-1] and layout.final_norm:
                last_step = self._base.get_submodule(layout.final_norm)
            yield last_step, partial(self._block_done, block, last_step)

    def _keep_call(self, module: nn.Module, inputs: tuple[Tensor, ...], output: Any) -> None:
        output = output[0] if isinstance(output, tuple) else output
        # GPT-2 may look up segments in its table of words. The words are the first call.
        if inputs and module not in self._calls:
            self._calls[module] = _Call(inputs[0][0], output[0])

    def _block_done(self, block: nn.Module, last_step: nn.Module, *_: Any) -> None:
        layout = self._layout
        if layout is None:
            return
        try:
            if not self.blocks:
                self.embeddings = self._embeddings(layout)
            self.blocks.append(self._opened(self._block_run(layout, block, last_step)))
        except (KeyError, RuntimeError):  # its modules are named like the layout's, but differ
            self._layout = None
        self._calls.clear()

    def _embeddings(self, layout: Layout) -> dict[PartName, Tensor]:
        norm = self._frozen(self._base, layout.embedding_norm)
        embeddings = {}
        for part, name in layout.embeddings.items():
            vectors = self._calls[self._base.get_submodule(name)].output
            embeddings[part] = vectors if norm is None else norm.linear(vectors)
        return embeddings

    def _block_run(self, layout: Layout, block: nn.Module, last_step: nn.Module) -> BlockRun:
        before = self._calls[block].inputs
        values = self._calls[block.get_submodule(layout.values)].output
        projection = block.get_submodule(layout.attention_output)
        matrix, bias = _matrix_and_bias(projection, before)
        if last_step is block:
            output_norm = self._frozen(block, layout.output_norm)
        else:
            output_norm = self._frozen(self._base, layout.final_norm)
        return BlockRun(
            before=before,
            weights=self._weights,
            values=values[:, -before.shape[1] :],
            output_matrix=matrix,
            output_bias=bias,
            attention_norm=self._frozen(block, layout.attention_norm),
            feed_forward=self._calls[block.get_submodule(layout.feed_forward)].output,
            output_norm=output_norm,
        )

    def _opened(self, run: BlockRun) -> OpenedBlock:
        vectors = decomposition.passed_on(run)
        keeps_heads = len(self.mean_weights) == self._heads_of
        return OpenedBlock(
            parts=decomposition.parts(run),
            arriving=decomposition.arriving(run.weights, vectors),
            sizes=vectors.norm(dim=2) if keeps_heads else None,
        )

    def _frozen(self, parent: nn.Module, name: str | None) -> FrozenNorm | None:
        if name is None:
            return None
        norm = parent.get_submodule(name)
        assert isinstance(norm, nn.LayerNorm)  # the layout fits
        return FrozenNorm.of(norm, self._calls[norm].inputs)


def _matrix_and_bias(layer: nn.Module, states: Tensor) -> tuple[Tensor, Tensor]:
    """A square linear layer as `inputs @ matrix + bias`. `states` gives its width and type."""
    if type(layer) is nn.Linear and layer.bias is not None:
        return layer.weight.t(), layer.bias
    if type(layer) is Conv1D:
        return layer.weight, layer.bias
    width = states.shape[1]
    bias = layer(states.new_zeros(1, 1, width))[0, 0]
    if type(layer) is PackedLinear:
        return layer.packed.to_dense().t(), bias
    # Any other, such as one with an adapter that is not merged, shows its matrix when it is run.
    identity = torch.eye(width, dtype=states.dtype, device=states.device)
    return layer(identity[None])[0] - bias, bias
