"""Running a file through a model: its table of phases, and every measurement by layer."""

from typing import Any

from plotly.graph_objects import Figure

from visbert import pipeline
from visbert.core.errors import InputError, warn
from visbert.core.sample import Sample, has_answer
from visbert.model import checkpoints, profiles
from visbert.model.checkpoints import Checkpoint
from visbert.studies import controls, estimates, evaluation, journal, phases, report, statistics
from visbert.studies.charted import Charted
from visbert.studies.measurements import Measurements, of_question
from visbert.studies.result_types import StudyResult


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
    dataset = evaluation.read(questions, limit, has_answer)
    return run([*filter(has_answer, dataset.samples)][:limit], checkpoint)


def run(samples: list[Sample], checkpoint: Checkpoint) -> Study:
    """A built-in model keeps its table. Any other gets the one that these questions give."""
    rows = measure(samples, checkpoint)
    revision, found = rows[0]["about"]["revision"], phases.fit(rows)
    built_in = profiles.built_in().get(revision)
    saved = bool(revision and found.fitted and not built_in) and _save(
        profiles.Profile(revision, len(rows), found)
    )
    articles = estimates.Articles(estimates.articles(samples).unit, [r["article"] for r in rows])
    return Study(
        {
            **statistics.summary(rows, built_in.phases if built_in else found),
            "skipped": len(samples) - len(rows),
            "resampled": str(articles),
            "starts_here": [run.start if run else None for run in found.runs],
            "built_in": bool(built_in),
            "saved": saved,
        }
    )


def _save(profile: profiles.Profile) -> bool:
    try:
        profiles.save(profile)
    except OSError as error:
        warn(f"Cannot keep the table of phases: {error.strerror}. Set XDG_CACHE_HOME.")
        return False
    return True


def measure(samples: list[Sample], checkpoint: Checkpoint) -> list[Measurements]:
    """Return the measurements of each question that the model can read."""
    articles, controlled = estimates.articles(samples), controls.chosen(samples)

    def one(number: int) -> Measurements:
        sample = samples[number]
        analysis = pipeline.compute(sample, checkpoint)[0]
        runs = controls.run(samples, number, checkpoint) if sample in controlled else {}
        return of_question(analysis, sample, articles.labels[number], runs)

    if rows := [*filter(None, journal.measured(samples, checkpoint, one))]:
        return rows
    raise InputError("No question with a known answer can be studied. Give a file with answers.")
