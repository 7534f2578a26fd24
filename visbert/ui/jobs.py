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
from visbert.core.progress import Progress
from visbert.core.sample import MAX_CONTEXT_CHARACTERS, NOT_TEXT, Sample, typed
from visbert.core.schema import Index, adapter
from visbert.core.text import Span
from visbert.lab.probes import PLACES, PROBES, inserted, probe
from visbert.lab.trial import Original, Side
from visbert.lab.writer import Kind
from visbert.model import checkpoints
from visbert.model.checkpoints import NAMED, Checkpoint
from visbert.ui import table_jobs

if TYPE_CHECKING:
    from visbert.lab.attack import Attack

HUB_SWITCH = "VISBERT_HUB_MODELS"
_REMEMBERED = 8

Reply = dict[str, Any]
Work = Callable[[Progress], Reply]


class Jobs:
    def __init__(self, served: Sequence[Checkpoint], *, hub: bool) -> None:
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
        job = request["job"]
        if job == "rows":
            rows = adapter(table_jobs.RowsJob).validate_python(request)
            for given in rows.inputs:  # a wrong name is no fault of the questions
                self.checkpoint(given["model"])
            return partial(rows.run, self._side)
        if job == "totals":
            totals: table_jobs.TotalsJob = adapter(table_jobs.TotalsJob).validate_python(request)
            return totals.run
        given = adapter(Input).validate_python(request["input"])
        side = self._side(given)

        def field(name: str, kind: Any) -> Any:
            return adapter(kind).validate_python(request[name])

        if job == "attention":
            place = field("start", Index), field("token", Index)
            return partial(_attention, side, *place, given.mute)
        if job == "analyze" and not given.before:
            return partial(_analyze, side, given.projection, given.mute)
        if job == "explain":
            side.sample.check()
            span = adapter(tuple[Index, Index] | None).validate_python(request.get("span"))
            return partial(_explain, side, given.projection, span and Span(*span))
        side.sample.check(MAX_CONTEXT_CHARACTERS)
        if job == "analyze":
            before = self._side(given.before)
            before.sample.check(MAX_CONTEXT_CHARACTERS)
            return lambda progress: _comparison(before, side, given.cause, progress).to_dict()
        if job == "try":
            kind = adapter(Kind | None).validate_python(request.get("kind"))
            return partial(_try, side, field("number", Index), kind)
        if job == "probe":
            return partial(_edit, side, partial(probe, field("probe", Literal[tuple(PROBES)])))
        if job == "insert":
            sentence, place = field("sentence", str), field("place", Literal[PLACES])
            typed(given.question, f"{given.context} {sentence}")
            return partial(_edit, side, partial(inserted, sentence=sentence, place=place))
        raise KeyError(job)

    def _side(self, given: Input) -> Side:
        sample, checkpoint = given.sample(), self.checkpoint(given.model)
        if given.abstains is not None:
            checkpoint = replace(checkpoint, abstains_override=given.abstains)
        return Side(sample, checkpoint)


def _analyze(
    side: Side, projection: Projection, mute: tuple[str, ...], progress: Progress
) -> Reply:
    plain = pipeline.analyze_sample(*side, progress, projection)
    return pipeline.muted(*side, plain, mute, progress).to_dict()


def _but_progress(*arguments: Any) -> tuple[Any, ...]:
    return arguments[:-1]


@cached(LRUCache(_REMEMBERED), _but_progress, Lock())
def _comparison(before: Side, after: Side, cause: bool, progress: Progress) -> Comparison:
    from visbert.lab.comparing import compare

    return compare(before, after, progress, cause=cause)


@cached(LRUCache(4 * _REMEMBERED), _but_progress, Lock())
def _attack(side: Side, progress: Progress) -> "Attack":
    from visbert.lab.attack import Attack

    return Attack(*side, progress)


def _try(side: Side, number: int, kind: Kind | None, progress: Progress) -> Reply:
    """Each try is one request: others get their turn, and to cancel is to stop asking."""
    attack = _attack(side, progress)
    attempt = attack.attempt(number, kind, progress)
    return {
        "clean": attack.clean.text,
        "already_wrong": attack.already_wrong,
        "attempt": attempt and asdict(attempt),
    }


def _edit(side: Side, change: Callable[[Original], Sample], progress: Progress) -> Reply:
    edited = change(Original.of(pipeline.analyze_sample(*side, progress)))
    text = {"question": edited.question, "context": edited.context, "answer": edited.answer or ""}
    return text | {"marks": {"also": edited.answers[1:], "unanswerable": edited.unanswerable}}


@cached(LRUCache(_REMEMBERED), _but_progress, Lock())
def _explain(side: Side, projection: Projection, span: Span | None, progress: Progress) -> Reply:
    analysis = pipeline.analyze_sample(*side, progress, projection)
    return pipeline.explained(analysis, side.checkpoint, progress, span=span).to_dict()


def _attention(
    side: Side, start: int, token: int, mute: tuple[str, ...], progress: Progress
) -> Reply:
    from visbert.model import models
    from visbert.pipeline import attention

    models.get(side.checkpoint).load(progress)
    return attention.of_token(*side, start, token, mute)
