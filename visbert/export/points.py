"""A row for each token in each layer. The CSV is that of viewer/export/csv.ts, byte for byte."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from visbert.core.analysis import Analysis, Layer
from visbert.core.comparison import Comparison
from visbert.core.csv_cells import csv_text
from visbert.core.text import Span
from visbert.export.sides import Drawn, side_of, sides

if TYPE_CHECKING:
    from pandas import DataFrame

Point = dict[str, Any]
"""One token in one layer, by column."""

# These may be empty throughout, so their values cannot tell their type.
_TYPES = {
    **dict.fromkeys(["phase", "sentence_rank", "twin"], "Int64"),
    **dict.fromkeys(["leader_probability", "variance_kept", "neighbours_kept"], "float64"),
    "own_variance_kept": "float64",
}


def to_pandas(document: Analysis | Comparison) -> "DataFrame":
    import pandas

    frame = pandas.DataFrame(list(_rows(document)))
    return frame.astype({name: kind for name, kind in _TYPES.items() if name in frame})


def to_csv(document: Analysis | Comparison) -> str:
    rows = [
        row | {"neighbours": " ".join(map(str, row["neighbours"])), "pinned": 0}
        for row in _rows(document)
    ]
    return csv_text([rows[0], *(row.values() for row in rows)])


def _kept(layer: Layer, prefix: str = "") -> Point:
    return {prefix + name: getattr(layer, name) for name in ("variance_kept", "neighbours_kept")}


def _rows(document: Analysis | Comparison) -> Iterator[Point]:
    if isinstance(document, Analysis):
        yield from (row | _kept(layer) for row, layer in _of_a_side(sides(document)[0]))
        return
    # A comparison's x and y are of the shared picture. What a picture keeps was measured only for
    # each side's own, so it stands beside that picture's points.
    twins = dict(document.twins), {j: i for i, j in document.twins}
    for name, side, twin in zip(("before", "after"), sides(document), twins, strict=True):
        for row, layer in _of_a_side(side):
            x, y = layer.points[row["index"]].tolist()
            own = {"side": name, "twin": twin.get(row["index"]), "own_x": x, "own_y": y}
            yield row | dict.fromkeys(_kept(layer)) | own | _kept(layer, "own_")


def _of_a_side(side: Drawn) -> Iterator[tuple[Point, Layer]]:
    analysis = side.analysis
    sentence_of = [
        next((n for n, s in enumerate(analysis.sentences) if s.overlaps(Span(t.start, t.end))), -1)
        if side_of(t) == "context"
        else -1
        for t in analysis.tokens
    ]
    for number, points in zip(side.layers, side.points, strict=True):
        layer = analysis.layers[number]
        close = layer.closeness
        ranks = {n: 1 + sum(other > own for other in close) for n, own in enumerate(close)}
        leader = next(iter(layer.candidates), None)
        for index, (token, (x, y)) in enumerate(zip(analysis.tokens, points.tolist(), strict=True)):
            row = {
                **{"layer": number, "phase": layer.phase, "index": index, "token": token.text},
                **{"word": side.words[index], "role": token.role, "group": side.groups[index]},
                **{"start": token.start, "end": token.end, "x": x, "y": y},
                "cluster": int(layer.clusters[index]),
                "neighbours": layer.neighbours[index].tolist(),
                "sentence_rank": ranks.get(sentence_of[index]),
                "leader": leader.text if leader else "",
                "leader_probability": leader and leader.probability,
            }
            yield row, layer
