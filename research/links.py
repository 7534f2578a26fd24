"""Phase 2 against people's labels: what one GUM passage says about our rule and our signal."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from research.gum import Passage
from visbert.core.sample import Sample
from visbert.core.window import Window
from visbert.measure.entities import Links, context_words, word_tensors
from visbert.measure.geometry import Geometry
from visbert.model import profiles
from visbert.model.models import Model
from visbert.studies import estimates
from visbert.studies.estimates import Estimate

_QUESTION = "What is this about?"


class PassageScores(NamedTuple):
    """NaN where the passage has no such pairs."""

    confirmed: float
    """The share of the rule's links that GUM has."""
    confirmed_by_luck: float
    """The same for other pairs, equally far apart."""
    before: float
    during: float
    """The AUROC of GUM's links that the rule does not have, before phase 2 and in it."""


def measure(model: Model, passages: list[Passage]) -> dict[str, Estimate | None]:
    """The `entities` of a built-in model's study."""
    checks = [check(model, passage) for passage in tqdm(passages, "GUM", unit="passage")]
    confirmed, by_luck, before, during = np.transpose(checks)
    documents = np.array([passage.document for passage in passages])
    columns = {
        "confirmed": confirmed,
        "by_luck": by_luck,
        "margin": confirmed - 2 * by_luck,
        "before": before,
        "during": during,
        "gain": during - before,
    }
    found = {}
    for name, values in columns.items():
        known = ~np.isnan(values)
        found[name] = estimates.mean(values[known], documents[known]) if known.any() else None
    return found


def check(model: Model, passage: Passage) -> PassageScores:
    """Hold the rule's links and the signal against one passage's labels."""
    window = model.encoder.windows(Sample(_QUESTION, passage.text))[0]
    drawn = [piece.side != "special" for piece in window.pieces]
    similarity = Geometry(model.run(window).states, drawn).similarity
    words = Links(word_tensors(window))
    ours = words.linked()
    entity, mention = _labelled(window, passage)
    confirmed = entity[ours].float().mean()
    luck = confirmed - (entity * words.contrasting(ours)).sum()

    run = profiles.table(model.revision, len(similarity) - 1).runs[1]
    has_article = words.article[:, None] | words.article
    unseen = entity & words.different & ~(mention | ours | has_article)
    pooled = words.pooling @ similarity @ words.pooling.T
    curve = auroc(pooled, unseen, words.different & ~entity, words.apart)
    start, end = run or (0, -1)
    return PassageScores(
        confirmed=float(confirmed),
        confirmed_by_luck=float(luck),
        before=float(curve[:start].mean()),
        during=float(curve[start : end + 1].mean()),
    )


def _labelled(window: Window, passage: Passage) -> Tensor:
    """The pairs within one entity, and within one mention. Shape: (2, word, word)."""
    spans = [word.span for word in context_words(window)]
    groups: dict[tuple[int, object], list[int]] = defaultdict(list)
    for member in passage.members:
        inside = [at for at, span in enumerate(spans) if span.overlaps(member.span)]
        groups[0, member.entity] += inside
        groups[1, member.mention] += inside
    pairs = torch.zeros(2, len(spans), len(spans), dtype=torch.bool)
    for (kind, _), group in groups.items():
        places = torch.tensor(group, dtype=torch.long)
        pairs[kind, places[:, None], places] = True
    return pairs


def auroc(similarity: Tensor, linked: Tensor, others: Tensor, apart: Tensor) -> Tensor:
    """How often a linked pair is more alike than another that is equally far apart.

    Shapes: similarity (layer, word, word), result (layer,).
    """
    wins = [torch.empty(len(similarity), 0)]
    for distance in apart[linked].unique():
        ours = similarity[:, linked & (apart == distance)]
        theirs = similarity[:, others & (apart == distance)]
        wins.append((ours[:, :, None] > theirs[:, None]).float().mean(2))
    return torch.cat(wins, dim=1).nanmean(1)
