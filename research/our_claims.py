"""What this project claims beyond the paper, each as a check on what an experiment measured."""

from functools import partial
from statistics import mean
from typing import Literal

import numpy as np

from research.result_types import BuiltInStudy, Modules, Way
from visbert.pipeline.wording import listed
from visbert.studies import estimates
from visbert.studies.checks import Check, Verdict, above, clears, points, ranged
from visbert.studies.estimates import Estimate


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
    text = f"They leave {ranged(found['ours'])}, against {ranged(found[baseline])}."
    return above(0, margin, text=lambda: text)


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
)
ENTITIES = Check(
    "In phase 2, other mentions of one entity draw together too",
    "The AUROC of their similarity against unlinked words equally far apart, for GUM's pairs "
    "that the signal does not use. It must be higher than in the layers before.",
    _entities,
)


def modules(result: Modules) -> list[str]:
    """Say whether a phase can be trained on its own, and how that was tested."""
    third = result["ways"]["phase_3"]
    other = result["ways"]["other"]
    unstaged = result["ways"]["none"]
    over_other = _lead(third, other)
    over_unstaged = _lead(third, unstaged)
    is_shown = clears(0, over_other, over_unstaged)
    answer = "In our test, yes." if is_shown else "Our test does not show it."
    return [
        f"{answer} We first taught phase 3's layers ({_layers(third)}) alone to find the "
        f"supporting facts, and then all layers to answer. That gave {_share(third)} right. "
        f"Teaching layers {_layers(other)} first gave {_share(other)}, and no first stage "
        f"{_share(unstaged)}.",
        f"The two differences are {points(over_other)} and {points(over_unstaged)}, with 95% "
        "intervals over three seeds. Each run trained the SQuAD checkpoint for "
        f"{result['steps']} steps, {result['first_stage']} of them in the first stage. It was "
        f"tested on {result['count']} questions of bAbI's tasks "
        f"{listed(map(str, result['tasks']))}, with stories of up to {result['most_tokens']} "
        "tokens. Longer training may differ.",
    ]


def _lead(way: Way, other: Way) -> Estimate:
    return estimates.over_seeds(np.subtract(way["scores"], other["scores"]).tolist())


def _layers(way: Way) -> str:
    return f"{way['layers'][0]}–{way['layers'][-1]}"


def _share(way: Way) -> str:
    return f"{mean(way['scores']):.0%}"
