"""Training the project's own adapters: the product's training, with extra losses as hints."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from precompute import carrying
from precompute.curriculum import Curriculum, Recipe
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.model.checkpoints import Checkpoint
from visbert.training.curriculum import Example, tokens_in
from visbert.training.finetune import Training

_HOPS = 3
_TAGGED_LAYER = -3
"""The layers after it are left to choose among the tagged places."""
_HINTS_FADE_BY = 0.9
"""The last tenth of a run trains on the answer alone."""


class _Hinted(Training):
    recipe: Recipe

    def __init__(
        self, base: Checkpoint, samples: list[Sample], recipe: Recipe, start: Path | None
    ) -> None:
        super().__init__(base, samples, recipe, start)
        if recipe.spread and self.network.config.model_type != "bert":
            raise InputError("--spread needs BERT's way of counting positions. Leave it out.")
        self.curriculum = Curriculum(self.samples, self.encoder, recipe)
        width = self.network.config.hidden_size
        heads = {"hops": nn.Linear(width, _HOPS), "tags": nn.Linear(width, carrying.TAGS)}
        self._heads = nn.ModuleDict(heads).to(self.device)
        self.weights |= dict(self._heads.named_parameters())

    def loss(self, batch: list[Example], output: Any, done: float) -> Tensor:
        hints = torch.zeros((), device=self.device)
        for row, example in enumerate(batch):
            if weight := self.recipe.fact_weight:
                hints = hints + weight * self._facts(example, output.hidden_states[-1][row])
            if weight := self.recipe.carry_weight:
                states = output.hidden_states[_TAGGED_LAYER][row]
                hints = hints + weight * self._tags(example, states)
        fading = min(1, max(0, 5 * (_HINTS_FADE_BY - done)))
        return super().loss(batch, output, done) + fading * hints / len(batch)

    def _facts(self, example: Example, states: Tensor) -> Tensor | float:
        """For pointing at each hop's supporting fact. Shape of `states`: (token, hidden)."""
        window, first = example.window, example.window.context.start
        chances: Tensor = self._heads["hops"](states[window.context]).log_softmax(dim=0)
        facts = (tokens_in(window, fact) for fact in (example.sample.facts or ())[:_HOPS])
        return sum(
            -chances[[at - first for at in places], hop].logsumexp(dim=0)
            for hop, places in enumerate(facts)
            if places
        )

    def _tags(self, example: Example, states: Tensor) -> Tensor | float:
        """For saying, at each move of a story, what `carrying.tags` says."""
        tags = {
            at: tag
            for span, tag in carrying.tags(example.sample).items()
            for at in tokens_in(example.window, span)[:1]
        }
        if not tags:
            return 0.0
        wanted = torch.tensor(list(tags.values()), device=self.device).float()
        said = self._heads["tags"](states[list(tags)])
        return nn.functional.binary_cross_entropy_with_logits(said, wanted)


def train(
    base: Checkpoint, samples: list[Sample], recipe: Recipe, out: Path, start: Path | None = None
) -> int:
    return _Hinted(base, samples, recipe, start).run(out)
