"""The checks of what the page says about an answer. The offline jobs measure them."""

from functools import partial

from visbert.lab.patched import GROUPS
from visbert.studies.checks import Check, Verdict, above, line, ranged
from visbert.studies.claims import Result


def _links(result: Result) -> Verdict:
    found = result["entities"]

    def text() -> str:
        return f"{ranged(found['confirmed'])} of them, against {ranged(found['by_luck'])}."

    return above(0, found["margin"], text=text)


def _entities(result: Result) -> Verdict:
    found = result["entities"]

    def text() -> str:
        return f"{ranged(found['during'], '.2f')}, against {ranged(found['before'], '.2f')} before."

    return above(0, found["gain"], text=text)


def _first_word(result: Result) -> Verdict:
    if not (found := result["explanations"]):
        return Verdict("unmeasured")
    share = found["first_is_strong"]
    text = f"On {ranged(share)} of {share['count']} questions of at most {found['tokens']} tokens."
    return above(0.75, share, text=lambda: text)


def _five_words(control: str, result: Result) -> Verdict:
    if not (found := result["explanations"]):
        return Verdict("unmeasured")
    text = f"They leave {ranged(found['ours'])}, against {ranged(found[control])}."
    return above(0, found[f"{control}_margin"], text=lambda: text)


_LEFT = "The share of the answer's probability that is left with those words muted, five at most."
LINKS = Check(
    "The words that we take for one entity are one",
    "People's labels in GUM (Zeldes 2017) must confirm the pairs that phase 2's signal uses more "
    "than twice as often as other words equally far apart.",
    _links,
)
CHECKS = (
    Check(
        "The first word of “Why this answer?” is a strong one",
        "Every word is muted in turn. On more than three questions in four, the first word of the "
        "explanation must cost the answer at least half as much as the strongest does.",
        _first_word,
    ),
    Check(
        "Its words matter more than random ones",
        f"{_LEFT} It must be under a fifth of what five random words leave.",
        partial(_five_words, "random"),
    ),
    Check(
        "Its words matter more than those beside the answer",
        f"{_LEFT} It must be under half of what the five nearest words leave.",
        partial(_five_words, "nearest"),
    ),
    Check(
        "In phase 2, other mentions of one entity draw together too",
        "The AUROC of their similarity against unlinked words equally far apart, for GUM's pairs "
        "that the signal does not use. It must be higher than in the layers before.",
        _entities,
    ),
)


def _recovered(key: str, bar: float, result: Result) -> Verdict:
    share, styles = result[key], {"question": "question", "passage": "fact", "answer": "answer"}
    lines = tuple(line(GROUPS[name], styles[name], c) for name, c in result["curves"].items())
    text = f"It undoes {ranged(share)} of the harm, on {share['count']} flips."
    return above(bar, share, text=lambda: text, lines=lines)


_RESTORED = (
    "The mean share of the true answer's lost log probability that returns, over that phase's "
    "layers."
)
PATCHING = (
    Check(
        "In phase 3's layers, restoring the question undoes some of an attack",
        f"{_RESTORED} It must be above 0.",
        partial(_recovered, "question_in_3", 0),
    ),
    Check(
        "In phase 4's layers, restoring the answer's own words undoes most of it",
        f"{_RESTORED} It must be above a half.",
        partial(_recovered, "answer_in_4", 0.5),
    ),
)
