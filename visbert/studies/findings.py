"""The Findings tab: an answer to its question, then each claim with its checks.

Every sentence about a result is generated from the studies, so it always matches their figures.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from visbert.core.errors import warn
from visbert.core.phases import NUMBERS, PHASES, Signals, paper_table
from visbert.export.charts import Line
from visbert.model import profiles
from visbert.model.checkpoints import BUILT_IN
from visbert.pipeline.wording import listed
from visbert.studies import claims, our_claims, report
from visbert.studies.checks import WORDS, Check, Verdict
from visbert.studies.result_types import BuiltInStudy

STUDIES = "studies"
EXPLANATIONS = f"{STUDIES}/explanations"
PATCHING, ATTACK = f"{STUDIES}/patching.json", f"{STUDIES}/attack.json"
MODULES = f"{STUDIES}/modules.json"
_PHASE_STYLES = ("fact", "fact2", "question", "answer")

Titled = dict[str, BuiltInStudy]
"""Studies by the title of their model."""
_Data = TypeVar("_Data")


def _read(path: Path) -> Any:
    """None if the file is missing, or is not JSON. Any other fault is ours, and is raised."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        warn("Cannot read the study %s: %s.", path, error)
        return None


def studies(cache: Path) -> dict[str, BuiltInStudy]:
    """Read each built-in model's study, with the tests of its `explanations` if those were run."""
    return {
        name: result | {"explanations": _read(cache / EXPLANATIONS / f"{name}.json")}
        for name in BUILT_IN
        if (result := _read(cache / STUDIES / f"{name}.json"))
    }


def findings(cache: Path) -> dict[str, Any] | None:
    """What viewer/panels/findings.ts shows, from the studies in a cache folder."""
    titled = {BUILT_IN[name].title: result for name, result in studies(cache).items()}
    if not titled:
        return None
    any_model = {"Any model": next(iter(titled.values()))}  # for checks that need no model
    chapters = [
        _chapter(
            "claims",
            "The paper's claims",
            "The paper read them from pictures. We measure them before the picture is flattened.",
            _rows(claims.CLAIMS, titled),
        ),
        _chapter(
            "explanations",
            "Our explanations",
            "What this app says about an answer is a claim too.",
            [*_rows(our_claims.EXPLANATIONS, titled), *_rows([our_claims.LINKS], any_model)],
        ),
        _chapter(
            "signs",
            "Our diagnoses",
            "The page shows each only for a model on which it passed, on other questions.",
            [_sign(kind, titled) for kind in our_claims.SIGN_CHECKS],
        ),
    ]
    if patching := _read(cache / PATCHING):
        about = (
            "A sentence from AddSent flips a right answer. We then put the clean run's states "
            "back, one layer at a time. This is activation patching: it shows causes, where the "
            "signals only show likeness."
        )
        rows = _rows(our_claims.PATCHING, {BUILT_IN[patching["model"]].title: patching})
        chapters.insert(1, _chapter("patching", "Do phases 3 and 4 cause the answer?", about, rows))
    if attack := _read(cache / ATTACK):
        about = our_claims.ABOUT_ATTACKS.format(**attack)
        rows = _rows(our_claims.ATTACKS, attack["attacks"])
        chapters.append(_chapter("attack", "Does the picture warn of an attack?", about, rows))
    return {
        "answer": [" ".join(sentences(titled)) for sentences in (_answer, _differences, _blurring)],
        "figure": _figure(*next(iter(titled.items()))),
        "layers": _layers(titled),
        "chapters": chapters,
        "modules": our_claims.modules(staged) if (staged := _read(cache / MODULES)) else [],
        "sources": [_source(title, result) for title, result in titled.items()],
    }


