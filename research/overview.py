"""The paragraphs that open the Findings: does BERT find its answer in four phases?"""

from collections.abc import Iterator

import numpy as np

from research import origins
from research.result_types import BuiltInStudy
from visbert.core.phases import NUMBERS, paper_table
from visbert.pipeline.wording import listed
from visbert.studies import claims, report
from visbert.studies.checks import Check, Outcome

Titled = dict[str, BuiltInStudy]
"""Studies by the title of their model."""


def paragraphs(titled: Titled) -> list[str]:
    """The answer, where it differs from the paper's, and whether the phases blur."""
    parts = (_answer(titled), _differences(titled), _blurring(titled))
    return [text for sentences in parts if (text := " ".join(sentences))]


def _with_outcome(outcome: Outcome, check: Check[BuiltInStudy], titled: Titled) -> list[str]:
    return [title for title, study in titled.items() if check.judge(study).outcome == outcome]


def _answer(titled: Titled) -> Iterator[str]:
    ordered = _with_outcome("passes", claims.ORDER, titled)
    clear = []
    faulty = []
    for title, study in titled.items():
        faults = []
        if lacking := sorted(set(NUMBERS) - set(report.shown(study))):
            faults.append(f"does not show {report.numbered(lacking)}")
        if title not in ordered:
            faults.append("has no steady order")
        if faults:
            faulty.append(f"The {origins.in_a_sentence(study)} {listed(faults)}.")
        else:
            clear.append(f"the {origins.in_a_sentence(study)}")

    if clear:
        yield "Mostly." if faulty else "Yes."
        yield (
            f"All four show, in order, in {listed(clear)}. Phases 2 to 4 fade when the words are "
            "shuffled, so they come from reading the text."
        )
    else:
        yield "Not as claimed."
    yield from faulty


def _differences(titled: Titled) -> Iterator[str]:
    shifts = [shift for study in titled.values() for shift in _shifts(study)]
    later = sum(shift > 0 for shift in shifts)
    earlier = sum(shift < 0 for shift in shifts)
    yield (
        f"Where we differ from the paper: of the {len(shifts)} starts of a phase that we could "
        f"measure, {later} come later than in its table, and {earlier} earlier."
    )
    if overlapping := [title for title, study in titled.items() if _overlaps(study)]:
        yield f"The phases also overlap: on {listed(overlapping)}, 2 still grows after 3 has begun."


def _shifts(study: BuiltInStudy) -> Iterator[int]:
    """By how many layers each measured start lies after the paper's. Phase 1 begins at 0."""
    table = report.table_of(study)
    paper = paper_table(len(table.by_layer()) - 1)
    for index in range(1, len(NUMBERS)):
        ours = table.runs[index]
        theirs = paper.runs[index]
        if table.measured[index] and ours and theirs:
            yield ours.start - theirs.start


def _overlaps(study: BuiltInStudy) -> bool:
    """Whether phase 2's signal peaks after its own layers."""
    table = report.table_of(study)
    second = table.runs[1]
    peak = int(np.argmax(study["curves"]["relations"]["all"]["mean"]))
    return table.measured[1] and second is not None and peak > second.end


def _blurring(titled: Titled) -> Iterator[str]:
    yield "The paper says that the phases blur when the model is wrong or unsure."
    for answers, check in claims.BLURRED.items():
        parts = []
        if passing := _with_outcome("passes", check, titled):
            parts.append(f"holds on {listed(passing)}")
        if failing := _with_outcome("fails", check, titled):
            parts.append(f"does not hold on {listed(failing)}")
        yield f"For {answers} answers, that {', and '.join(parts) or 'has too few cases'}."
