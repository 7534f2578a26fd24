"""The rows of a patching map, and the sentence that is read from them. This needs no torch."""

from collections.abc import Sequence
from itertools import groupby

from visbert.core.interventions import Recovered
from visbert.core.phases import Curve
from visbert.pipeline.wording import quoted

GROUPS = {"question": "The question", "passage": "The other words", "answer": "The answer"}
FIRST_WORDS = 3
"""How many single words a trace measures unasked. Each costs about six forward passes."""
MOST_LEFT = 0.5
"""An edit is traced only if it leaves at most this share of the answer's probability."""
_HALF = 0.5
_WORTH_NAMING = 0.1
_MOST_RUNS = 4


def sentence(answer: str, groups: Recovered, words: Sequence[tuple[str, Curve]]) -> str:
    """Say where restoring the answer's tokens undoes the harm, and what helps most before that."""
    rows = [
        ("the question", groups.question),
        ("the other words", groups.passage),
        (quoted(answer), groups.answer),
    ]
    rows += [(quoted(word), curve) for word, curve in words]
    count = len(groups.answer)
    strong = [layer for layer, share in enumerate(groups.answer) if share >= _HALF]
    if strong:
        where = _layers(strong, count)
        own = f"Restoring {quoted(answer)} alone undoes half of the harm or more {where}."
        lead = "Before that"
    else:
        own = f"Restoring {quoted(answer)} alone undoes less than half of the harm in every layer."
        lead = "Of the rows shown"

    earlier = range(strong[0] if strong else count)
    cells = [(curve[layer], layer, label) for label, curve in rows for layer in earlier]
    share, layer, label = max(cells, key=lambda cell: cell[0], default=(0, 0, ""))
    if share < _WORTH_NAMING:
        return own
    return f"{own} {lead}, restoring {label} at layer {layer} undoes most: {share:.0%}."


def _layers(layers: list[int], count: int) -> str:
    """Such as "from layer 9 on" or "in layers 3 and 9"."""
    if len(layers) == 1:
        return f"in layer {layers[0]}"
    if layers == list(range(layers[0], count)):
        return f"from layer {layers[0]} on"
    runs = []
    for is_among, group in groupby(range(count), key=layers.__contains__):
        run = list(group)
        if is_among:
            runs.append(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]))
    if len(runs) > _MOST_RUNS:
        return f"in {len(layers)} layers, first in layer {layers[0]}"
    listed = runs[0] if len(runs) == 1 else f"{', '.join(runs[:-1])} and {runs[-1]}"
    return f"in layers {listed}"
