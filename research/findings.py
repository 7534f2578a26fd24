"""The Findings tab: an answer to its question, then each claim with its checks.

Every sentence about a result is generated from the studies, so it always matches their figures.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from research import attack_claims, origins, our_claims, overview, results
from research.overview import Titled
from research.result_types import BuiltInStudy
from visbert.core.errors import InputError
from visbert.core.phases import NUMBERS, PHASES, Phases, Run, Signals, paper_table
from visbert.export.charts import Line
from visbert.model.checkpoints import BUILT_IN
from visbert.studies import claims, report
from visbert.studies.checks import WORDS, Check, Verdict

_PHASE_STYLES = ("fact", "fact2", "question", "answer")

Json = dict[str, Any]
_Data = TypeVar("_Data")


def build(cache: Path) -> Json:
    """What viewer/panels/findings.ts shows, from the results in a cache folder."""
    titled = {origins.title(study): study for study in results.studies(cache).values()}
    if not titled:
        raise InputError(f"{cache} has no studies. Run `python -m research study` first.")

    chapters = [_paper_chapter(titled)]
    if patching := results.read(cache / results.PATCHING):
        chapters.append(_patching_chapter(patching))
    chapters.append(_explanations_chapter(titled))
    if attack := results.read(cache / results.ATTACK):
        chapters.append(_attack_chapter(attack))

    modules = results.read(cache / results.MODULES)
    return {
        "answer": overview.paragraphs(titled),
        "figure": _figure(next(iter(titled.values()))),
        "layers": _layers(titled),
        "chapters": chapters,
        "modules": our_claims.modules(modules) if modules else [],
        "sources": [_source(title, study) for title, study in titled.items()],
    }


def _paper_chapter(titled: Titled) -> Json:
    about = "The paper read them from pictures. We measure them before the picture is flattened."
    return _chapter("claims", "The paper's claims", about, _rows(claims.CLAIMS, titled))


def _patching_chapter(patching: attack_claims.Patching) -> Json:
    about = (
        "A sentence from AddSent flips a right answer. We then put the clean run's states "
        "back, one layer at a time. This is activation patching: it shows causes, where the "
        "signals only show likeness."
    )
    rows = _rows(attack_claims.PATCHING, {origins.title(patching): patching})
    return _chapter("patching", "Do phases 3 and 4 cause the answer?", about, rows)


def _explanations_chapter(titled: Titled) -> Json:
    for study in titled.values():
        origins.require_current(study["explanations"] or study)
    any_model = {"Any model": next(iter(titled.values()))}  # that check needs no model
    rows = [
        *_rows(our_claims.EXPLANATIONS, titled),
        *_rows([our_claims.ENTITIES], titled),
        *_rows([our_claims.LINKS], any_model),
    ]
    about = "What this app says about an answer is a claim too."
    return _chapter("explanations", "Our explanations", about, rows)


def _attack_chapter(attack: attack_claims.Attacks) -> Json:
    about = attack_claims.ABOUT_ATTACKS.format(**attack, title=origins.in_a_sentence(attack))
    rows = _rows(attack_claims.ATTACKS, attack["attacks"])
    return _chapter("attack", "Does the picture warn of an attack?", about, rows)


def _chapter(id: str, title: str, about: str, rows: list[Json]) -> Json:
    return {"id": id, "title": title, "about": about, "rows": rows}


def _rows(checks: Iterable[Check[_Data]], titled: dict[str, _Data]) -> list[Json]:
    """A row for each check, with a cell for each model or attack."""
    rows = []
    for check in checks:
        cells = [_cell(title, check.judge(result)) for title, result in titled.items()]
        rows.append({"claim": check.claim, "rule": check.rule, "cells": cells})
    return rows


def _cell(title: str, verdict: Verdict) -> Json:
    return {
        "title": title,
        "word": WORDS[verdict.outcome],
        "outcome": verdict.outcome,
        "text": verdict.text,
        "lines": [line._asdict() for line in verdict.lines],
    }


def _figure(study: BuiltInStudy) -> Json:
    """The four signals in one chart, each scaled from its lowest mean to its highest."""
    lines = []
    for index, signal in enumerate(Signals._fields):
        curve = study["curves"][signal]["all"]
        ends = np.array([curve["mean"], curve["low"], curve["high"]])
        scaled = (ends - min(curve["mean"])) / (np.ptp(curve["mean"]) or 1)
        label = f"{index + 1} {PHASES[index].short}"
        lines.append(Line(label, _PHASE_STYLES[index], *scaled.round(3).tolist())._asdict())
    return {
        "caption": f"The {origins.in_a_sentence(study)} on {study['count']} questions. Each curve "
        "is one phase's signal, from its lowest to its highest value. A phase begins where its "
        "signal has made a quarter of its rise.",
        "runs": study["phases"]["runs"],
        "lines": lines,
    }


def _layers(titled: Titled) -> list[list[str]]:
    """A table of each phase's layers, with the paper's in brackets."""
    phases = [f"{number} {phase.short}" for number, phase in enumerate(PHASES, 1)]
    rows = [["Layers (the paper's)", *phases]]
    for title, study in titled.items():
        rows.append([title, *_layer_cells(report.table_of(study))])
    return rows


def _layer_cells(table: Phases) -> list[str]:
    paper = paper_table(len(table.by_layer()) - 1)
    cells = []
    for index, number in enumerate(NUMBERS):
        mark = "" if table.measured[index] else "*"
        ours = "not seen" if number in table.unseen else _range(table.runs[index]) + mark
        cells.append(f"{ours} ({_range(paper.runs[index])})")
    return cells


def _range(run: Run | None) -> str:
    if run is None:
        return "none"
    return f"{run.start}–{run.end}" if run.end > run.start else str(run.start)


def _source(title: str, study: BuiltInStudy) -> str:
    weights = BUILT_IN[study["model"]].trained_on
    text = (
        f"{title}. {weights} {study['source']}: {study['count']} questions, {study['right']} of "
        f"them answered exactly, without abstaining. Intervals resample {study['resampled']}."
    )
    if study["cut_to_facts"]:
        text += " As in the paper, each context was cut around its known supporting paragraphs."
    return text
