"""Where the labels of `Analysis.figure` stand, by the rules of the viewer's plot/labels.ts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visbert.core.schema import Points

# All lengths are in pixels.
_HALF_HEIGHT = 8
_HALF_LETTER = 3.6
_BESIDE = 7
"""From a label to the centre of its own marker."""
_CLEAR = 11
"""From a label to the centre of another word's marker."""
_WIDE = 22
"""From a label to the centre of a marker that needs a label of its own, such as an answer's."""
_LINES = (22, 36, 54, 76, 102, 132, 170)
"""The lengths that are tried for a line from a label to its marker."""
_MOST = 60
_TURNS = np.pi / 6 * np.array([3, 0, 6, 9, 2, 4, 10, 8, 1, 5, 11, 7])
"""The directions that are tried, in order: above, right, left, below, then the slanted ones."""
_DIRECTIONS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=1).round(9)


class Label(NamedTuple):
    """Where the label of one of the given words stands."""

    token: int
    shift: tuple[float, float]
    """Of its centre from the marker, in pixels."""
    has_line: bool


def place(words: Sequence[str], pixels: Points, needed: Sequence[bool]) -> list[Label]:
    """Label each word once, in this order. A needed one gets a line if it has no room beside."""
    spellings = np.array([word.lower() for word in words])
    clearance = np.where(np.isin(spellings, spellings[list(needed)]), _WIDE, _CLEAR)
    labels: list[Label] = []
    labelled = set()
    boxes = np.empty((0, 4))  # of the labels so far: the centre, then half the size
    for token, word in enumerate(words):
        is_new_word = spellings[token] not in labelled and any(map(str.isalnum, word))
        if not needed[token] and not (is_new_word and len(labels) < _MOST):
            continue
        half = np.array([_HALF_LETTER * len(word) + 2, _HALF_HEIGHT])
        shifts = _shifts(half, (_BESIDE, *_LINES) if needed[token] else (_BESIDE,))
        centres = pixels[token] + shifts[:, None]  # (shift, 1, 2)

        other_words = spellings != spellings[token]
        outside = (np.abs(pixels[other_words] - centres) - half).clip(min=0)
        near_a_marker = (np.linalg.norm(outside, axis=2) < clearance[other_words]).any(axis=1)
        overlaps = np.abs(boxes[:, :2] - centres) < boxes[:, 2:] + half
        on_a_label = overlaps.all(axis=2).any(axis=1)

        faults = near_a_marker + 2 * on_a_label
        best = int(faults.argmin())
        if needed[token] or not faults[best]:
            x, y = shifts[best].tolist()
            has_line = best >= len(_DIRECTIONS) or bool(near_a_marker[best])
            labels.append(Label(token, (x, y), has_line))
            labelled.add(spellings[token])
            boxes = np.vstack([boxes, [*centres[best, 0], *half]])
    return labels


def _shifts(half: Points, distances: Sequence[int]) -> Points:
    """From a marker to the centre of its label, nearest first. Shape: (shift, 2)."""
    to_the_edge = np.array(distances)[:, None, None] * _DIRECTIONS
    shifts: Points = (to_the_edge + np.sign(_DIRECTIONS) * half).reshape(-1, 2)
    return shifts
