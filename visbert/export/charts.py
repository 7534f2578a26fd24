"""Charts over the layers, as a Plotly figure for a notebook or as a file for a paper."""

import io
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from visbert.core.errors import InputError
from visbert.core.palette import STYLES
from visbert.core.phases import Run
from visbert.export import saving

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Drawing
    from plotly.graph_objects import Figure

IMAGES = ("svg", "png", "pdf")
_INCHES = 180 / 25.4
"""Two columns of a paper."""
_DASHES = {"solid": "-", "dash": "--", "dot": ":"}
"""Plotly's and Matplotlib's names. Lines differ in them too, for a print in grey."""
_SHADE = "#ece7f6"


class Panel(NamedTuple):
    title: str
    about: str
    shaded: Run | None
    lines: Sequence[dict[str, Any]]
    """Each has a `label`, a `style`, and a `mean`, `low` and `high` for every layer."""


class Curves(NamedTuple):
    title: str
    caption: str
    panels: list[Panel]

    def plotly(self) -> "Figure":
        from plotly.subplots import make_subplots

        titles = [panel.title for panel in self.panels]
        figure = make_subplots(cols=len(titles), subplot_titles=titles)
        for n, (_, _, shaded, lines) in enumerate(self.panels, 1):
            for line, dash in zip(lines, _DASHES, strict=False):
                colour, layers = STYLES[line["style"]].light, [*range(len(line["mean"]))]
                shared = {"row": 1, "col": n, "legendgroup": line["label"], "name": line["label"]}
                band = {"x": layers + layers[::-1], "y": line["high"] + line["low"][::-1]}
                look = {"fill": "toself", "fillcolor": colour, "opacity": 0.2, "mode": "none"}
                figure.add_scatter(**band, **look, **shared, showlegend=False, hoverinfo="skip")
                pen = {"color": colour, "dash": dash}
                figure.add_scatter(
                    y=line["mean"], mode="lines", line=pen, showlegend=n == 1, **shared
                )
            if shaded:
                ends = shaded.start - 0.5, shaded.end + 0.5
                figure.add_vrect(*ends, fillcolor=_SHADE, opacity=1, layer="below", row=1, col=n)
        return figure.update_xaxes(title="Layer")

    def draw(self, drawing: "Drawing") -> None:
        drawing.set_size_inches(_INCHES, 2.7)
        every = drawing.subplots(1, len(self.panels), squeeze=False)[0]
        for axes, (title, about, shaded, lines) in zip(every, self.panels, strict=True):
            for line, dash in zip(lines, _DASHES.values(), strict=False):
                colour, layers = STYLES[line["style"]].light, range(len(line["mean"]))
                axes.fill_between(layers, line["low"], line["high"], fc=colour, alpha=0.2)
                axes.plot(line["mean"], dash, color=colour, linewidth=1.2, label=line["label"])
            if shaded:
                axes.axvspan(shaded.start - 0.5, shaded.end + 0.5, color=_SHADE, zorder=0)
            axes.set_title(title, loc="left", weight="bold")
            axes.set_xlabel("\n".join(["Layer", "", *textwrap.wrap(about, 116 // len(every))]))
            axes.xaxis.get_major_locator().set_params(integer=True, nbins=4)
            axes.spines[["top", "right"]].set_visible(False)
        keys = every[0].get_legend_handles_labels()
        drawing.legend(*keys, loc="outside lower center", ncols=len(_DASHES), frameon=False)


class HeatMap(NamedTuple):
    title: str
    caption: str
    unit: str
    rows: Sequence[tuple[str, Sequence[float]]]
    """Each has a label, and a share from -1 to 1 for every layer."""

    def plotly(self) -> "Figure":
        from plotly.graph_objects import Figure

        labels, values = zip(*self.rows, strict=True)
        scale = {"colorscale": "PuOr", "zmin": -1, "zmax": 1, "colorbar_title": self.unit}
        figure = Figure().add_heatmap(z=values, colorbar_title_side="right", **scale)
        # One word can stand twice, so the rows go by number.
        ticks = {"tickvals": [*range(len(labels))], "ticktext": [*map(_plain, labels)]}
        return figure.update_xaxes(title="Layer").update_yaxes(autorange="reversed", **ticks)

    def draw(self, drawing: "Drawing") -> None:
        labels, values = zip(*self.rows, strict=True)
        drawing.set_size_inches(_INCHES, 1.2 + 0.17 * len(labels))
        axes = drawing.subplots()
        cells = axes.imshow(values, cmap="PuOr", vmin=-1, vmax=1, aspect="auto")
        axes.set_yticks(range(len(labels)), [label[:30] for label in labels])
        axes.set(xticks=range(len(values[0])), xlabel="Layer")
        drawing.colorbar(cells, label=self.unit)


Chart = Curves | HeatMap


def _plain(text: str) -> str:
    from visbert.export.figure import plain  # Plotly is slow to import

    return plain(text)


def figure(chart: Chart) -> "Figure":
    caption = "<br>".join(map(_plain, textwrap.wrap(chart.caption, 110)))
    title = {"text": _plain(chart.title), "subtitle": {"text": caption}}
    return chart.plotly().update_layout(title=title, template="simple_white", margin_t=120)


def check(path: Path, *others: str) -> str:
    """The kind of file that a name asks for: an image, or one of the `others`."""
    kind = path.suffix.lower()[1:]
    if kind not in (*IMAGES, *others):
        endings = ", ".join(f".{ending}" for ending in (*IMAGES, *others))
        raise InputError(f"Cannot save as {path.name!r}. End the name in one of {endings}.")
    return kind


def save(chart: Chart, path: Path, **texts: str) -> None:
    """Write the chart as an image, or the one of `texts` that the name's ending asks for."""
    kind = check(path, *texts)
    saving.write(path, texts[kind].encode() if kind in texts else _image(chart, kind))


def _image(chart: Chart, kind: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    from visbert.export.images import SETTINGS

    with matplotlib.rc_context(SETTINGS | {"font.size": 7}):
        drawing = Figure(layout="constrained", facecolor="white")
        lines = [*textwrap.wrap(chart.title, 110, max_lines=2), *textwrap.wrap(chart.caption, 110)]
        drawing.suptitle("\n".join(lines), x=0.01, ha="left", size=8)
        chart.draw(drawing)
        file = io.BytesIO()
        drawing.savefig(file, format=kind, dpi=300)
    return file.getvalue()
