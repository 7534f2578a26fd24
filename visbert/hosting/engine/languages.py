"""Python's language identifier, packed for viewer/engine/language.ts, so that both say the same.

It is py3langid's naive Bayes model, which scores a text's short runs of bytes ("n-grams").
"""

import json
import zlib
from functools import cache
from importlib.metadata import files
from typing import Any

import numpy as np

from visbert.pipeline import language

_STEP = 0.25
"""Log probabilities are rounded to multiples of this, so that each fits in a byte."""


@cache
def packed() -> bytes:
    """A line of JSON and then a table of bytes, compressed. The table's shape: (n-gram, language).

    The JSON is `Header` in language.ts.
    """
    identifier = language.identifier()
    floors = identifier.nb_ptc.min(axis=0).astype(np.float32)
    table = np.rint((identifier.nb_ptc - floors) / _STEP).astype(np.uint8)
    header = {
        "languages": identifier.nb_classes,
        "priors": identifier.nb_pc.tolist(),
        "floors": floors.tolist(),
        "step": _STEP,
        "ngrams": _ngrams(identifier),
    }
    return zlib.compress(json.dumps(header).encode() + b"\n" + table.tobytes(), level=4)


def licence() -> bytes:
    """The identifier's licence, which must go wherever it does."""
    [path] = (path for path in files("py3langid") or () if path.name == "LICENSE")
    return path.read_binary()


def _ngrams(identifier: Any) -> list[str]:
    """The n-gram of each row of the table, with one character for each byte.

    The library keeps them only as an automaton, in which each is the shortest way to its state.
    """
    moves = np.asarray(identifier.tk_nextmove).reshape(-1, 256)
    rows = np.asarray(identifier.tk_row)
    is_reached = np.arange(len(rows)) == 0
    ngrams: dict[int, str] = {}
    ways = {0: ""}
    while ways:
        sources = list(ways)
        targets = moves[rows[sources]]  # (source, byte)
        longer = {}
        for source, byte in np.argwhere(~is_reached[targets]).tolist():
            longer[int(targets[source, byte])] = ways[sources[source]] + chr(byte)
        for state, way in longer.items():
            ngrams.setdefault(identifier.tk_output[state], way)
        is_reached[list(longer)] = True
        ways = longer
    return [ngrams[row] for row in range(len(identifier.nb_ptc))]
