"""What this project claims beyond the paper, each as a check on what an offline job measured."""

from functools import partial
from statistics import mean
from typing import Literal

import numpy as np

from visbert.lab.patched import GROUPS
from visbert.pipeline.diagnosis import SIGNS
from visbert.pipeline.wording import listed
from visbert.studies import estimates
from visbert.studies.checks import Check, Verdict, above, clears, line, points, ranged
from visbert.studies.estimates import Estimate
from visbert.studies.result_types import Attack, BuiltInStudy, Modules, Patching, Sign


def _links(result: BuiltInStudy) -> Verdict:
    found = result["entities"]

    def text() -> str:
        return f"{ranged(found['confirmed'])} of them, against {ranged(found['by_luck'])}."

    return above(0, found["margin"], text=text)


def _entities(result: BuiltInStudy) -> Verdict:
    found = result["entities"]

    def text() -> str:
        return f"AUROC is {ranged(found['during'], '.2f')}, after {ranged(found['before'], '.2f')}."

    return above(0, found["gain"], text=text)


def _first_word(result: BuiltInStudy) -> Verdict:
    if not (found := result["explanations"]):
        return Verdict("unmeasured")
    share = found["first_is_strong"]
    text = f"On {ranged(share)} of {share['count']} questions of at most {found['tokens']} tokens."
    return above(0.75, share, text=lambda: text)


def _against(baseline: Literal["random", "nearest"], result: BuiltInStudy) -> Verdict:
    if not (found := result["explanations"]):
        return Verdict("unmeasured")
    margin = found["random_margin"] if baseline == "random" else found["nearest_margin"]
    ours, others = found["ours"], found[baseline]
    return above(0, margin, text=lambda: f"They leave {ranged(ours)}, against {ranged(others)}.")


_LEFT = "The share of the answer's probability that is left with those words muted, five at most."
LINKS = Check(
    "The words that our rule links do refer to one entity",
    "People's labels in GUM (Zeldes 2017) must confirm the pairs that phase 2's signal uses more "
    "than twice as often as other words equally far apart.",
    _links,
)
EXPLANATIONS = (
    Check(
        "The first word of “Why this answer?” is a strong one",
        "Every word is muted in turn. On more than three questions in four, the first word of the "
        "explanation must cost the answer at least half as much as the strongest does.",
        _first_word,
    ),
    Check(
        "Its words matter more than random ones",
        f"{_LEFT} It must be under a fifth of what five random words leave.",
        partial(_against, "random"),
    ),
    Check(
        "Its words matter more than those beside the answer",
        f"{_LEFT} It must be under half of what the five nearest words leave.",
        partial(_against, "nearest"),
    ),
    Check(
        "In phase 2, other mentions of one entity draw together too",
        "The AUROC of their similarity against unlinked words equally far apart, for GUM's pairs "
        "that the signal does not use. It must be higher than in the layers before.",
        _entities,
    ),
)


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


def judge_sign(found: Sign) -> Verdict:
    def text() -> str:
        described, others = found["described"], found["others"]
        count = described and described["count"]
        return f"On {ranged(described)} of {count}, and {ranged(others)} of the others."

    return above(0, found["margin"], text=text)


def _sign(kind: str, result: BuiltInStudy) -> Verdict:
    return judge_sign(result["signs"][kind])


SIGN_CHECKS = {
    kind: Check(
        f"“{sign.name}”",
        f"It must show more than twice as often on {sign.described} as on the other answers.",
        partial(_sign, kind),
    )
    for kind, sign in SIGNS.items()
}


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


def _confidence(attack: Attack) -> Verdict:
    def fall(measures: dict[str, Estimate]) -> str:
        before, after = measures["chance_before"]["mean"][0], measures["chance"]["mean"][0]
        return f"from {before:.0%} to {after:.0%}"

    def text() -> str:
        return (
            f"AUROC is {ranged(area, '.2f')}. The mean confidence goes {fall(attack['fooled'])} "
            f"with a flip, and {fall(attack['held'])} without. It is still above a half on "
            f"{ranged(attack['fooled']['likely'])} of the flips."
        )

    area = attack["auroc"] and attack["auroc"] | {"count": attack["named_margin"]["count"]}
    return above(0.8, area, text=text)


_TWICE = "It must be more than twice as often on flips as on sentences that the model withstood."
ABOUT_ATTACKS = (
    "One sentence was added to {count} questions that the SQuAD model gets right. Our distractors "
    "and AddSent's are about something else; our denials say that a false answer is false. "
    "{source}."
)
ATTACKS: tuple[Check[Attack], ...] = (
    Check(
        "When the answer flips, the question has moved to the added sentence",
        "How often the added sentence has become the closest to the question, in place of the true "
        f"fact, at five sixths of the depth. {_TWICE} The chart has how often it is the closest.",
        _moved_to_added,
    ),
    Check(
        "Without the true answer, the layers show a doubt",
        f"How often there is a close rival, or a late change of mind. {_TWICE}",
        lambda attack: _on_flips("doubted", attack["doubted_margin"], attack),
    ),
    Check(
        "The confidence gives a flip away",
        "How often a withstood attack leaves a higher calibrated confidence than a flip does. "
        "This AUROC must be above 0.8.",
        _confidence,
    ),
)


def modules(result: Modules) -> list[str]:
    """Say whether a phase can be trained on its own, and how that was tested."""
    ways = result["ways"]
    own, other = (f"{ways[w]['layers'][0]}–{ways[w]['layers'][-1]}" for w in ("phase_3", "other"))
    share = {name: f"{mean(way['scores']):.0%}" for name, way in ways.items()}
    first, second = (
        estimates.over_seeds(np.subtract(ways["phase_3"]["scores"], ways[name]["scores"]).tolist())
        for name in ("other", "none")
    )
    answer = "In our test, yes." if clears(0, first, second) else "Our test does not show it."
    return [
        f"{answer} We first taught phase 3's layers ({own}) alone to find the supporting facts, "
        f"and then all layers to answer. That gave {share['phase_3']} right. Teaching layers "
        f"{other} first gave {share['other']}, and no first stage {share['none']}.",
        f"The two differences are {points(first)} and {points(second)}, with 95% intervals over "
        f"three seeds. Each run trained the SQuAD model for {result['steps']} steps, "
        f"{result['first_stage']} of them in the first stage. It was tested on {result['count']} "
        f"questions of bAbI's tasks {listed(map(str, result['tasks']))}, with stories of up to "
        f"{result['most_tokens']} tokens. Longer training may differ.",
    ]
