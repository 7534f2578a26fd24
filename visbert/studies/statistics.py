"""From a study's rows to its result: estimates with their intervals. Right means an exact match."""

from collections import Counter
from itertools import chain

import numpy as np

from visbert import pipeline
from visbert.core.phases import Phases, Run, Signals
from visbert.core.schema import adapter
from visbert.studies import controls, estimates, phases
from visbert.studies.estimates import Estimate
from visbert.studies.measurements import Measurements
from visbert.studies.result_types import ByAnswer, Contrasts, Control, Statistics

FORMAT = 2
UNSURE = 0.5
"""An answer with less probability is unsure."""


def late_layer(depth: int) -> int:
    """The layer at 5/6 of the depth. Above it the answer is an outlier and distorts closeness."""
    return depth * 5 // 6


def summary(rows: list[Measurements], table: Phases) -> Statistics:
    """Every figure of a study, for a model that has this table of phases."""
    table = table._replace(unseen=())  # these figures decide which phases are seen
    rows = [_with_phases(row, table) for row in rows]
    curves, totals = _measures(rows)
    right = [row["right"] for row in rows]
    probabilities = [row["predictors"]["softmax"][0] for row in rows]
    mistakes = Counter(kind for row in rows for kind in row["mistakes"] or ())
    return {
        "format": FORMAT,
        "method": pipeline.METHOD,
        **rows[0]["about"],
        "count": len(rows),
        "right": sum(right),
        "wrong": len(rows) - sum(right),
        "phases": adapter(Phases).dump_python(table, mode="json"),
        "curves": curves,
        "totals": totals,
        "controls": _controls(rows, table),
        "contrasts": _contrasts(rows),
        "auroc": _aurocs(rows),
        "misses": sum(row["mistakes"] is not None for row in rows),
        "mistakes": dict(mistakes.most_common()),
        "calibration_error": {"softmax": estimates.calibration_error(probabilities, right)},
    }


def _with_phases(row: Measurements, table: Phases) -> Measurements:
    return row | {"measures": row["measures"] | dict(phases.measures(row, table))}


def _articles(rows: list[Measurements]) -> list[int]:
    return [row["article"] for row in rows]


def _measures(rows: list[Measurements]) -> tuple[dict[str, ByAnswer], dict[str, ByAnswer]]:
    """The measures that have a value for each layer, and those that have one for a question."""
    curves: dict[str, ByAnswer] = {}
    totals: dict[str, ByAnswer] = {}
    for name in dict.fromkeys(chain.from_iterable(row["measures"] for row in rows)):
        having = [row for row in rows if name in row["measures"]]
        is_curve = len(having[0]["measures"][name]) > 1
        (curves if is_curve else totals)[name] = _by_answer(having, name)
    return curves, totals


def _by_answer(rows: list[Measurements], name: str) -> ByAnswer:
    def mean(some: list[Measurements]) -> Estimate:
        return estimates.mean([row["measures"][name] for row in some], _articles(some))

    right = [row for row in rows if row["right"]]
    wrong = [row for row in rows if not row["right"]]
    return ByAnswer(
        all=mean(rows), right=mean(right) if right else None, wrong=mean(wrong) if wrong else None
    )


def _controls(rows: list[Measurements], table: Phases) -> dict[str, dict[str, Control]]:
    found = {}
    for control in controls.NAMES:
        if paired := [row for row in rows if control in row["controls"]]:
            found[control] = {
                signal: _control(paired, control, signal, run)
                for signal, run in zip(Signals._fields, table.runs, strict=True)
            }
    return found


def _control(rows: list[Measurements], control: str, signal: str, run: Run | None) -> Control:
    """A signal on a control, and how much stronger it is on the real question in its phase."""
    articles = _articles(rows)
    curves = [row["controls"][control][signal] for row in rows]
    gaps = np.subtract([row["measures"][signal] for row in rows], curves)
    gap = estimates.mean(list(map(run.mean, gaps)), articles) if run else None
    return Control(curve=estimates.mean(curves, articles), gap=gap)


def _contrasts(rows: list[Measurements]) -> Contrasts:
    articles = _articles(rows)
    blurred = [not row["measures"]["four_phases"][0] for row in rows]
    wrong = [not row["right"] for row in rows]
    unsure = [row["predictors"]["softmax"][0] < UNSURE for row in rows]
    clusters = [np.mean(row["measures"]["clusters_kept"]) for row in rows]
    found = Contrasts(
        weak_if_wrong=estimates.contrast(blurred, wrong, articles),
        weak_if_unsure=estimates.contrast(blurred, unsure, articles),
        clusters_kept=estimates.mean(clusters, articles),
    )
    if with_facts := [row for row in rows if "fact_is_closest" in row["measures"]]:
        closest = np.array([row["measures"]["fact_is_closest"] for row in with_facts])
        late = closest[:, late_layer(closest.shape[1] - 1)]
        right = [row["right"] for row in with_facts]
        found["fact_gain"] = estimates.difference(late, closest[:, 0], _articles(with_facts))
        found["fact_if_right"] = estimates.contrast(late, right, _articles(with_facts))
    return found


def _aurocs(rows: list[Measurements]) -> dict[str, Estimate | None]:
    """All predictors share one round of resampling, which is the slow part."""
    table = [list(chain.from_iterable(row["predictors"].values())) for row in rows]
    together = estimates.auroc(table, [row["right"] for row in rows], _articles(rows))
    found = {}
    start = 0
    for name, values in rows[0]["predictors"].items():
        found[name] = together and estimates.columns(together, start, start + len(values))
        start += len(values)
    return found
