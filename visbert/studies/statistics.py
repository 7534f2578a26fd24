"""From a study's rows to its result: estimates with their intervals. Right means an exact match."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

import numpy as np

from visbert import pipeline
from visbert.core.phases import Phases, Signals
from visbert.core.schema import adapter
from visbert.pipeline.diagnosis import late_layer
from visbert.studies import controls, estimates, phases
from visbert.studies.estimates import Estimate
from visbert.studies.rows import Row

FORMAT = 1
SIGN_TIMES = 2
"""A sign must be this many times as common on the answers that it describes as on the others."""
UNSURE = 0.5
"""An answer with less probability is unsure."""
_GROUPS = {"all": (True, False), "right": (True,), "wrong": (False,)}


def summary(rows: list[Row], table: Phases) -> dict[str, Any]:
    """docs/reference.md describes the keys."""
    rows = [row | {"measures": row["measures"] | dict(phases.measures(row, table))} for row in rows]
    lengths = {name: len(values) for row in rows for name, values in row["measures"].items()}
    found = {
        name: {group: _mean(rows, name, kinds) for group, kinds in _GROUPS.items()}
        for name in lengths
    }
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
        "contrasts": dict(_contrasts(rows)),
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


def _articles(rows: list[Row]) -> list[int]:
    return [row["article"] for row in rows]


def _mean(rows: list[Row], name: str, kinds: tuple[bool, ...]) -> Estimate | None:
    rows = [row for row in rows if row["right"] in kinds and name in row["measures"]]
    values = [row["measures"][name] for row in rows]
    return estimates.mean(values, _articles(rows)) if rows else None


def _controls(rows: list[Row], table: Phases) -> Iterator[tuple[str, dict[str, Any]]]:
    """For each control: its curves, and by how much each phase is stronger on the real question."""
    for control in controls.NAMES:
        paired = [row for row in rows if control in row["controls"]]
        if not paired:
            continue
        articles, found = _articles(paired), {}
        for name, run in zip(Signals._fields, table.runs, strict=True):
            curves = [row["controls"][control][name] for row in paired]
            gaps = np.subtract([row["measures"][name] for row in paired], curves)
            gap = run and estimates.mean(list(map(run.mean, gaps)), articles)
            found[name] = {"curve": estimates.mean(curves, articles), "gap": gap}
        yield control, found


def _contrasts(rows: list[Row]) -> Iterator[tuple[str, Estimate]]:
    """Differences that a claim is about, each with an interval of its own."""
    articles = _articles(rows)
    blurred = [not row["measures"]["four_phases"][0] for row in rows]
    unsure = [row["predictors"]["softmax"][0] < UNSURE for row in rows]
    yield "weak_if_wrong", estimates.contrast(blurred, [not row["right"] for row in rows], articles)
    yield "weak_if_unsure", estimates.contrast(blurred, unsure, articles)
    clusters = [np.mean(row["measures"]["clusters_kept"]) for row in rows]
    yield "clusters_kept", estimates.mean(clusters, articles)
    if rows := [row for row in rows if "fact_is_closest" in row["measures"]]:
        closest = np.array([row["measures"]["fact_is_closest"] for row in rows])
        late, articles = closest[:, late_layer(closest.shape[1] - 1)], _articles(rows)
        yield "fact_gain", estimates.difference(late, closest[:, 0], articles)
        yield "fact_if_right", estimates.contrast(late, [row["right"] for row in rows], articles)


def _mistakes(rows: list[Row]) -> dict[str, int]:
    """The plain facts alone, which stay the same when a sign is withheld."""
    kinds = Counter(kind for row in rows for kind in row["mistakes"] or ())
    kinds["other_sentence"] += kinds["wrong_sentence"]
    return {kind: n for kind, n in kinds.most_common() if n and kind not in rows[0]["signs"]}


def sign(rows: list[Row], kind: str) -> dict[str, Estimate | None]:
    """How often a sign shows on the answers that it describes and on the others. Its `margin` is
    the first less twice the second."""

    def share(described: bool) -> Estimate | None:
        chosen = [row for row in rows if row["signs"][kind][0] == described]
        shows = [row["signs"][kind][1] for row in chosen]
        return estimates.mean(shows, _articles(chosen)) if chosen else None

    described, shows = zip(*(row["signs"][kind] for row in rows), strict=True)
    margin = estimates.contrast(shows, described, _articles(rows), SIGN_TIMES)
    return {"described": share(described=True), "others": share(described=False), "margin": margin}


def _predictors(rows: list[Row]) -> list[str]:
    """Those that every row has. A question in another language has no chance."""
    return [name for name in rows[0]["predictors"] if all(name in r["predictors"] for r in rows)]


def _aurocs(rows: list[Row]) -> dict[str, Estimate | None]:
    """All predictors share one round of resampling, which is the slow part."""
    widths = {name: len(rows[0]["predictors"][name]) for name in _predictors(rows)}
    table = [list(chain(*(row["predictors"][name] for name in widths))) for row in rows]
    found = estimates.auroc(table, [row["right"] for row in rows], _articles(rows))
    return {
        name: found and found | {k: found[k][end - width : end] for k in ("mean", "low", "high")}
        for (name, width), end in zip(widths.items(), accumulate(widths.values()), strict=True)
    }
