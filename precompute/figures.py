"""The tables of docs/figures.md that come from the studies. They repeat the Findings tab."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from visbert.studies import claims, findings
from visbert.studies.checks import ranged
from visbert.studies.estimates import FEWEST
from visbert.studies.result_types import BuiltInStudy

PAGE = Path(__file__).parent.parent / "docs" / "figures.md"
_BLOCK = re.compile(r"(<!-- precompute figures: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str, cache: Path) -> str:
    """The page with each marked table written anew."""
    studies, shown = findings.studies(cache), findings.findings(cache)
    assert shown, f"{cache} has no studies"
    columns = zip(*map(_overview, studies.values()), strict=True)
    tables = {
        "studies": _table(
            ["", *(f"`{name}`" for name in studies)],
            ([cells[0][0], *(text for _, text in cells)] for cells in columns),
        ),
        "phases": _table(shown["layers"][0], shown["layers"][1:]),
        "modules": "\n\n".join(shown["modules"]) + "\n",
        **{chapter["id"]: _checks(chapter["rows"]) for chapter in shown["chapters"]},
    }
    return _BLOCK.sub(lambda block: f"{block[1]}\n{tables[block[2]]}\n{block[3]}", page)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [re.sub(" +", " ", f"| {' | '.join(row)} |") for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:], ""])


def _checks(rows: list[dict[str, Any]]) -> str:
    titles = [cell["title"] for cell in rows[0]["cells"]]

    def cells(row: dict[str, Any]) -> list[str]:
        found = [
            f"**{cell['word']}.** {cell['text']}"
            + ("" if cell["title"] in titles else f" ({cell['title']})")
            for cell in row["cells"]
        ]
        return [f"**{row['claim']}.** {row['rule']}", *found, *[""] * (len(titles) - len(found))]

    return _table(["", *titles], map(cells, rows))


def _overview(result: BuiltInStudy) -> Iterable[tuple[str, str]]:
    yield "Questions (exact matches)", "{count} ({right})".format(**result)
    yield "Intervals resample", result["resampled"]
    for key, name in (("softmax", "probability"), ("chance", "calibrated confidence")):
        area = claims.auroc(result, key)
        enough = area and area["count"] >= FEWEST
        yield f"AUROC of the {name}", ranged(area, ".2f") if area and enough else "Too few cases"
        yield f"Calibration error of the {name}", f"{result['calibration_error'][key]:.3f}"
