"""The checks of what the page says about an answer. The offline jobs measure them."""

from visbert.studies.checks import Check, Verdict, above, ranged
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


LINKS = Check(
    "The words that we take for one entity are one",
    "People's labels in GUM (Zeldes 2017) must confirm the pairs that phase 2's signal uses more "
    "than twice as often as other words equally far apart.",
    _links,
)
CHECKS = (
    Check(
        "In phase 2, other mentions of one entity draw together too",
        "The AUROC of their similarity against unlinked words equally far apart, for GUM's pairs "
        "that the signal does not use. It must be higher than in the layers before.",
        _entities,
    ),
)
