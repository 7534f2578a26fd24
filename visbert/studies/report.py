"""A study's result for a reader: a verdict of a few lines, the checks, and the figure."""

import textwrap
from collections.abc import Iterator, Sequence

from plotly.graph_objects import Figure

from visbert.core.phases import NUMBERS, PHASES, Phases, Signals, paper_table
from visbert.core.schema import adapter
from visbert.export import charts
from visbert.pipeline.wording import listed
from visbert.studies import claims, selection
from visbert.studies.checks import WORDS, ranged
from visbert.studies.estimates import FEWEST
from visbert.studies.result_types import StudyResult

CUT_TO_FACTS = (
    "As in the paper, each context was cut to one window around its known supporting paragraphs, "
    "so these scores are not those of `visbert evaluate`."
)
_WIDTH = 100
_INDENT = " " * 15


def table_of(result: StudyResult) -> Phases:
    """The model's table of phases, with those marked as unseen that fail on these questions."""
    table: Phases = adapter(Phases).validate_python(result["phases"])
    return table._replace(unseen=claims.phases_with("fails", result))


def numbered(phases: Sequence[int]) -> str:
    """Such as "phase 2" or "phases 1, 3 and 4"."""
    noun = "phases" if len(phases) > 1 else "phase"
    return f"{noun} {listed(map(str, phases))}"


def shown(result: StudyResult) -> list[int]:
    """The phases that pass their check."""
    return list(claims.phases_with("passes", result))


def describe(result: StudyResult) -> str:
    """The report that `visbert study` prints."""
    answered = f"{result['count']} questions ({result['right']} right, {result['wrong']} wrong)"
    notes = selection.notes(result["sampled_from"], abstaining_off=False)
    if result["cut_to_facts"]:
        notes.append(CUT_TO_FACTS)
    if result["count"] < FEWEST:
        few = f"Too few cases: {result['model']} ran on {answered}, and a verdict takes {FEWEST}."
        return "\n".join([few, *notes])

    lines = [f"On {answered}, {result['model']} shows {_phases_shown(result)}."]
    lines += _table(result)
    lines += ["", f"Brackets are 95% intervals, from resampling {result['resampled']}."]
    for check in claims.CLAIMS:
        verdict = check.judge(result)
        lines.append(f"{WORDS[verdict.outcome] + '.':<{len(_INDENT)}}{check.claim}.")
        lines += textwrap.wrap(
            verdict.text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT
        )
    exact = ranged(result["totals"]["exact_match"]["all"])
    f1 = ranged(result["totals"]["f1"]["all"])
    lines += ["", f"Exact match {exact}, F1 {f1}, without abstaining. --json has every figure."]
    return "\n".join(lines + notes)


def _phases_shown(result: StudyResult) -> str:
    passed = shown(result)
    if len(passed) == len(NUMBERS):
        return "all four phases"
    return f"only {numbered(passed)}" if passed else "none of the four phases"


def _table(result: StudyResult) -> Iterator[str]:
    """Each phase's layers, and what becomes of this table."""
    table = table_of(result)
    paper = paper_table(len(table.by_layer()) - 1)
    for index, phase in enumerate(PHASES):
        layers = str(table.runs[index] or "no layer")
        source = f"the paper: {paper.runs[index]}"
        if NUMBERS[index] in table.unseen:
            source = "not seen: it fails its check"
        elif not table.measured[index]:
            source = "its start is the paper's, not measured"
        yield f"  Phase {index + 1}, {phase.short + ':':<10}{layers:<14}({source})"
    if result["built_in"]:
        starts = listed(map(str, result["starts_here"][1:]))
        yield f"A built-in model keeps this table. On this file, 2 to 4 would begin at {starts}."
    elif result["saved"]:
        yield "This model's analyses use this table from now on."
    elif not result["revision"]:
        yield "A loaded model cannot keep this table. Save the model, and study its folder."


def chart(result: StudyResult) -> Figure:
    """A panel for each phase, with its signal on the real questions and on the controls."""
    table = table_of(result)
    panels = []
    for index, phase in enumerate(PHASES):
        lines = claims.signal_lines(result, Signals._fields[index])
        title = f"{index + 1} {phase.short}"
        shaded = table.runs[index]
        if NUMBERS[index] in table.unseen:
            title += ": not seen"
            shaded = None
        panels.append(charts.Panel(title, phase.signal, shaded, lines))
    return charts.curves(
        f"The four phases of {result['model']}",
        f"Means of {result['count']} questions, with 95% intervals. A phase's layers are shaded.",
        panels,
    )
