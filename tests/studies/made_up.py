"""Made-up rows of a study, for a model of 12 layers."""

import numpy as np

LAYERS = 13


def step(at, height=1.0):
    """A signal that has made a third of its rise at this layer, and all of it in the last."""
    return (
        np.interp(range(LAYERS), [at - 1, at, 12], [0, height / 3, height]) if at else np.zeros(13)
    )


def rows(count=40, starts=(5, 8, 11), control=0.3, right=lambda n: n % 2 == 0, strength=None):
    """`control` is the controls' share of each signal, and `strength` scales question n's."""
    noise = np.random.default_rng(0)

    def signals(share):
        curves = [np.linspace(0.9, 0.2, LAYERS), *(share * step(at) for at in starts)]
        noisy = ((curve + noise.normal(0, 0.01, LAYERS)).round(4).tolist() for curve in curves)
        return dict(zip(("topics", "relations", "matching", "extraction"), noisy, strict=True))

    def row(n):
        kept = {f"{name}_kept": [0.9] * LAYERS for name in ("clusters", "neighbours", "variance")}
        closest = [layer > 8 and right(n) for layer in range(LAYERS)]
        return {
            **{"id": str(n), "article": n, "right": right(n), "mistakes": None},
            "about": {"model": "squad", "revision": "made-up", "readout": "own"},
            "measures": {"exact_match": [right(n)], "f1": [float(right(n))], **kept}
            | {"fact_is_closest": closest, **signals(strength(n) if strength else 1)},
            "controls": {name: signals(control) for name in ("shuffled", "other_question")},
            "predictors": {
                "softmax": [0.9 if right(n) else 0.2],
                "leader": [0.5 + 0.01 * layer * right(n) for layer in range(LAYERS)],
            },
        }

    return [row(n) for n in range(count)]
