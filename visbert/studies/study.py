"""Running a file through a model: its table of phases, and every measurement by layer."""

from typing import Any

from plotly.graph_objects import Figure

from visbert import datasets, pipeline
from visbert.core.errors import InputError, warn
from visbert.core.phases import Phases
from visbert.core.sample import Sample, has_answer
from visbert.model import checkpoints, profiles
from visbert.model.checkpoints import Checkpoint
from visbert.pipeline import result_rows
from visbert.studies import (
    claims,
    controls,
    estimates,
    journal,
    phases,
    report,
    selection,
    statistics,
)
from visbert.studies.charted import Charted
from visbert.studies.measurements import Measurements, of_question
from visbert.studies.result_types import Statistics, StudyResult


class Study(Charted[StudyResult]):
    """What a model's layers did on many questions. It prints as a short report."""

    def figure(self) -> Figure:
        """The four signals and their controls over the layers, as a Plotly figure."""
        return report.chart(self._result)

    def __repr__(self) -> str:
        return report.describe(self._result)


def study(
    questions: Any,
    model: Any = "squad",
    limit: int | None = None,
    *,
    tokenizer: Any = None,
    abstains: bool | None = None,
) -> Study:
    """Measure in which layers a model shows each phase, against two control inputs.

    From then on, its analyses have this table of phases in place of the paper's. Only questions
    with a known answer count. The arguments are those of `evaluate`.
    """
    checkpoint = checkpoints.resolve(model, tokenizer, abstains=abstains)
    return of_dataset(selection.read(questions, limit), checkpoint, limit)


def of_dataset(dataset: datasets.Dataset, checkpoint: Checkpoint, limit: int | None) -> Study:
    """Study a file's questions that have a known answer, or a sample of `limit` of them."""
    chosen = selection.select(dataset, limit, has_answer)
    return run(chosen.samples, checkpoint, chosen.sampled_from)


def run(samples: list[Sample], checkpoint: Checkpoint, sampled_from: int | None = None) -> Study:
    """A built-in model keeps its table. Any other gets the one that these questions give."""
    rows = measure(samples, checkpoint)
    revision = rows[0]["about"]["revision"]
    fitted = phases.fit(rows)
    built_in = profiles.built_in().get(revision)
    summary = statistics.summary(rows, built_in.phases if built_in else fitted)
    saved = False
    if revision and fitted.fitted and not built_in:
        saved = _save(profiles.Profile(revision, len(rows), judged(fitted, summary)))
    articles = estimates.articles(samples)._replace(labels=[row["article"] for row in rows])
    return Study(
        {
            **summary,
            "skipped": len(samples) - len(rows),
            "sampled_from": sampled_from,
            "cut_to_facts": any(sample.drop == "distractors" for sample in samples),
            "resampled": str(articles),
            "starts_here": [run.start if run else None for run in fitted.runs],
            "built_in": bool(built_in),
            "saved": saved,
        }
    )


def judged(table: Phases, summary: Statistics) -> Phases:
    """The table, with the phases marked that fail their check. Too few cases mark none."""
    return table._replace(unseen=claims.phases_with("fails", summary))


def _save(profile: profiles.Profile) -> bool:
    try:
        profiles.save(profile)
    except OSError as error:
        warn(f"Cannot keep the table of phases: {error.strerror}. Set XDG_CACHE_HOME.")
        return False
    return True


def measure(samples: list[Sample], checkpoint: Checkpoint) -> list[Measurements]:
    """Return the measurements of each question that the model can read.

    Every question has an answer, so the model may not abstain.
    """
    checkpoint = result_rows.for_file(checkpoint, may_abstain=False)

    def one(number: int) -> Measurements:
        analysis = pipeline.compute(samples[number], checkpoint)[0]
        return of_question(analysis, samples[number])

    measured = journal.measured(samples, checkpoint, one)
    rows = {number: row for number, row in enumerate(measured) if row}
    if not rows:
        raise InputError(
            "No question with a known answer can be studied. Give a file with answers."
        )

    articles = estimates.articles(samples).labels
    controlled = controls.measure([samples[number] for number in rows], checkpoint)
    return [
        row | {"article": articles[number], "controls": signals}
        for (number, row), signals in zip(rows.items(), controlled, strict=True)
    ]
