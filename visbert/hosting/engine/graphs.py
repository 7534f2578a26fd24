"""The ONNX graphs, traced from the torch code that the Python pipeline runs.

viewer/engine/network.ts has the shapes of what goes in and comes out.
"""

import io
import warnings
from functools import partial
from typing import Any, NamedTuple

import onnx
import torch
import transformers
from torch import Tensor, nn

from visbert.core.progress import Progress
from visbert.core.sample import Sample
from visbert.core.sentences import sentences
from visbert.hosting.engine import branches
from visbert.lab.steps import drift
from visbert.measure import moves, signals
from visbert.measure.entities import WordTensors
from visbert.measure.geometry import Geometry, cosines
from visbert.measure.signals import TextTensors
from visbert.model import answering, hub, interventions, loading, recording, tuned_lens
from visbert.model.models import Model
from visbert.pipeline import workings

_OPSET = 18
_EXAMPLE = Sample("Who won the race?", "Ivo sold the bread. Then Mira won the race.")


class Outline(NamedTuple):
    """What is known of a model without reading its weights."""

    config: Any
    weights: int


def outline(model: Model) -> Outline:
    """A model's settings and the number of its weights."""
    _, folder = hub.settle(model.checkpoint)
    config = transformers.AutoConfig.from_pretrained(folder)
    with torch.device("meta"):
        return Outline(config, transformers.AutoModel.from_config(config).num_parameters())


def network(model: Model, progress: Progress) -> tuple[Any, bool]:
    """Load a copy of the network with unpacked linear layers, and say if its head is trained."""
    folder = hub.weights(model.checkpoint, progress)
    progress("Loading the model", None)
    return loading.network(model.checkpoint, folder, model.task)


class ForwardPass(nn.Module):
    """BERT's forward pass over one window. `lens` is its tuned lens, if it has one."""

    def __init__(self, network: Any, lens: Tensor | None = None) -> None:
        super().__init__()
        self.network = network
        self._lens = lens

    def embedded(self, ids: Tensor, segments: Tensor) -> Tensor:
        """Layer 0. Shape: (1, token, hidden)."""
        embeddings = self.network.bert.embeddings
        state: Tensor = embeddings(input_ids=ids[None], token_type_ids=segments[None])
        return state

    def states(self, ids: Tensor, segments: Tensor, mask: Tensor | None) -> list[Tensor]:
        """The embeddings, then each block's output. Shape of each: (1, token, hidden)."""
        states = [self.embedded(ids, segments)]
        for block in self.network.bert.encoder.layer:
            states.append(block(states[-1], mask))
        return states

    def layer_logits(self, states: Tensor) -> Tensor:
        """As `tuned_lens.layer_logits`. Shapes: (layer, token, hidden) to (layer, token, 2)."""
        logits: Tensor = self.network.qa_outputs(states)
        if self._lens is None:
            return logits
        return torch.cat([states[:-1] @ self._lens, logits[-1:]])

    def forward(self, ids: Tensor, segments: Tensor) -> Tensor:
        logits: Tensor = self.network.qa_outputs(self.states(ids, segments, None)[-1])
        return logits


def _attention_mask(muted: Tensor) -> Tensor:
    return -1e9 * muted.float()[None, None, None]


def _after(state: Tensor, results: list[Tensor]) -> Tensor:
    """The same state, but the runtime must compute `results` before it can go on with it.

    Left to itself, it runs all blocks first and holds every one's insides until the end.
    """
    first_values = torch.stack([result.flatten()[0] for result in results])
    return state + 0 * (first_values > 0).float().sum()


class Measures(NamedTuple):
    """The outputs of `MeasuredPass`. A new measurement for the browser is added here."""

    states: Tensor
    gram: Tensor
    cosines: Tensor
    signals: Tensor
    closeness: Tensor
    best_spans: Tensor
    span_scores: Tensor
    span_log_probabilities: Tensor
    null_scores: Tensor
    last_logits: Tensor
    context_log_probabilities: Tensor


class MeasuredPass(nn.Module):
    """One window, from its tokens to all that an Analysis measures of it."""

    def __init__(self, model: ForwardPass) -> None:
        super().__init__()
        self.model = model

    def forward(
        self,
        segments: Tensor,
        muted: Tensor,
        word_table: Tensor,
        every_word: Tensor,
        text_fields: tuple[Any, ...],
    ) -> Measures:
        # The tracer hands a named tuple over as a plain one.
        *token_fields, word_fields = text_fields
        text = TextTensors._make([*token_fields, WordTensors._make(word_fields)])
        states = torch.cat(self.model.states(text.ids, segments, _attention_mask(muted)))
        logits = self.model.layer_logits(states)
        in_context = logits.index_select(1, text.context.nonzero()[:, 0])
        best = answering.best_spans(in_context, word_table, tuned_lens.CANDIDATES)
        geometry = Geometry(states, text.question | text.context)
        word_vectors = self.model.network.get_input_embeddings()(text.ids)
        curves, closeness = signals.measure(geometry, text, best.spans[-1, 0], word_vectors)
        return Measures(
            states=states,
            gram=geometry.gram,
            cosines=cosines(every_word @ geometry.gram @ every_word.t()),
            signals=curves,
            closeness=closeness,
            best_spans=best.spans,
            span_scores=best.scores,
            span_log_probabilities=best.log_probabilities,
            null_scores=logits[:, 0].sum(1),
            last_logits=logits[-1],
            context_log_probabilities=in_context[-1].log_softmax(0),
        )