def _chapter(id: str, title: str, about: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    return {"id": id, "title": title, "about": about, "rows": rows}


def _row(check: Check[Any], verdicts: dict[str, Verdict]) -> dict[str, Any]:
    cells = [
        {"title": title, "word": WORDS[verdict.outcome]}
        | {"outcome": verdict.outcome, "text": verdict.text}
        | {"lines": [each._asdict() for each in verdict.lines]}
        for title, verdict in verdicts.items()
    ]
    return {"claim": check.claim, "rule": check.rule, "cells": cells}


def _rows(checks: Iterable[Check[_Data]], titled: dict[str, _Data]) -> list[dict[str, Any]]:
    return [_row(c, {title: c.judge(result) for title, result in titled.items()}) for c in checks]


def _sign(kind: str, titled: Titled) -> dict[str, Any]:
    def verdict(result: BuiltInStudy) -> Verdict:
        found, profile = check.judge(result), profiles.of(result["revision"])
        given = "does not show" if profile and kind in profile.withheld else "shows"
        return found._replace(text=f"{found.text} The page {given} it for this model.")

    check = our_claims.SIGN_CHECKS[kind]
    return _row(check, {title: verdict(result) for title, result in titled.items()})


def _passing(check: Check[BuiltInStudy], titled: Titled) -> list[str]:
    return [title for title, result in titled.items() if check.judge(result).outcome == "passes"]


def _answer(titled: Titled) -> Iterator[str]:
    lacking = {
        title: [n for n in NUMBERS if n not in report.shown(result)]
        for title, result in titled.items()
    }
    ordered = _passing(claims.ORDER, titled)
    whole = [title for title in ordered if not lacking[title]]
    yield "Yes." if len(whole) == len(titled) else "Mostly." if whole else "Not as claimed."
    if whole:
        yield (
            f"The model{'s' * (len(whole) > 1)} for {listed(whole)} show{'s' * (len(whole) < 2)} "
            "all four, in order. Phases 2 to 4 fade when the words are shuffled, so they come "
            "from reading the text."
        )
    for title, phases in lacking.items():
        faults = [f"does not show {report.numbered(phases)}"] if phases else []
        faults += ["has no steady order"] * (title not in ordered)
        if faults:
            yield f"The model for {title} {listed(faults)}."


def _differences(titled: Titled) -> Iterator[str]:
    shifts, overlapping = [], []
    for title, result in titled.items():
        table = report.table_of(result)
        paper = paper_table(len(table.by_layer()) - 1)
        rows = zip(table.runs[1:], paper.runs[1:], table.measured[1:], strict=True)
        shifts += [run.start - theirs.start for run, theirs, own in rows if own and run and theirs]
        peak = np.argmax(result["curves"]["relations"]["all"]["mean"])
        if table.measured[1] and table.runs[1] and peak > table.runs[1].end:
            overlapping.append(title)
    later, earlier = sum(shift > 0 for shift in shifts), sum(shift < 0 for shift in shifts)
    yield (
        f"Where we differ from the paper: of the {len(shifts)} starts of a phase that we could "
        f"measure, {later} come later than in its table, and {earlier} earlier."
    )
    if overlapping:
        yield f"The phases also overlap: on {listed(overlapping)}, 2 still grows after 3 has begun."


def _blurring(titled: Titled) -> Iterator[str]:
    yield "The paper says that the phases blur when the model is wrong or unsure."
    for answers, check in claims.BLURRED.items():
        passing = _passing(check, titled)
        failing = [
            title for title, found in titled.items() if check.judge(found).outcome == "fails"
        ]
        parts = [f"holds on {listed(passing)}"] if passing else []
        parts += [f"does not hold on {listed(failing)}"] if failing else []
        yield f"For {answers} answers, that {', and '.join(parts) or 'has too few cases'}."


def _figure(title: str, result: BuiltInStudy) -> dict[str, Any]:
    """The four signals in one chart, each scaled from its lowest mean to its highest."""

    def scaled(signal: str) -> Any:
        curve = result["curves"][signal]["all"]
        least, span = min(curve["mean"]), np.ptp(curve["mean"]) or 1
        ends = np.array([curve["mean"], curve["low"], curve["high"]])
        return ((ends - least) / span).round(3).tolist()

    rows = zip(NUMBERS, PHASES, Signals._fields, _PHASE_STYLES, strict=True)
    return {
        "caption": f"The {title} model on {result['count']} questions. Each curve is one phase's "
        "signal, from its lowest to its highest value. A phase begins where its signal has made a "
        "quarter of its rise.",
        "runs": result["phases"]["runs"],
        "lines": [
            Line(f"{n} {phase.short}", style, *scaled(signal))._asdict()
            for n, phase, signal, style in rows
        ],
    }


def _layers(titled: Titled) -> list[list[str]]:
    """A table of each phase's layers, with the paper's in brackets."""
    rows = [["Layers (the paper's)", *(f"{n} {p.short}" for n, p in enumerate(PHASES, 1))]]
    for title, result in titled.items():
        table = report.table_of(result)
        paper = paper_table(len(table.by_layer()) - 1)
        cells = (
            f"{str(run).split()[1]}{'' if own else '*'} ({str(theirs).split()[1]})"
            for run, theirs, own in zip(table.runs, paper.runs, table.measured, strict=True)
        )
        rows.append([title, *cells])
    return rows


def _source(title: str, result: BuiltInStudy) -> str:
    return (
        f"{title}. {BUILT_IN[result['model']].trained_on} {result['source']}: {result['count']} "
        f"questions, {result['right']} of them answered exactly. Intervals resample "
        f"{result['resampled']}."
    )
