"""Running a file through a model: its table of phases, and every measurement by layer."""

import logging
from typing import Any

from tqdm import tqdm

from visbert import pipeline
from visbert.core.errors import InputError, ModelError
from visbert.core.sample import Sample
from visbert.export import charts
from visbert.model import checkpoints, profiles
from visbert.model.checkpoints import Checkpoint
from visbert.studies import controls, estimates, evaluation, journal, phases, report, statistics
from visbert.studies.charted import Charted
from visbert.studies.rows import Row, row

_warn = logging.getLogger("visbert").warning


class Study(Charted):
    """What a model's layers did on many questions. It prints as a short report."""

    def _chart(self) -> charts.Curves:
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
    """Measure in which layers a model shows each phase, beside two kinds of nonsense.

    From then on, its analyses have this table of phases in place of the paper's. Only questions
    with a known answer count. The arguments are those of `evaluate`.
    """
    checkpoint = checkpoints.resolve(model, tokenizer, abstains=abstains)
    dataset = evaluation.read(questions, limit, lambda sample: sample.answers)
    return run([sample for sample in dataset.samples if sample.answers][:limit], checkpoint)


def run(samples: list[Sample], checkpoint: Checkpoint) -> Study:
    """A built-in model keeps its table. Any other gets the one that these questions give."""
    rows, result = measure(samples, checkpoint)
    revision, found = rows[0]["about"]["revision"] or "", phases.fit(rows)
    built_in = profiles.built_in().get(revision)
    saved = bool(revision and found.fitted and not built_in) and _save(
        profiles.Profile(revision, len(rows), found)
    )
    result |= statistics.summary(rows, built_in.phases if built_in else found)
    starts = [run and run.start for run in found.runs]
    return Study(result | {"starts_here": starts, "built_in": bool(built_in), "saved": saved})


def _save(profile: profiles.Profile) -> bool:
    try:
        profiles.save(profile)
    except OSError as error:
        _warn(f"Cannot keep the table of phases: {error.strerror}. Set XDG_CACHE_HOME.")
        return False
    return True


def measure(samples: list[Sample], checkpoint: Checkpoint) -> tuple[list[Row], dict[str, Any]]:
    """A row for each question that can be read, and what the result says of the questions."""
    articles, controlled = estimates.articles(samples), controls.chosen(samples)
    # Nothing tells a loaded model's weights from those of the last call, so it cannot resume.
    kept = None if checkpoint.loaded else journal.of_study(samples, checkpoint)
    found: dict[int | str, Row | None] = dict(kept.rows) if kept else {}
    left = [number for number in range(len(samples)) if number not in found]
    done = len(samples) - len(left)
    for number in tqdm(left, initial=done, total=len(samples), unit="question", disable=None):
        sample = samples[number]
        try:
            analysis = pipeline.compute(sample, checkpoint)[0]
            runs = controls.run(samples, number, checkpoint) if sample in controlled else {}
        except ModelError:
            raise
        except InputError as error:
            _warn("Skipped id %s: %s", sample.id, error)
            found[number] = None
        else:
            found[number] = row(analysis, sample, articles.labels[number], runs)
        if kept:
            kept.add(number, found[number])
    rows = [each for number in range(len(samples)) if (each := found[number])]
    if not rows:
        raise InputError(
            "No question with a known answer can be studied. Give a file with answers."
        )
    resampled = estimates.Articles(articles.unit, [each["article"] for each in rows])
    return rows, {"skipped": len(samples) - len(rows), "resampled": str(resampled)}
