"""Activation patching between the two sides of a comparison: where does a wrong answer enter?"""

from collections.abc import Sequence
from math import exp

import numpy as np

from visbert.core.analysis import Analysis
from visbert.core.errors import InputError
from visbert.core.interventions import Patching, Place, Recovered
from visbert.core.progress import Progress, silent
from visbert.core.text import Span
from visbert.model import answering
from visbert.model.models import Model
from visbert.model.patching import Run, Twins
from visbert.pipeline.wording import percent, quoted

_LEAST_LOSS = 0.1
"""The least drop in log probability that is traced, about 10%. A share of less would be noise."""
_HALF = 0.5


class NothingToPatch(InputError):
    """The edit removed the answer, or did not harm it."""


def patch(
    model: Model,
    before: Analysis,
    after: Analysis,
    twins: Twins,
    progress: Progress = silent,
    *,
    cells: int = 12,
) -> Patching:
    """Estimate every (word, layer) cell, then measure the strongest `cells` by real patching."""
    clean_answer = answering.required(before.answer, before.model)
    groups = _groups(before, twins)
    if len(groups["answer"]) < sum(token.role == "answer" for token in before.tokens):
        raise NothingToPatch(
            f"The first answer, {quoted(clean_answer.text)}, is not in the edited text that is "
            "drawn, so it cannot return. Make an edit that leaves those words as they are."
        )
    ends = [after.tokens[groups["answer"][at][1]] for at in (0, -1)]
    answer = Span(ends[0].start, ends[1].end)
    progress("Running both texts", None)
    clean, edited = (_run(model, *side) for side in ((before, clean_answer.span), (after, answer)))
    lost = clean.log_probability - edited.log_probability
    if lost < _LEAST_LOSS:
        raise NothingToPatch(
            f"The edit leaves {quoted(clean_answer.text)} {percent(exp(edited.log_probability))}, "
            "so there is no loss to trace. Patch a comparison in which the answer suffers."
        )

    def exact(layer: int, pairs: Twins) -> float:
        return (edited.patched(clean, layer, pairs) - edited.log_probability) / lost if pairs else 0

    layers, by_layer = range(len(after.layers)), []
    for layer in layers:
        progress(f"Patching layer {layer}", layer / len(layers))
        by_layer.append([exact(layer, groups[name]) for name in Recovered._fields])
    recovered = Recovered(*map(_rounded, zip(*by_layer, strict=True)))

    words = _words(after, twins)
    by_token = dict(zip(twins, edited.estimated(clean, twins).numpy() / lost, strict=True))
    shares = np.array([sum(by_token[pair] for pair in pairs) for pairs in words.values()])
    # An estimate can be too high, so the cells are ranked again after each real pass.
    measured: list[tuple[int, int]] = []
    for _ in range(min(cells, shares.size)):
        progress("Patching the strongest words one by one", None)
        ranked = (divmod(int(at), len(layers)) for at in np.argsort(-abs(shares), axis=None))
        word, layer = next(cell for cell in ranked if cell not in measured)
        shares[word, layer] = exact(layer, [*words.values()][word])
        measured.append((word, layer))
    return Patching(
        answer,
        round(exp(clean.log_probability), 6),
        round(exp(edited.log_probability), 6),
        recovered,
        tuple(words),
        tuple(map(_rounded, shares)),
        tuple(measured),
        _sentence(clean_answer.text, recovered),
    )


def _run(model: Model, analysis: Analysis, answer: Span) -> Run:
    window = answering.window_of(model, analysis)
    if not window:
        raise InputError("This model now reads the text otherwise. Analyze both texts again.")
    return Run(model, window, answer)


def _groups(before: Analysis, twins: Twins) -> dict[str, list[tuple[int, int]]]:
    groups: dict[str, list[tuple[int, int]]] = {name: [] for name in Recovered._fields}
    for pair in twins:
        groups.get(before.tokens[pair[0]].role, groups["passage"]).append(pair)
    return groups


def _words(after: Analysis, twins: Twins) -> dict[Place, list[tuple[int, int]]]:
    """Group the token pairs by word, in the order of the edited text."""
    words: dict[Place, list[tuple[int, int]]] = {}
    for pair in sorted(twins, key=lambda pair: pair[1]):
        token = after.tokens[pair[1]]
        place = Place("question" if token.role == "question" else "context", *token.word)
        words.setdefault(place, []).append(pair)
    return words


def _rounded(values: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(float(value), 3) + 0.0 for value in values)


def _sentence(answer: str, groups: Recovered) -> str:
    """Say from which layer patching the answer's tokens undoes the harm, and what helps before."""
    count = len(groups.answer)
    since = max((n + 1 for n, share in enumerate(groups.answer) if share < _HALF), default=0)
    others = {"the question": groups.question, "the rest of the passage": groups.passage}
    if since == count:
        others[quoted(answer)] = groups.answer
    earlier = [(curve[n], n, name) for name, curve in others.items() for n in range(since)]
    share, layer, name = max(earlier, default=(0, 0, ""))
    best = f"restoring {name} at layer {layer} undoes {min(share, 1):.0%}"
    if since == count:
        return f"The harm never settles in the answer’s own states: at best, {best} of it."
    own = f"From layer {since} on, restoring {quoted(answer)} alone undoes half of the harm or more"
    return f"{own}; before that, {best}." if share >= _LEAST_LOSS else f"{own}."