class Opened(NamedTuple):
    """The outputs of `OpenedPass`."""

    embedding_arrows: Tensor
    block_arrows: Tensor
    probabilities: Tensor
    source_tokens: Tensor
    source_shares: Tensor
    source_weights: Tensor
    special_shares: Tensor


class OpenedPass(nn.Module):
    """One window, from its tokens and its picture's points to all that opens its layers."""

    def __init__(self, model: ForwardPass) -> None:
        super().__init__()
        self.model = model

    def forward(
        self,
        segments: Tensor,
        muted: Tensor,
        ids: Tensor,
        fitted: Tensor,
        eligible: Tensor,
        points: Tensor,
    ) -> Opened:
        bert = self.model.network.bert
        mask = _attention_mask(muted)
        recorder = recording.Recorder(bert, recording.BERT)
        arrows = []
        rankings = []
        with recorder.hooks():
            state = self.model.embedded(ids, segments)
            states = [state[0]]
            for layer, block in enumerate(bert.encoder.layer, 1):
                run = partial(block, state, mask)
                state = interventions.attending(run, len(ids), recorder.attend)
                states.append(state[0])
                arrows.append(workings.arrows(recorder, states, points, fitted, layer))
                weights = recorder.mean_weights[-1]
                by_size = moves.top_sources(recorder.blocks[-1].arriving, weights, fitted)
                by_weight = moves.top_sources(weights, weights, fitted)
                rankings += [by_size, by_weight]
                state = _after(state, [arrows[-1], by_size.weights, by_weight.weights])
        logits = self.model.layer_logits(torch.stack(states))
        return Opened(
            embedding_arrows=workings.arrows(recorder, states, points, fitted, 0),
            block_arrows=torch.stack(arrows),
            probabilities=moves.answer_probabilities(logits, eligible),
            source_tokens=torch.stack([top.tokens for top in rankings]),
            source_shares=torch.stack([top.shares for top in rankings]),
            source_weights=torch.stack([top.weights for top in rankings]),
            special_shares=torch.stack([top.special for top in rankings]),
        )


class PairOfPasses(nn.Module):
    """Two runs of one model: their joint Gram matrices, and the drift of the paired tokens."""

    def forward(
        self, before: Tensor, after: Tensor, fitted: Tensor, old: Tensor, new: Tensor
    ) -> tuple[Tensor, Tensor]:
        joint = Geometry(torch.cat([before, after], dim=1), fitted)
        return joint.gram, drift(before.index_select(1, old), after.index_select(1, new))


def one_window(model: Model, network: Any) -> onnx.ModelProto:
    """`MeasuredPass`, or `OpenedPass` if the input "open" is true."""
    window = model.encoder.windows(_EXAMPLE)[0]
    text = signals.text_tensors(window, sentences(_EXAMPLE.context))
    forward = ForwardPass(network, tuned_lens.heads(model))
    shared = {"segments": torch.zeros_like(text.ids), "muted": torch.zeros_like(text.question)}
    measured_inputs = shared | {
        "word_table": answering.word_table(window),
        "every_word": text.words.pooling.clone(),
        "text": text,
    }
    measured = traced(MeasuredPass(forward), measured_inputs, Measures._fields)

    layers = network.config.num_hidden_layers + 1
    opened_inputs = shared | {
        "ids": text.ids,
        "fitted": text.question | text.context,
        "eligible": text.context,
        "points": torch.ones(layers, len(text.ids), 2),
    }
    with interventions.plain_attention(network):
        opened = traced(OpenedPass(forward), opened_inputs, Opened._fields)
    return branches.either(measured, opened, "open")


def pair() -> onnx.ModelProto:
    """`PairOfPasses`, which has no weights."""
    inputs = {
        "before": torch.ones(3, 4, 8),
        "after": torch.ones(3, 5, 8),
        "fitted": torch.ones(9, dtype=torch.bool),
        "old": torch.arange(3),
        "new": torch.arange(3),
    }
    return traced(PairOfPasses(), inputs, ("gram", "drift"))


def traced(module: nn.Module, inputs: dict[str, Any], outputs: tuple[str, ...]) -> onnx.ModelProto:
    """Trace a module to ONNX, with every axis of every input dynamic.

    An input that is a named tuple becomes one input for each of its fields.
    """
    tensors = _flattened(inputs)
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The tracer takes seconds where torch.export takes minutes, and needs no more packages.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=_OPSET,
            input_names=list(tensors),
            output_names=list(outputs),
            dynamic_axes={name: list(range(value.ndim)) for name, value in tensors.items()},
        )
    return onnx.load_from_string(graph.getvalue())


def _flattened(inputs: dict[str, Any]) -> dict[str, Tensor]:
    tensors: dict[str, Tensor] = {}
    for name, value in inputs.items():
        tensors |= {name: value} if isinstance(value, Tensor) else _flattened(value._asdict())
    return tensors
