"""The ONNX graphs, traced from the torch code that the Python pipeline runs."""

import io
import warnings
from typing import Any

import onnx
import torch
import transformers
from torch import Tensor, nn

from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.lab.comparing import _drift
from visbert.measure import signals
from visbert.measure.entities import WordMarks
from visbert.measure.geometry import Geometry, cosines
from visbert.model import answering, hub, loading, tuned_lens
from visbert.model.models import Model

_OPSET = 18
_EXAMPLE = Sample("Who won the race?", "Ivo sold the bread. Then Mira won the race.")


def outline(model: Model) -> tuple[Any, int]:
    """A model's settings and the number of its weights, without reading them."""
    config = transformers.AutoConfig.from_pretrained(hub.settle(model.checkpoint)[1])
    with torch.device("meta"):
        return config, transformers.AutoModel.from_config(config).num_parameters()


def network(model: Model, progress: Progress) -> tuple[Any, bool]:
    """Load a copy of the network with unpacked linear layers, and say if its head is trained."""
    folder = hub.weights(model.checkpoint, progress)
    progress("Loading the model", None)
    return loading.network(model.checkpoint, folder, model.task)


class Encoding(nn.Module):
    """BERT's forward pass over one window."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def states(self, ids: Tensor, segments: Tensor, muted: Tensor | None = None) -> list[Tensor]:
        mask = None if muted is None else -1e9 * muted.float()[None, None, None]
        bert = self.network.bert
        states = [bert.embeddings(input_ids=ids[None], token_type_ids=segments[None])]
        for block in bert.encoder.layer:
            states.append(block(states[-1], mask))
        return states

    def forward(self, ids: Tensor, segments: Tensor) -> Tensor:
        logits: Tensor = self.network.qa_outputs(self.states(ids, segments)[-1])
        return logits


class _Reading(nn.Module):
    """One window, from its tokens to all that is measured of it. viewer/engine/network.ts has
    the shapes of what goes in and comes out."""

    OUTPUTS = (
        *("states", "gram", "cosines", "signals", "closeness"),
        *("spans", "scores", "log_chances", "null", "edges"),
    )

    def __init__(self, network: Any, heads: Tensor | None) -> None:
        super().__init__()
        self.encoding, self._heads = Encoding(network), heads

    def forward(
        self, segments: Tensor, muted: Tensor, words: Tensor, every_word: Tensor, *rest: Tensor
    ) -> Any:
        network, split = self.encoding.network, len(signals.Marks._fields) - 1
        marks = signals.Marks._make((*rest[:split], WordMarks._make(rest[split:])))
        states = torch.cat(self.encoding.states(marks.ids, segments, muted))
        logits = network.qa_outputs(states)
        if self._heads is not None:
            logits = torch.cat([states[:-1] @ self._heads, logits[-1:]])
        in_context = logits.index_select(1, marks.context.nonzero()[:, 0])
        spans, scores, log_chances = answering.best_spans(in_context, words, tuned_lens.CANDIDATES)
        geometry = Geometry(states, marks.question | marks.context)
        word_vectors = network.get_input_embeddings()(marks.ids)
        return (
            states,
            geometry.gram,
            cosines(every_word @ geometry.gram @ every_word.t()),
            *signals.measure(geometry, marks, spans[-1, 0], word_vectors),
            spans,
            scores,
            log_chances,
            logits[-1, 0].sum(),
            in_context[-1].log_softmax(0),
        )


class _Pair(nn.Module):
    """Two runs of one model: their joint Gram matrices, and the drift of the paired tokens."""

    def forward(
        self, before: Tensor, after: Tensor, fitted: Tensor, old: Tensor, new: Tensor
    ) -> tuple[Tensor, Tensor]:
        joint = Geometry(torch.cat([before, after], dim=1), fitted)
        twins = before.index_select(1, old), after.index_select(1, new)
        return joint.gram, _drift(*twins, one_model=True)


def reading(model: Model, network: Any) -> onnx.ModelProto:
    window = model.encoder.windows(_EXAMPLE)[0]
    marks = signals.marked(window, sentences(_EXAMPLE.context))._asdict()
    words = marks.pop("words")
    inputs = {
        "segments": torch.zeros_like(marks["ids"]),
        "muted": torch.zeros_like(marks["question"]),
        "words": answering.word_table(window),
        "every_word": words.pooling.clone(),
    }
    inputs |= {f"mark_{name}": mark for name, mark in (marks | words._asdict()).items()}
    return traced(_Reading(network, tuned_lens.heads(model)), inputs, _Reading.OUTPUTS)


def pair() -> onnx.ModelProto:
    inputs = {
        "before": torch.ones(3, 4, 8),
        "after": torch.ones(3, 5, 8),
        "fitted": torch.ones(9, dtype=torch.bool),
        "old": torch.arange(3),
        "new": torch.arange(3),
    }
    return traced(_Pair(), inputs, ("gram", "drift"))


def traced(
    module: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...]
) -> onnx.ModelProto:
    """Trace a module to ONNX, with every axis of every input dynamic."""
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The tracer takes seconds where torch.export takes minutes, and needs no more packages.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=_OPSET,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: list(range(value.ndim)) for name, value in inputs.items()},
        )
    return onnx.load_from_string(graph.getvalue())
