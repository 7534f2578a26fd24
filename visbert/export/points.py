"""A row for each token in each layer. The CSV is that of viewer/export/csv.ts, byte for byte."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from visbert.core.analysis import Analysis, Layer, Token
from visbert.core.answers import abstains
from visbert.core.comparison import Comparison
from visbert.core.csv_cells import csv_text
from visbert.core.text import Span
from visbert.export.sides import Drawn, muted_tokens, side_of, sides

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
    """The rows as a DataFrame."""
    import pandas

    frame = pandas.DataFrame(list(_rows(document)))
    return frame.astype({name: kind for name, kind in _TYPES.items() if name in frame})


def to_csv(document: Analysis | Comparison) -> str:
    """The rows as the text of a CSV file."""
    rows = list(_rows(document))
    for row in rows:
        row["neighbours"] = " ".join(map(str, row["neighbours"]))
        row["pinned"] = 0
    return csv_text([rows[0], *(row.values() for row in rows)])


def _rows(document: Analysis | Comparison) -> Iterator[Point]:
    if isinstance(document, Analysis):
        yield from _of_a_side(sides(document)[0])
        return
    before, after = sides(document)
    yield from _compared("before", before, dict(document.twins))
    yield from _compared("after", after, {new: old for old, new in document.twins})


def _compared(name: str, side: Drawn, twins: dict[int, int]) -> Iterator[Point]:
    """A comparison's x and y are of the shared picture. What a picture keeps was measured only for
    each side's own, so it stands beside that picture's points."""
    for row in _of_a_side(side):
        layer = side.analysis.layers[row["layer"]]
        own_x, own_y = layer.points[row["index"]].tolist()
        yield row | {
            "variance_kept": None,
            "neighbours_kept": None,
            "side": name,
            "twin": twins.get(row["index"]),
            "own_x": own_x,
            "own_y": own_y,
            "own_variance_kept": layer.variance_kept,
            "own_neighbours_kept": layer.neighbours_kept,
        }


def _of_a_side(side: Drawn) -> Iterator[Point]:
    analysis = side.analysis
    sentences = [_sentence_of(token, analysis) for token in analysis.tokens]
    unseen = analysis.phases.unseen if analysis.phases else ()
    muted = set(muted_tokens(analysis))
    for number, points in zip(side.layers, side.points, strict=True):
        layer = analysis.layers[number]
        ranks = _sentence_ranks(layer)
        leader = _leader(layer)
        for index, token in enumerate(analysis.tokens):
            x, y = points[index].tolist()
            yield {
                "layer": number,
                "phase": layer.phase,
                "index": index,
                "token": token.text,
                "word": side.words[index],
                "role": token.role,
                "group": side.groups[index],
                "start": token.start,
                "end": token.end,
                "x": x,
                "y": y,
                "cluster": int(layer.clusters[index]),
                "neighbours": layer.neighbours[index].tolist(),
                "sentence_rank": ranks.get(sentences[index]),
                **leader,
                "variance_kept": layer.variance_kept,
                "neighbours_kept": layer.neighbours_kept,
                "phase_unseen": int(layer.phase in unseen),
                "muted": int(index in muted),
            }


def _leader(layer: Layer) -> Point:
    """What the layer would answer. As in a results table, "no answer" is an empty text."""
    if abstains(layer.no_answer):
        return {"leader": "", "leader_probability": layer.no_answer}
    if not layer.candidates:
        return {"leader": "", "leader_probability": None}
    best = layer.candidates[0]
    return {"leader": best.text, "leader_probability": best.probability}


def _sentence_of(token: Token, analysis: Analysis) -> int | None:
    if side_of(token) == "context":
        for number, sentence in enumerate(analysis.sentences):
            if sentence.overlaps(Span(token.start, token.end)):
                return number
    return None


def _sentence_ranks(layer: Layer) -> dict[int | None, int]:
    """Each sentence's place, from 1, by its closeness to the question."""
    ranks: dict[int | None, int] = {}
    for number, own in enumerate(layer.closeness):
        ranks[number] = 1 + sum(other > own for other in layer.closeness)
    return ranks
