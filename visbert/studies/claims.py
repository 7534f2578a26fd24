"""The paper's claims in our words, each as a check on a study."""

from functools import partial

from visbert.core.phases import NUMBERS, PhaseNumber, Signals
from visbert.export.charts import Line
from visbert.studies import controls
from visbert.studies.checks import Check, Outcome, Verdict, above, line, points, ranged
from visbert.studies.estimates import FEWEST, Estimate, columns
from visbert.studies.result_types import Statistics
from visbert.studies.statistics import UNSURE, late_layer

_CONTROL_STYLES = {"shuffled": "context", "other_question": "question"}


def _layer(result: Statistics, twelfths: int) -> int:
    """A fixed share of the depth, so that no layer is picked for its result."""
    return (len(result["curves"]["topics"]["all"]["mean"]) - 1) * twelfths // 12


def signal_lines(result: Statistics, signal: str) -> tuple[Line, ...]:
    """One signal on the real questions, and on each control."""
    lines = [line("Real questions", "answer", result["curves"][signal]["all"])]
    for name, signals in result["controls"].items():
        label = controls.NAMES[name].capitalize()
        lines.append(line(label, _CONTROL_STYLES[name], signals[signal]["curve"]))
    return tuple(lines)


def _right_and_wrong(result: Statistics, name: str) -> tuple[Line, ...]:
    if not (curves := result["curves"].get(name)):
        return ()
    lines = []
    if (right := curves["right"]) and right["count"] >= FEWEST:
        lines.append(line("Right answers", "fact", right))
    if (wrong := curves["wrong"]) and wrong["count"] >= FEWEST:
        lines.append(line("Wrong answers", "added", wrong))
    return tuple(lines)


def _topics(result: Statistics) -> Verdict:
    layer = _layer(result, 2)
    early = columns(result["curves"]["topics"]["all"], layer, layer + 1)

    def text() -> str:
        return f"The correlation is {ranged(early, '.2f')} at layer {layer}."

    return above(0.5, early, text=text, lines=signal_lines(result, "topics"))


def _beats_controls(phase: int, names: tuple[str, ...], result: Statistics) -> Verdict:
    signal = Signals._fields[phase - 1]
    ran = result["controls"]
    gaps = {name: ran[name][signal]["gap"] if name in ran else None for name in names}

    def text() -> str:
        parts = (f"{ranged(gap, '+.2g')} against {controls.NAMES[n]}" for n, gap in gaps.items())
        return f"In this phase's layers, the signal is {', and '.join(parts)}."

    return above(0, *gaps.values(), text=text, lines=signal_lines(result, signal))


def _order(result: Statistics) -> Verdict:
    share = result["totals"]["phases_in_order"]["all"]
    return above(0.5, share, text=lambda: f"They rise in order on {ranged(share)} of questions.")


def _closest_fact(result: Statistics) -> Verdict:
    gain = result["contrasts"].get("fact_gain")

    def text() -> str:
        curve = result["curves"]["fact_is_closest"]["all"]["mean"]
        late = late_layer(len(curve) - 1)
        return (
            f"On {curve[late]:.0%} at layer {late} and {curve[0]:.0%} at layer 0: {points(gain)}."
        )

    return above(0, gain, text=text, lines=_right_and_wrong(result, "fact_is_closest"))


def _blurred(answers: str, gap: Estimate) -> Verdict:
    return above(0, gap, text=lambda: f"Weak phases on {answers} answers: {points(gap)}.")


def _wrong_fact(result: Statistics) -> Verdict:
    gap = result["contrasts"].get("fact_if_right")
    lines = _right_and_wrong(result, "fact_is_closest")
    return above(
        0, gap, text=lambda: f"On right answers, against wrong ones: {points(gap)}.", lines=lines
    )


def auroc(result: Statistics, name: str) -> Estimate | None:
    """A predictor's AUROC. Its `count` is that of the right or the wrong answers, if fewer."""
    found = result["auroc"].get(name)
    return found and found | {"count": min(result["right"], result["wrong"])}


