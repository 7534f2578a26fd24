"""Write the attack's table of substitutes from the word vectors of `squad`.

python -m precompute.substitutes

Jia and Liang (2017) replace a name by its nearest neighbour in GloVe. The very nearest word is
often another form of the same one (Italy, Italian), so only words of one kind are compared here.
"""

import json
import tomllib
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from visbert.core import files
from visbert.lab.substitutes import TABLE
from visbert.model import models
from visbert.model.checkpoints import BUILT_IN

_KINDS = Path(__file__).parent / "lists" / "kinds.toml"
_SUBSTITUTES = 4
_MARGIN = 0.08
"""How much nearer a word must be to its kind than to any other. Washington is too near to two."""


class _Space:
    """The unit vectors of some words, centred so that what they all share does not count."""

    def __init__(self, vectors: dict[str, Tensor]) -> None:
        self.words = list(vectors)
        matrix = torch.stack(list(vectors.values())).double()
        self._matrix = torch.nn.functional.normalize(matrix - matrix.mean(0))
        self._row = {word: row for row, word in enumerate(self.words)}

    def __contains__(self, word: str) -> bool:
        return word in self._row

    def cosines(self, examples: list[str]) -> Tensor:
        """Every word's cosine with the mean of the examples. Shape: (word,)."""
        mean = self._matrix[[self._row[word] for word in examples]].mean(0)
        return self._matrix @ torch.nn.functional.normalize(mean, dim=0)

    def nearest(self, word: str, among: list[str]) -> list[str]:
        """The words of `among`, the nearest to `word` first."""
        cosines = (
            self._matrix[[self._row[other] for other in among]] @ self._matrix[self._row[word]]
        )
        return [among[index] for index in cosines.argsort(descending=True).tolist()]


def table() -> dict[str, Any]:
    """The data that visbert/lab/substitutes.py describes."""
    lists = tomllib.loads(_KINDS.read_text(encoding="utf-8"))
    vectors = _word_vectors()
    names = _Space({word: vector for word, vector in vectors.items() if word.istitle()})
    ordinary = _Space({word: vector for word, vector in vectors.items() if word.islower()})
    substitutes = _substitutes(names, lists) | _substitutes(ordinary, lists)

    kinds = {}
    for name, kind in lists["kinds"].items():
        kinds[name] = {
            "asked_by": kind.get("asked_by", "").split(),
            "examples": [kind.get("article", "") + word for word in kind["examples"].split()],
            "members": substitutes[name],
        }
    return {"kinds": kinds, "ordinary": " ".join(sorted(ordinary.words))}


def _word_vectors() -> dict[str, Tensor]:
    model = models.get(BUILT_IN["squad"])
    matrix = model.load().get_input_embeddings().weight.cpu()
    vocabulary = sorted(model.encoder.tokenizer.get_vocab().items())
    return {
        word: matrix[row]
        for word, row in vocabulary
        if word.isalpha() and word.isascii() and len(word) > 2
    }


def _substitutes(space: _Space, lists: dict[str, Any]) -> dict[str, dict[str, str]]:
    """For each kind in this space, each member's substitutes."""
    kinds = {
        name: kind for name, kind in lists["kinds"].items() if kind["examples"].split()[0] in space
    }
    groups = [kind["examples"].split() for kind in kinds.values()]
    groups += [words.split() for words in lists["others"] if words.split()[0] in space]
    cosines = torch.stack([space.cosines(examples) for examples in groups])  # (group, word)
    runner_up = cosines.topk(2, dim=0).values[1]
    listed = {word for examples in groups for word in examples}
    listed.update(lists["never_members"].split())
    barred = lists["never_substitutes"].split()

    found = {}
    for number, (name, kind) in enumerate(kinds.items()):
        own = cosines[number]
        belongs = (own >= kind.get("least", torch.inf)) & (own - runner_up >= _MARGIN)
        ranked = [space.words[row] for row in own.argsort(descending=True) if belongs[row]]
        members = groups[number] + [word for word in ranked if word not in listed]
        members += kind.get("also", "").split()
        pool = members[: kind.get("typical", len(groups[number]))]
        pool = [word for word in pool if word not in barred]
        found[name] = {word: _nearest_others(space, word, pool, kind) for word in sorted(members)}
    return found


def _nearest_others(space: _Space, word: str, pool: list[str], kind: dict[str, Any]) -> str:
    # A word that begins alike may be another form of the same one, as Thomas is of Tom.
    others = space.nearest(word, [other for other in pool if other[0] != word[0]])
    if word.islower() and word not in kind["examples"].split():
        del others[0]  # it may be a synonym, as "car" is of "automobile"
    return " ".join(others[:_SUBSTITUTES])


if __name__ == "__main__":
    files.write_text(TABLE, json.dumps(table(), indent=1) + "\n")
