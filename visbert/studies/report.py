"""A study's result for a reader: a verdict of a few lines, the checks, and the figure."""

import textwrap
from collections.abc import Iterator, Sequence

from plotly.graph_objects import Figure

from visbert.core.phases import NUMBERS, PHASES, Phases, Signals, paper_table
from visbert.core.schema import adapter
from visbert.export import charts
from visbert.pipeline.wording import listed
from visbert.studies import claims
from visbert.studies.checks import WORDS, ranged
from visbert.studies.estimates import FEWEST
from visbert.studies.result_types import StudyResult

_WIDTH = 100


def table_of(result: StudyResult) -> Phases:
    table: Phases = adapter(Phases).validate_python(result["phases"])
    return table


def numbered(phases: Sequence[int]) -> str:
    return f"phase{'s' * (len(phases) > 1)} {listed(map(str, phases))}"


def shown(result: StudyResult) -> list[int]:
    """The phases that pass their check."""
    rows = zip(NUMBERS, claims.PHASE_CHECKS, strict=True)
    return [number for number, check in rows if check.judge(result).outcome == "passes"]


def _verdict(result: StudyResult) -> Iterator[str]:
    model, table = result["model"], table_of(result)
    answered = f"{result['count']} questions ({result['right']} right, {result['wrong']} wrong)"
    if result["count"] < FEWEST:
        yield f"Too few cases: {model} ran on {answered}, and a verdict takes {FEWEST}."
        return
    passed = shown(result)
    said = "all four phases" if len(passed) == 4 else f"only {numbered(passed)}" if passed else ""
    yield f"On {answered}, {model} shows {said or 'none of the four phases'}."
    paper = paper_table(len(table.by_layer()) - 1)
    for n, phase, run, theirs, own in zip(
        NUMBERS, PHASES, table.runs, paper.runs, table.measured, strict=True
    ):
        source = f"the paper: {theirs}" if own else "its start is the paper's, not measured"
        yield f"  Phase {n}, {phase.short + ':':<10}{run or 'no layer'!s:<14}({source})"
    if result["built_in"]:
        starts = listed(map(str, result["starts_here"][1:]))
        yield f"A built-in model keeps this table. On this file, 2 to 4 would begin at {starts}."
    elif result["saved"]:
        yield "This model's analyses use this table from now on."
    elif not result["revision"]:
        yield "A loaded model cannot keep this table. Save the model, and study its folder."


def describe(result: StudyResult) -> str:
    lines = list(_verdict(result))
    if result["count"] < FEWEST:
        return lines[0]
    lines += ["", f"Brackets are 95% intervals, from resampling {result['resampled']}."]
    for check in claims.CLAIMS:
        outcome, text, _ = check.judge(result)
        lines.append(f"{WORDS[outcome] + '.':<15}{check.claim}.")
        lines += textwrap.wrap(text, _WIDTH, initial_indent=" " * 15, subsequent_indent=" " * 15)
    exact, f1 = (ranged(result["totals"][name]["all"]) for name in ("exact_match", "f1"))
    return "\n".join([*lines, "", f"Exact match {exact}, F1 {f1}. --json has every figure."])


def chart(result: StudyResult) -> Figure:
    rows = zip(NUMBERS, PHASES, Signals._fields, table_of(result).runs, strict=True)
    return charts.curves(
        f"The four phases of {result['model']}",
        f"Means of {result['count']} questions, with 95% intervals. A phase's layers are shaded.",
        [
            charts.Panel(
                f"{n} {phase.short}", phase.signal, run, claims.signal_lines(result, signal)
            )
            for n, phase, signal, run in rows
        ],
    )
