"""The jobs behind the page's table. The server keeps nothing between them."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StrictBool

from visbert.core import results
from visbert.core.errors import InputError
from visbert.core.inputs import Input
from visbert.core.progress import Progress
from visbert.core.schema import Index, adapter, at_most
from visbert.gallery import keys
from visbert.lab.trial import Side
from visbert.model import turns
from visbert.model.checkpoints import BUILT_IN, Checkpoint
from visbert.pipeline.result_rows import diagnosed
from visbert.studies import estimates, summary
from visbert.ui.upload import MOST_LISTED


def version(checkpoint: Checkpoint) -> str:
    """An id of all that a model's rows depend on. The page keeps it beside them."""
    return keys.digest(keys.measuring(checkpoint))


def describe(checkpoint: Checkpoint, _: Progress) -> dict[str, Any]:
    """A model's `version`, and whether it `answers` questions. Its weights are not loaded."""
    return {"version": version(checkpoint), "answers": _answers_questions(checkpoint)}


def _answers_questions(checkpoint: Checkpoint) -> bool:
    if checkpoint.name in BUILT_IN:
        return True
    from visbert.model import models

    return models.get(checkpoint).task == "qa"


@dataclass(frozen=True)
class RowsJob:
    """As many of these questions as one turn allows. The page then asks for the rest."""

    inputs: Annotated[list[dict[str, Any]], Field(min_length=1), at_most(100)]
    may_abstain: StrictBool

    def run(
        self, side_of: Callable[[Input], Side], checkpoint: Checkpoint, progress: Progress
    ) -> dict[str, Any]:
        """A Result for each question that was run, or why it was `refused`.

        `checkpoint` is the model that the inputs name. The reply has its `version`.
        """
        ends = time.monotonic() + turns.TURN_SECONDS
        rows = []
        progress("Preparing the model", None)
        for given in self.inputs:
            row = self._row(given, side_of, progress)
            rows.append({"refused": str(row)} if isinstance(row, InputError) else row.to_dict())
            if time.monotonic() > ends:
                break
        return {"rows": rows, "version": version(checkpoint)}

    def _row(
        self, given: dict[str, Any], side_of: Callable[[Input], Side], progress: Progress
    ) -> results.Result | InputError:
        try:
            sample, checkpoint = side_of(adapter(Input).validate_python(given))
            sample.check()
        except InputError as error:
            return error
        except ValueError:
            return InputError("It has too many answers or parts for the page.")
        return next(diagnosed([sample], checkpoint, progress, may_abstain=self.may_abstain))


class _Scores(NamedTuple):
    """What the page sends back of one question."""

    article: Index
    by_model: tuple[summary.Scored, ...]
    """The model's, and then those of the one that it is set against."""


@dataclass(frozen=True)
class TotalsJob:
    """A table's scores with their intervals, as `visbert evaluate` gives them."""

    scores: Annotated[list[_Scores], Field(min_length=1), at_most(MOST_LISTED)]
    resampled: Literal["articles", "contexts", "questions"]

    def __post_init__(self) -> None:
        if {len(question.by_model) for question in self.scores} not in ({1}, {2}):
            raise ValueError("every question has the scores of one model, or of two")

    def run(self, _: Progress) -> dict[str, Any]:
        """The JSON of the Summary."""
        ours = [question.by_model[0] for question in self.scores]
        theirs = [question.by_model[1] for question in self.scores if question.by_model[1:]]
        labels = [question.article for question in self.scores]
        found = summary.of_scores(ours, theirs, estimates.Articles(self.resampled, labels))
        return dict(adapter(results.Summary).dump_python(found, mode="json"))
