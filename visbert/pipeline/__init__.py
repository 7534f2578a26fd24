"""The one way to make an Analysis. Precompute, the app, the shell and the API all come here."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from visbert.core.analysis import Analysis, Projection, Why
from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.core.sample import Sample, typed, typed_text
from visbert.core.text import Span
from visbert.model import checkpoints, profiles, turns
from visbert.model.checkpoints import Checkpoint

if TYPE_CHECKING:
    from torch import Tensor

METHOD = 4
"""Increase this when the same input and weights give a different Analysis, so caches refresh."""

PROJECTIONS: tuple[Projection, ...] = get_args(Projection)
MEMO_SIZE = 32


def analyze(
    question: str,
    context: str,
    answer: str | None = None,
    model: Any = "squad",
    *,
    tokenizer: Any = None,
    projection: Projection = "pca",
    abstains: bool | None = None,
    mute: Iterable[str] = (),
    unanswerable: bool = False,
) -> Analysis:
    """Run a question through a model, and keep what each layer made of it.

    `answer` is the true answer, if you know it, and `unanswerable` says that there is none.
    `model` is a built-in name (squad, hotpot, babi), the Hub id or folder of a model or a PEFT
    adapter, or a loaded model with its `tokenizer`.
    `projection` is pca, ica, tsne or umap. `abstains` is whether the model was trained to say
    that there is no answer; by default its card decides. No token may attend to the words in
    `mute`: each is a word, wherever it stands, or one place, such as "c27" for the word at the
    context's character 27. Raises InputError for what cannot be used.
    """
    sample = typed(question, context, answer, unanswerable=unanswerable)
    checkpoint = checkpoints.resolve(model, tokenizer, abstains=abstains)
    names = _words_to_mute(mute)
    plain = analyze_sample(sample, checkpoint, silent, projection)
    return muted(sample, checkpoint, plain, names)


def _words_to_mute(mute: Any) -> list[str]:
    if not mute:
        return []
    is_one = isinstance(mute, str) or not isinstance(mute, Iterable)
    names = [mute] if is_one else list(mute)
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"mute is {mute!r:.60}. Give a list of words, such as ['won', 'c27'].")
    return names


def analyze_text(
    text: str,
    model: Any = checkpoints.MASKED_WORD,
    *,
    pair: str | None = None,
    tokenizer: Any = None,
    projection: Projection = "pca",
) -> Analysis:
    """Run a text through a model for masked words, tagging, classification or the next word.

    The task is read from the checkpoint. `pair` is a second text, for a classifier of pairs, or
    for a pretrained BERT to say whether it follows the first. The other arguments are those of
    `analyze`.
    """
    sample = typed_text(text, pair)
    return analyze_sample(sample, checkpoints.resolve(model, tokenizer), projection=projection)


def hidden_states(
    question: str, context: str, model: Any = "squad", *, tokenizer: Any = None
) -> NDArray[np.float32]:
    """The embeddings, then each block's output. Shape: (layer, token, width).

    The tokens are those of `analyze`, so of a long context they are the window with the answer.
    """
    sample = typed(question, context)
    checkpoint = checkpoints.resolve(model, tokenizer)
    from visbert.model import answering, models

    loaded = models.get(checkpoint)
    return answering.read(loaded, loaded.encoder.fit(sample)).forward.states.numpy()


def explain(
    question: str,
    context: str,
    answer: str | None = None,
    model: Any = "squad",
    *,
    tokenizer: Any = None,
) -> Why:
    """Which words an answer depends on, and in which layers it takes in the question.

    `answer` is any words of the context, such as the true answer. Without it, what the model
    says is explained, which may be "no answer". The other arguments are those of `analyze`.
    """
    sample = typed(question, context, answer)
    checkpoint = checkpoints.resolve(model, tokenizer)
    from visbert.model import models
    from visbert.pipeline import explanation

    return explanation.of_sample(models.get(checkpoint), sample, silent)


def explained(
    analysis: Analysis,
    checkpoint: Checkpoint,
    progress: Progress = silent,
    *,
    span: Span | None = None,
    known: bool = False,
) -> Analysis:
    """The analysis with `why`, for what the model says or for `span`. `known` adds `why_known`."""
    from visbert.model import answering, models
    from visbert.pipeline import explanation

    answering.required(analysis.answer, analysis.model)
    model = models.get(checkpoint)
    model.load(progress)
    if span:
        return replace(analysis, why=explanation.of_span(model, analysis, span, progress))
    return explanation.added(model, analysis, progress, known=known)


def muted(
    sample: Sample,
    checkpoint: Checkpoint,
    plain: Analysis,
    names: Sequence[str],
    progress: Progress = silent,
) -> Analysis:
    """The sample's analysis with these words muted. It keeps the explanations of `plain`."""
    if not names:
        return plain
    from visbert.model import models
    from visbert.pipeline import muting

    found = muting.analyze(models.get(checkpoint), sample, plain, names, progress)
    return replace(found, why=plain.why, why_known=plain.why_known)


def analyze_sample(
    sample: Sample,
    checkpoint: Checkpoint,
    progress: Progress = silent,
    projection: Projection = "pca",
) -> Analysis:
    """Like `compute`, but remembered for the next call, and without the hidden states."""
    _check_projection(projection)
    if checkpoint.loaded:  # its weights may have changed since the last call
        return compute(sample, checkpoint, progress, projection)[0]
    return _memoized(sample, checkpoint, progress, projection)


def _key(sample: Sample, checkpoint: Checkpoint, _: Progress, projection: Projection) -> Hashable:
    files = checkpoint.revision, checkpoint.settings, profiles.last_saved()
    return sample, checkpoint, files, projection


@cached(LRUCache(MEMO_SIZE), _key, Lock())
def _memoized(
    sample: Sample, checkpoint: Checkpoint, progress: Progress, projection: Projection
) -> Analysis:
    return compute(sample, checkpoint, progress, projection)[0]


def compute(
    sample: Sample,
    checkpoint: Checkpoint,
    progress: Progress = silent,
    projection: Projection = "pca",
) -> tuple[Analysis, "Tensor"]:
    """A new analysis and its hidden states. A sample without a question is one text or two."""
    if sample.question:
        sample.check()
    if projection == "umap":
        _prepare_umap(progress)
    progress("Preparing the model", None)
    from visbert.model import models
    from visbert.pipeline import other_tasks, questions

    if sample.question:
        return questions.analyze(models.get(checkpoint), sample, projection, progress)
    model = other_tasks.model_for(checkpoint, sample)
    return other_tasks.analyze(model, sample, projection, progress)


def _prepare_umap(progress: Progress) -> None:
    from visbert.measure import umap_process

    with turns.releasing_turn():
        umap_process.prepare(progress)


def available_projections() -> list[str]:
    """The projections whose libraries are installed."""
    return [name for name in PROJECTIONS if name != "umap" or find_spec("umap")]


def _check_projection(projection: str) -> None:
    if projection not in PROJECTIONS:
        raise InputError(f"There is no projection {projection!r}. Use {', '.join(PROJECTIONS)}.")
    if projection == "umap" and projection not in available_projections():
        raise InputError("UMAP is an optional extra. Install it with `pip install umap-learn`.")
