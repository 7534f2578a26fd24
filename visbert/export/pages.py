"""The viewer's HTML pages. `make viewer` builds their scripts into static/, from viewer/."""

import base64
import gzip
import html
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from visbert.core import formats
from visbert.core.analysis import Document
from visbert.core.errors import InputError

STATIC = Path(__file__).parent / "static"
ASSETS = "site"
"""The folder, beside the page, that holds the scripts and the samples."""
ENGINE = "engine"
"""The folder in that one, for the models that a static site runs in the browser."""
DATA_TAG = '<script type="application/json" id="visbert-analysis">'


def built(name: str) -> str:
    """The text of a file in static/."""
    return (STATIC / name).read_text(encoding="utf-8")


def _inline(data: object) -> str:
    """JSON that cannot end the script element it stands in."""
    return formats.dumps(data).replace("<", "\\u003c")


def _page(body: str, start: str) -> str:
    """`start` runs with the viewer's `element` in scope."""
    before, after = built("page.html").split("<!-- body -->")
    element = 'var element = document.getElementById("visbert");'
    return f"{before}{body}<script>{built('start.js')}{element}{start}</script>{after}"


def gallery_page() -> str:
    """The gallery without Gradio: the static site, and the app's answer to `embed=1`."""
    opened = "function () { VisBERT.openSite(element); }"
    return _page("", f'VisBERTStart.open(element, "{ASSETS}", location.search, {opened});')


@cache
def standalone_shell() -> str:
    """An offline page with an empty place for an analysis. Packing halves plotly.js."""
    packed = base64.b64encode(gzip.compress(built("plotly.js").encode(), 6, mtime=0)).decode()
    return _page(
        f"{DATA_TAG}</script>\n"
        f'<script type="application/gzip" id="visbert-plotly">{packed}</script>\n'
        f"<script>{built('viewer.js')}</script>\n",
        "if (VisBERTStart.check(element)) VisBERT.openFile(element);",
    )


def standalone(document: Document) -> str:
    """An offline page that holds the viewer and this document."""
    return standalone_shell().replace(DATA_TAG, DATA_TAG + _inline(document.to_dict()), 1)


def data_of(page: str) -> str:
    """The JSON inside a standalone page."""
    if DATA_TAG not in page:
        raise InputError("the page holds no analysis")
    return page.partition(DATA_TAG)[2].partition("</script>")[0]


def notebook_frame(document: Document) -> str:
    """A frame of its own keeps each analysis apart from the notebook and from the others."""
    return (
        '<iframe title="VisBERT" sandbox="allow-scripts allow-downloads" '
        'style="width:100%;height:760px;border:0" '
        f'srcdoc="{html.escape(standalone(document))}"></iframe>'
    )


def notebook_table(caption: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of plain text as HTML, for a notebook."""

    def line(tag: str, cells: Sequence[str]) -> str:
        inner = "".join(f'<{tag} style="text-align:left">{html.escape(c)}</{tag}>' for c in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", cells) for cells in rows)
    # Jupyter typesets what stands between dollar signs, unless a class tells it not to.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p>'
        '<table style="table-layout:auto;margin-left:0">'
        f"<thead>{line('th', heading)}</thead><tbody>{body}</tbody></table></div>"
    )