def _certainty(result: Statistics) -> Verdict:
    curve = auroc(result, "leader")
    if not curve:
        return above(0, None, text=str)
    layer = _layer(result, 7)
    middle = columns(curve, layer, layer + 1)
    first = curve["mean"][0]

    def text() -> str:
        return f"AUROC is {ranged(middle, '.2f')} at layer {layer}, and {first:.2f} at layer 0."

    # Long contexts are harder and also spread the probability, so even layer 0 can beat 0.5.
    return above(max(first, 0.5), middle, text=text, lines=(line("AUROC", "answer", curve),))


def _picture(result: Statistics) -> Verdict:
    kept = result["contrasts"]["clusters_kept"]
    lines = (
        line("Clusters", "fact2", result["curves"]["clusters_kept"]["all"]),
        line("Neighbours", "question", result["curves"]["neighbours_kept"]["all"]),
        line("Variance", "context", result["curves"]["variance_kept"]["all"]),
    )
    _, neighbours, variance = (sum(each.mean) / len(each.mean) for each in lines)

    def text() -> str:
        return (
            f"It keeps {ranged(kept)} of cluster memberships, {neighbours:.0%} of nearest "
            f"neighbours and {variance:.0%} of the variance."
        )

    return above(0.8, kept, text=text, lines=lines)


_BOTH = tuple(controls.NAMES)
_WEAK = "How often some phase is weaker than is usual for the model."
_CLOSEST = "How often the sentence closest to the question is a supporting fact"

PHASE_CHECKS = (
    Check(
        "Phase 1: early layers group words by their meaning",
        "The correlation of the tokens' similarities with those of static word vectors must be "
        "above 0.5, at a sixth of the depth. Word order should not matter to it.",
        _topics,
    ),
    Check(
        "Phase 2: the words about one thing draw together",
        "How much more alike the words of one entity are than others equally far apart. It must be "
        "higher than with the words shuffled.",
        partial(_beats_controls, 2, ("shuffled",)),
    ),
    Check(
        "Phase 3: the question draws near its supporting fact",
        "How much closer the asking word is to the words around the answer than to the rest. It "
        "must be higher than with the words shuffled, and than with another passage's question.",
        partial(_beats_controls, 3, _BOTH),
    ),
    Check(
        "Phase 4: the answer leaves the crowd",
        "How far the answer lies outside the other tokens, in standard deviations. It must be "
        "farther than with the words shuffled, and than with another passage's question.",
        partial(_beats_controls, 4, _BOTH),
    ),
)


def phases_with(outcome: Outcome, result: Statistics) -> tuple[PhaseNumber, ...]:
    """The phases whose check has this outcome."""
    rows = zip(NUMBERS, PHASE_CHECKS, strict=True)
    return tuple(number for number, check in rows if check.judge(result).outcome == outcome)


ORDER = Check(
    "The phases come in order on most questions",
    "The signals of phases 2, 3 and 4 must each make a quarter of their rise no earlier than the "
    "one before, on more than half of the questions.",
    _order,
)
BLURRED: dict[str, Check[Statistics]] = {
    "wrong": Check(
        "Phases are blurred when the answer is wrong",
        f"{_WEAK} It must be more often on wrong answers than on right ones.",
        lambda result: _blurred("wrong", result["contrasts"]["weak_if_wrong"]),
    ),
    "unsure": Check(
        "Phases are blurred when the model is unsure",
        f"{_WEAK} It must be more often where the answer's probability is under {UNSURE:.0%}.",
        lambda result: _blurred("unsure", result["contrasts"]["weak_if_unsure"]),
    ),
}
CLAIMS = (
    *PHASE_CHECKS,
    ORDER,
    *BLURRED.values(),
    Check(
        "Late layers find the fact, beyond shared words",
        f"{_CLOSEST}. It must be more often at five sixths of the depth than at layer 0, where "
        "only shared words count.",
        _closest_fact,
    ),
    Check(
        "A wrong answer goes with a match to the wrong sentence",
        f"{_CLOSEST}, at five sixths of the depth. It must be more often on right answers.",
        _wrong_fact,
    ),
    Check(
        "Middle layers already tell right answers from wrong",
        "The AUROC of the leading candidate's probability, just past half the depth. It must be "
        "above luck, which is 0.5, and above layer 0's.",
        _certainty,
    ),
    Check(
        "The flat picture shows the clusters of the full space",
        "Over all layers, more than 80% of tokens must be drawn nearest their own cluster.",
        _picture,
    ),
)
