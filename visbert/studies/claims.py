"""The paper's claims in our words, and our diagnoses' signs, each as a check on a study."""

from functools import partial
from typing import Any

from visbert.core.phases import Signals
from visbert.pipeline.diagnosis import SIGNS, late_layer
from visbert.studies import controls
from visbert.studies.checks import Check, Line, Verdict, above, at_layer, line, points, ranged
from visbert.studies.estimates import FEWEST, Estimate
from visbert.studies.statistics import UNSURE

Result = dict[str, Any]

_CONTROL_STYLES = {"shuffled": "context", "other_question": "question"}


def _layer(result: Result, twelfths: int) -> int:
    """A fixed share of the depth, so that no layer is picked for its result."""
    return (len(result["curves"]["topics"]["all"]["mean"]) - 1) * twelfths // 12


def signal_lines(result: Result, signal: str) -> tuple[Line, ...]:
    """One signal on the real questions, and on each control."""
    return (
        line("Real questions", "answer", result["curves"][signal]["all"]),
        *(
            line(controls.NAMES[name].capitalize(), _CONTROL_STYLES[name], found[signal]["curve"])
            for name, found in result["controls"].items()
        ),
    )


def _right_and_wrong(result: Result, name: str) -> tuple[Line, ...]:
    groups = (("right", "Right answers", "fact"), ("wrong", "Wrong answers", "added"))
    return tuple(
        line(label, style, estimate)
        for group, label, style in groups
        if (estimate := result["curves"].get(name, {}).get(group)) and estimate["count"] >= FEWEST
    )


def _topics(result: Result) -> Verdict:
    layer = _layer(result, 2)
    early = at_layer(result["curves"]["topics"]["all"], layer)

    def text() -> str:
        return f"The correlation is {ranged(early, '.2f')} at layer {layer}."

    return above(0.5, early, text=text, lines=signal_lines(result, "topics"))


def _beats_controls(phase: int, names: tuple[str, ...], result: Result) -> Verdict:
    signal = Signals._fields[phase - 1]
    gaps = {name: result["controls"].get(name, {}).get(signal, {}).get("gap") for name in names}

    def text() -> str:
        parts = (f"{ranged(gap, '.2g')} above {controls.NAMES[n]}" for n, gap in gaps.items())
        return f"In this phase's layers, the signal lies {', and '.join(parts)}."

    return above(0, *gaps.values(), text=text, lines=signal_lines(result, signal))


def _order(result: Result) -> Verdict:
    share = result["totals"]["phases_in_order"]["all"]
    return above(0.5, share, text=lambda: f"They rise in order on {ranged(share)} of questions.")


def _closest_fact(result: Result) -> Verdict:
    gain = result["contrasts"].get("fact_gain")

    def text() -> str:
        curve = result["curves"]["fact_is_closest"]["all"]["mean"]
        late = late_layer(len(curve) - 1)
        return (
            f"On {curve[late]:.0%} at layer {late} and {curve[0]:.0%} at layer 0: {points(gain)}."
        )

    return above(0, gain, text=text, lines=_right_and_wrong(result, "fact_is_closest"))


def _blurred(answers: str, result: Result) -> Verdict:
    gap = result["contrasts"][f"weak_if_{answers}"]
    return above(0, gap, text=lambda: f"On {answers} answers, against the others: {points(gap)}.")


def _wrong_fact(result: Result) -> Verdict:
    gap = result["contrasts"].get("fact_if_right")
    lines = _right_and_wrong(result, "fact_is_closest")
    return above(
        0, gap, text=lambda: f"On right answers, against wrong: {points(gap)}.", lines=lines
    )


def auroc(result: Result, name: str) -> Estimate | None:
    """Its cases are the right or the wrong answers, whichever are fewer."""
    found: Estimate | None = result["auroc"].get(name)
    return found and found | {"count": min(result["right"], result["wrong"])}


def _certainty(result: Result) -> Verdict:
    curve, layer = auroc(result, "leader"), _layer(result, 7)
    if not curve:
        return above(0, None, text=str)
    middle, first = at_layer(curve, layer), curve["mean"][0]

    def text() -> str:
        return f"AUROC is {ranged(middle, '.2f')} at layer {layer}, and {first:.2f} at layer 0."

    # Long contexts are harder and spread the probability, which layer 0 shows as well.
    return above(max(first, 0.5), middle, text=text, lines=(line("AUROC", "answer", curve),))


def _picture(result: Result) -> Verdict:
    kept = result["contrasts"]["clusters_kept"]
    names = {"clusters": "fact2", "neighbours": "question", "variance": "context"}
    curves = {name: result["curves"][f"{name}_kept"]["all"] for name in names}
    _, neighbours, variance = (sum(c["mean"]) / len(c["mean"]) for c in curves.values())

    def text() -> str:
        return (
            f"It keeps {ranged(kept)} of cluster memberships, {neighbours:.0%} of nearest "
            f"neighbours and {variance:.0%} of the variance."
        )

    lines = tuple(line(name.capitalize(), style, curves[name]) for name, style in names.items())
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
ORDER = Check(
    "The phases come in order on most questions",
    "The signals of phases 2, 3 and 4 must each make a quarter of their rise no earlier than the "
    "one before, on more than half of the questions.",
    _order,
)
BLURRED = {
    "wrong": Check(
        "Phases are blurred when the answer is wrong",
        f"{_WEAK} It must be more often on wrong answers than on right ones.",
        partial(_blurred, "wrong"),
    ),
    "unsure": Check(
        "Phases are blurred when the model is unsure",
        f"{_WEAK} It must be more often where the answer's probability is under {UNSURE:.0%}.",
        partial(_blurred, "unsure"),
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


def judge_sign(found: dict[str, Any]) -> Verdict:
    def text() -> str:
        described, others = found["described"], found["others"]
        return (
            f"On {ranged(described)} of {described['count']}, and {ranged(others)} of the others."
        )

    return above(0, found["margin"], text=text)


def _sign(kind: str, result: Result) -> Verdict:
    return judge_sign(result["signs"][kind])


SIGN_CHECKS = {
    kind: Check(
        f"“{sign.name}”",
        f"It must show more than twice as often on {sign.described} as on the other answers.",
        partial(_sign, kind),
    )
    for kind, sign in SIGNS.items()
}
