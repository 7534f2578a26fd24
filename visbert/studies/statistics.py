"""From a study's rows to its result: estimates with their intervals. Right means an exact match."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain

import numpy as np

from visbert import pipeline
from visbert.core.phases import Phases, Signals
from visbert.core.schema import adapter
from visbert.pipeline.diagnosis import late_layer
from visbert.studies import controls, estimates, phases
from visbert.studies.estimates import Estimate
from visbert.studies.measurements import Measurements
from visbert.studies.result_types import ByAnswer, Contrasts, Control, Sign, Statistics

FORMAT = 1
SIGN_TIMES = 2
"""A sign must be this many times as common on the answers that it describes as on the others."""
UNSURE = 0.5
"""An answer with less probability is unsure."""


def summary(rows: list[Measurements], table: Phases) -> Statistics:
    rows = [row | {"measures": row["measures"] | dict(phases.measures(row, table))} for row in rows]
    lengths = {name: len(values) for row in rows for name, values in row["measures"].items()}
    found = {name: _by_answer(rows, name) for name in lengths}
    right = [row["right"] for row in rows]
    return {
        "format": FORMAT,
        "method": pipeline.METHOD,
        **rows[0]["about"],
        "count": len(rows),
        "right": sum(right),
        "wrong": len(rows) - sum(right),
        "phases": adapter(Phases).dump_python(table, mode="json"),
        "curves": {name: groups for name, groups in found.items() if lengths[name] > 1},
        "totals": {name: groups for name, groups in found.items() if lengths[name] == 1},
        "controls": dict(_controls(rows, table)),
        "contrasts": _contrasts(rows),
        "auroc": _aurocs(rows),
        "signs": {kind: sign(rows, kind) for kind in rows[0]["signs"]},
        "misses": sum(row["mistakes"] is not None for row in rows),
        "mistakes": _mistakes(rows),
        "calibration_error": {
            name: estimates.calibration_error([row["predictors"][name][0] for row in rows], right)
            for name in ("softmax", "chance")
            if name in _predictors(rows)
        },
    }


def _articles(rows: list[Measurements]) -> list[int]:
    return [row["article"] for row in rows]


def _by_answer(rows: list[Measurements], name: str) -> ByAnswer:
    def mean(some: list[Measurements]) -> Estimate:
        return estimates.mean([row["measures"][name] for row in some], _articles(some))

    rows = [row for row in rows if name in row["measures"]]
    right, wrong = ([row for row in rows if row["right"] == kind] for kind in (True, False))
    return ByAnswer(
        all=mean(rows), right=mean(right) if right else None, wrong=mean(wrong) if wrong else None
    )


def _controls(rows: list[Measurements], table: Phases) -> Iterator[tuple[str, dict[str, Control]]]:
    """For each control: its curves, and by how much each phase is stronger on the real question."""
    for control in controls.NAMES:
        paired = [row for row in rows if control in row["controls"]]
        if not paired:
            continue
        articles, found = _articles(paired), {}
        for name, run in zip(Signals._fields, table.runs, strict=True):
            curves = [row["controls"][control][name] for row in paired]
            gaps = np.subtract([row["measures"][name] for row in paired], curves)
            gap = estimates.mean(list(map(run.mean, gaps)), articles) if run else None
            found[name] = Control(curve=estimates.mean(curves, articles), gap=gap)
        yield control, found


def _contrasts(rows: list[Measurements]) -> Contrasts:
    articles = _articles(rows)
    blurred = [not row["measures"]["four_phases"][0] for row in rows]
    unsure = [row["predictors"]["softmax"][0] < UNSURE for row in rows]
    clusters = [np.mean(row["measures"]["clusters_kept"]) for row in rows]
    found = Contrasts(
        weak_if_wrong=estimates.contrast(blurred, [not row["right"] for row in rows], articles),
        weak_if_unsure=estimates.contrast(blurred, unsure, articles),
        clusters_kept=estimates.mean(clusters, articles),
    )
    if rows := [row for row in rows if "fact_is_closest" in row["measures"]]:
        closest = np.array([row["measures"]["fact_is_closest"] for row in rows])
        late, articles = closest[:, late_layer(closest.shape[1] - 1)], _articles(rows)
        found["fact_gain"] = estimates.difference(late, closest[:, 0], articles)
        found["fact_if_right"] = estimates.contrast(late, [row["right"] for row in rows], articles)
    return found


def _mistakes(rows: list[Measurements]) -> dict[str, int]:
    """Count the kinds of miss. Signs are left out, so withholding one changes no count."""
    kinds = Counter(kind for row in rows for kind in row["mistakes"] or ())
    kinds["other_sentence"] += kinds["wrong_sentence"]
    return {kind: n for kind, n in kinds.most_common() if n and kind not in rows[0]["signs"]}


def sign(rows: list[Measurements], kind: str) -> Sign:
    def share(described: bool) -> Estimate | None:
        chosen = [row for row in rows if row["signs"][kind][0] == described]
        shows = [row["signs"][kind][1] for row in chosen]
        return estimates.mean(shows, _articles(chosen)) if chosen else None

    described, shows = zip(*(row["signs"][kind] for row in rows), strict=True)
    margin = estimates.contrast(shows, described, _articles(rows), SIGN_TIMES)
    return {"described": share(described=True), "others": share(described=False), "margin": margin}


def _predictors(rows: list[Measurements]) -> list[str]:
    """List the predictors that every row has. Foreign text has no calibrated confidence."""
    return [name for name in rows[0]["predictors"] if all(name in r["predictors"] for r in rows)]


def _aurocs(rows: list[Measurements]) -> dict[str, Estimate | None]:
    """All predictors share one round of resampling, which is the slow part."""
    widths = {name: len(rows[0]["predictors"][name]) for name in _predictors(rows)}
    table = [list(chain(*(row["predictors"][name] for name in widths))) for row in rows]
    found = estimates.auroc(table, [row["right"] for row in rows], _articles(rows))
    return {
        name: found and estimates.columns(found, end - width, end)
        for (name, width), end in zip(widths.items(), accumulate(widths.values()), strict=True)
    }
