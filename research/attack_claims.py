"""What this project claims about attacks, each as a check on what research/attacks.py measured."""

from typing import TypedDict

from visbert.lab.patching_rows import GROUPS
from visbert.studies.checks import Check, Verdict, above, line, ranged
from visbert.studies.estimates import Estimate
from visbert.studies.result_types import Origin


class Patching(Origin):
    curves: dict[str, Estimate]
    question_in_3: Estimate
    answer_in_4: Estimate


class Attack(TypedDict):
    """Each measure of research/attack_warnings.py, on attacks that flipped and that did not."""

    fooled: dict[str, Estimate]
    held: dict[str, Estimate]
    named_margin: Estimate


class Attacks(Origin):
    source: str
    attacks: dict[str, Attack]


def _recovered(bar: float, share: Estimate, result: Patching) -> Verdict:
    styles = {"question": "question", "passage": "fact", "answer": "answer"}
    lines = tuple(line(GROUPS[name], styles[name], c) for name, c in result["curves"].items())
    text = f"It undoes {ranged(share)} of the harm, on {share['count']} flips."
    return above(bar, share, text=lambda: text, lines=lines)


_RESTORED = (
    "The mean share of the true answer's lost log probability that returns, over that phase's "
    "layers."
)
PATCHING: tuple[Check[Patching], ...] = (
    Check(
        "In phase 3's layers, restoring the question undoes some of an attack",
        f"{_RESTORED} It must be above 0.",
        lambda result: _recovered(0, result["question_in_3"], result),
    ),
    Check(
        "In phase 4's layers, restoring the answer's own words undoes most of it",
        f"{_RESTORED} It must be above a half.",
        lambda result: _recovered(0.5, result["answer_in_4"], result),
    ),
)


def _on_flips(measure: str, margin: Estimate, attack: Attack) -> Verdict:
    def text() -> str:
        fooled, held = attack["fooled"][measure], attack["held"][measure]
        return (
            f"On {ranged(fooled)} of {fooled['count']} flips, and {ranged(held)} of "
            f"{held['count']} sentences that it withstood."
        )

    return above(0, margin, text=text)


def _moved_to_added(attack: Attack) -> Verdict:
    if (verdict := _on_flips("named", attack["named_margin"], attack)).outcome == "too_few":
        return verdict
    fooled = line("Flipped", "added", attack["fooled"]["closest"])
    return verdict._replace(lines=(fooled, line("Withstood", "fact", attack["held"]["closest"])))


_TWICE = "It must be more than twice as often on flips as on sentences that the model withstood."
ABOUT_ATTACKS = (
    "One sentence was added to questions that the {title} gets right. Ours are about something "
    "else, or say that a false answer is false. AddSent's are about something else. {source}."
)
ATTACKS: tuple[Check[Attack], ...] = (
    Check(
        "When the answer flips, the question has moved to the added sentence",
        "How often the added sentence has become the closest to the question, in place of the true "
        f"fact, at five sixths of the depth. {_TWICE} The chart has how often it is the closest.",
        _moved_to_added,
    ),
)
