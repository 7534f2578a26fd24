"""The tables of docs/figures.md that come from the studies. They repeat the Findings tab."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from research import findings, origins, results
from research.findings import Json
from research.result_types import BuiltInStudy
from visbert.core.errors import InputError
from visbert.studies import claims
from visbert.studies.checks import ranged
from visbert.studies.estimates import FEWEST

PAGE = Path(__file__).parent.parent / "docs" / "figures.md"
_BLOCK = re.compile(
    r"(?P<opening><!-- \w+ figures: (?P<name>\w+) -->\n).*?(?P<closing><!-- end -->)", re.DOTALL
)


def refreshed(page: str, cache: Path) -> str:
    """The page with each marked table written anew."""
    shown = findings.build(cache)
    tables = {
        "studies": _studies(list(results.studies(cache).values())),
        "phases": _table(shown["layers"][0], shown["layers"][1:]),
        "modules": "\n\n".join(shown["modules"]) + "\n",
    }
    for chapter in shown["chapters"]:
        tables[chapter["id"]] = _checks(chapter["rows"])

    def filled(block: re.Match[str]) -> str:
        if block["name"] not in tables:
            raise InputError(f"The Findings have no table {block['name']!r}. Remove its block.")
        return f"{block['opening']}\n{tables[block['name']]}\n{block['closing']}"

    return _BLOCK.sub(filled, page)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = "|---" * len(heading) + "|"
    return "\n".join([_line(heading), rule, *map(_line, rows), ""])


def _line(cells: Sequence[str]) -> str:
    return re.sub(" +", " ", f"| {' | '.join(cells)} |")


def _checks(rows: list[Json]) -> str:
    titles = [cell["title"] for cell in rows[0]["cells"]]
    lines = []
    for row in rows:
        line = [f"**{row['claim']}.** {row['rule']}"]
        for cell in row["cells"]:
            other_title = "" if cell["title"] in titles else f" ({cell['title']})"
            line.append(f"**{cell['word']}.** {cell['text']}{other_title}")
        lines.append(line + [""] * (len(titles) - len(row["cells"])))
    return _table(["", *titles], lines)


def _studies(studies: list[BuiltInStudy]) -> str:
    columns = list(map(_overview, studies))
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return _table(["", *map(origins.title, studies)], rows)


def _overview(study: BuiltInStudy) -> dict[str, str]:
    area = claims.auroc(study, "softmax")
    enough = area and area["count"] >= FEWEST
    return {
        "Questions (exact matches)": f"{study['count']} ({study['right']})",
        "Intervals resample": study["resampled"],
        "AUROC of the probability": ranged(area, ".2f") if enough else "Too few cases",
        "Calibration error of the probability": f"{study['calibration_error']['softmax']:.3f}",
    }
