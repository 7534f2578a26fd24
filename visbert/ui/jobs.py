"""What the page may ask of the server. Any JSON can arrive here, so every field is checked."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from cachetools import LRUCache, cached
from pydantic import ValidationError

from visbert import pipeline
from visbert.core.analysis import Projection
from visbert.core.comparison import Comparison
from visbert.core.errors import InputError, ModelError
from visbert.core.inputs import Input
from visbert.core.interventions import Patching
from visbert.core.progress import Progress
from visbert.core.sample import MAX_CONTEXT_CHARACTERS, NOT_TEXT, Sample, typed
from visbert.core.schema import Index, adapter
from visbert.core.text import Span
from visbert.core.workings import Picture
from visbert.lab.patching_rows import FIRST_WORDS
from visbert.lab.probes import PLACES, PROBES, inserted, probe
from visbert.lab.trial import Original, Side
from visbert.lab.writer import Kind
from visbert.model import checkpoints
from visbert.model.checkpoints import NAMED, Checkpoint
from visbert.ui import table_jobs

if TYPE_CHECKING:
    from visbert.lab.attack import Attack
    from visbert.lab.patching import Trace

HUB_SWITCH = "VISBERT_HUB_MODELS"
_REMEMBERED = 8

Reply = dict[str, Any]
Work = Callable[[Progress], Reply]


class Jobs:
    """Turns the page's requests into work. viewer/state/jobs.ts has their types."""

    def __init__(self, served: Sequence[Checkpoint], *, hub: bool) -> None:
        """`served` are models beside the built-in ones. `hub` lets visitors name any on the Hub."""
        self._named = NAMED | {checkpoint.name: checkpoint for checkpoint in served}
        self._hub = hub

    def checkpoint(self, name: object) -> Checkpoint:
        """A visitor's name for a model is looked up, or is a Hub id. It is never a path."""
        if isinstance(name, str) and name in self._named:
            return self._named[name]
        if isinstance(name, str) and (id := checkpoints.hub_id(name)):
            if id in self._named:
                return self._named[id]
            if self._hub:
                return checkpoints.on_hub(id, untrusted=True)
            raise ModelError(f"Models from the Hub are off here. The owner can set {HUB_SWITCH}=1.")
        others = ", or a Hub id such as deepset/roberta-base-squad2" if self._hub else ""
        raise InputError(
            f"There is no such model here. Use {', '.join(checkpoints.BUILT_IN)}{others}."
        )

    def prepare(self, request: Any) -> Work:
        """Check a request, and return the work."""
        try:
            return self._read(request)
        except InputError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            faults = error.errors() if isinstance(error, ValidationError) else []
            if any(fault["type"] == "string_type" for fault in faults):
                raise InputError(NOT_TEXT) from error
            raise InputError("The request is damaged. Reload the page and try again.") from error

    def _read(self, request: Any) -> Work:
        readers: dict[str, Callable[[Any], Work]] = {
            "analyze": self._analyze,
            "explain": self._explain,
            "workings": self._workings,
            "heads": self._heads,
            "trace": self._trace,
            "try": self._try,
            "probe": self._probe,
            "insert": self._insert,
            "rows": self._rows,
            "totals": self._totals,
            "describe": self._describe,
        }
        return readers[request["job"]](request)

    def _analyze(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        if given.before is None:
            return partial(_analysis, self._side(given), given.projection, given.mute)
        after = self._editable_side(given)
        before = self._editable_side(given.before)
        compared = _traced_comparison if given.trace else _comparison
        return lambda progress: compared(before, after, progress).to_dict()

    def _trace(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        if given.before is None:
            raise ValueError("a trace needs two texts")
        sides = self._editable_side(given.before), self._editable_side(given)
        return partial(_patching, *sides, _field(request, "words", Index))

    def _explain(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        side = self._side(given)
        side.sample.check()
        edges = _field(request, "span", tuple[Index, Index] | None)
        return partial(_explanation, side, given.projection, Span(*edges) if edges else None)

    def _workings(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        picture = _field(request, "picture", Picture)
        return partial(_opened_layers, self._side(given), picture, given.mute)

    def _heads(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        picture = _field(request, "picture", Picture)
        layer = _field(request, "layer", Index)
        return partial(_opened_heads, self._side(given), picture, given.mute, layer)

    def _try(self, request: Any) -> Work:
        side = self._editable_side(_field(request, "input", Input))
        number = _field(request, "number", Index)
        return partial(_attempt, side, number, _field(request, "kind", Kind | None))

    def _probe(self, request: Any) -> Work:
        side = self._editable_side(_field(request, "input", Input))
        name = _field(request, "probe", Literal[tuple(PROBES)])
        return partial(_edited, side, partial(probe, name))

    def _insert(self, request: Any) -> Work:
        given = _field(request, "input", Input)
        side = self._editable_side(given)
        sentence = _field(request, "sentence", str)
        place = _field(request, "place", Literal[PLACES])
        typed(given.question, f"{given.context} {sentence}")  # raises if it would be too long
        return partial(_edited, side, partial(inserted, sentence=sentence, place=place))

    def _rows(self, request: Any) -> Work:
        rows = adapter(table_jobs.RowsJob).validate_python(request)
        for given in rows.inputs:  # a wrong name is no fault of the questions
            self.checkpoint(given["model"])
        return partial(rows.run, self._side, self.checkpoint(rows.inputs[0]["model"]))

    def _totals(self, request: Any) -> Work:
        totals: table_jobs.TotalsJob = adapter(table_jobs.TotalsJob).validate_python(request)
        return totals.run

    def _describe(self, request: Any) -> Work:
        return partial(table_jobs.describe, self.checkpoint(request["model"]))

    def _editable_side(self, given: Input) -> Side:
        """For the lab, which needs a question, and a context that fits the form."""
        side = self._side(given)
        side.sample.check(MAX_CONTEXT_CHARACTERS)
        return side

    def _side(self, given: Input) -> Side:
        sample = given.sample()
        checkpoint = self.checkpoint(given.model)
        if given.abstains is not None:
            checkpoint = replace(checkpoint, abstains_override=given.abstains)
        return Side(sample, checkpoint)


def _field(request: Any, name: str, kind: Any) -> Any:
    """A field of the request, checked to be of this type. One that is absent counts as null."""
    return adapter(kind).validate_python(request.get(name))


def _analysis(
    side: Side, projection: Projection, mute: tuple[str, ...], progress: Progress
) -> Reply:
    plain = pipeline.analyze_sample(*side, progress, projection)
    return pipeline.muted(*side, plain, mute, progress).to_dict()


def _but_progress(*arguments: Any) -> tuple[Any, ...]:
    """The cache key of a function whose last argument reports progress."""
    return arguments[:-1]


@cached(LRUCache(_REMEMBERED), _but_progress, Lock())
def _comparison(before: Side, after: Side, progress: Progress) -> Comparison:
    from visbert.lab.comparing import compare

    return compare(before, after, progress)


@cached(LRUCache(2), _but_progress, Lock())  # each holds the states of two runs
def _begun_trace(before: Side, after: Side, progress: Progress) -> "Trace":
    from visbert.lab.comparing import trace

    return trace(_comparison(before, after, progress), after.checkpoint, progress)


def _patching(before: Side, after: Side, words: int, progress: Progress) -> Reply:
    """The page asks for one word more each time, and draws each row as it arrives."""
    patching = _begun_trace(before, after, progress).measure(words, progress)
    return dict(adapter(Patching).dump_python(patching, mode="json"))


def _traced_comparison(before: Side, after: Side, progress: Progress) -> Comparison:
    """The comparison with its patching, or with a notice on why it has none."""
    from visbert.lab.patching import NothingToPatch

    comparison = _comparison(before, after, progress)
    try:
        patching = _begun_trace(before, after, progress).measure(FIRST_WORDS, progress)
    except NothingToPatch as reason:
        return replace(comparison, notices=(*comparison.notices, str(reason)))
    return replace(comparison, patching=patching)


@cached(LRUCache(4 * _REMEMBERED), _but_progress, Lock())
def _attack(side: Side, progress: Progress) -> "Attack":
    from visbert.lab.attack import Attack

    return Attack(*side, progress)


def _attempt(side: Side, number: int, kind: Kind | None, progress: Progress) -> Reply:
    """Each try is one request: others get their turn, and to cancel is to stop asking."""
    attack = _attack(side, progress)
    attempt = attack.attempt(number, kind, progress)
    return {
        "clean": attack.clean.text,
        "obstacle": attack.obstacle(kind),
        "attempt": attempt and asdict(attempt),
    }


def _edited(side: Side, change: Callable[[Original], Sample], progress: Progress) -> Reply:
    edited = change(Original.of(pipeline.analyze_sample(*side, progress)))
    return {
        "question": edited.question,
        "context": edited.context,
        "answer": edited.answer or "",
        "marks": {"also": edited.answers[1:], "unanswerable": edited.unanswerable},
    }


@cached(LRUCache(_REMEMBERED), _but_progress, Lock())
def _explanation(
    side: Side, projection: Projection, span: Span | None, progress: Progress
) -> Reply:
    analysis = pipeline.analyze_sample(*side, progress, projection)
    return pipeline.explained(analysis, side.checkpoint, progress, span=span).to_dict()


def _opened_layers(
    side: Side, picture: Picture, mute: tuple[str, ...], progress: Progress
) -> Reply:
    from visbert.pipeline import workings

    run = workings.record(*side, picture, mute, progress)
    return workings.workings(run, picture).to_dict()


def _opened_heads(
    side: Side, picture: Picture, mute: tuple[str, ...], layer: int, progress: Progress
) -> Reply:
    from visbert.pipeline import workings

    run = workings.record(*side, picture, mute, progress, heads_of=layer)
    return workings.heads(run, layer).to_dict()
