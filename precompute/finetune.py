"""Training the project's own adapters: the product's training, with extra losses as hints."""

from pathlib import Path

import torch
from torch import Tensor, nn

from precompute import object_tracking
from precompute.curriculum import Curriculum, Recipe
from visbert.core.errors import InputError
from visbert.core.sample import Sample
from visbert.model.checkpoints import Checkpoint
from visbert.training.curriculum import Example, tokens_in
from visbert.training.finetune import Training

HOPS = 3
_TAGGED_LAYER = -3
"""The layers after it are left to choose among the tagged places."""
_HINTS_FADE_BY = 0.9
"""The last tenth of a run trains on the answer alone."""


def fact_loss(head: nn.Module, example: Example, states: Tensor) -> Tensor | float:
    """For pointing at each hop's supporting fact. Shape of `states`: (token, hidden)."""
    window, first = example.window, example.window.context.start
    chances: Tensor = head(states[window.context]).log_softmax(dim=0)
    facts = (tokens_in(window, fact) for fact in (example.sample.facts or ())[:HOPS])
    return sum(
        -chances[[at - first for at in places], hop].logsumexp(dim=0)
        for hop, places in enumerate(facts)
        if places
    )


class _Hinted(Training):
    recipe: Recipe

    def __init__(
        self, base: Checkpoint, samples: list[Sample], recipe: Recipe, start: Path | None
    ) -> None:
        super().__init__(base, samples, recipe, start)
        if recipe.spread and self.network.config.model_type != "bert":
            raise InputError("--spread needs BERT's way of counting positions. Leave it out.")
        self.curriculum = Curriculum(self.samples, self.encoder, recipe)
        self.has_negatives |= recipe.negatives > 0
        width = self.network.config.hidden_size
        heads = {"hops": nn.Linear(width, HOPS), "tags": nn.Linear(width, object_tracking.TAGS)}
        self._heads = nn.ModuleDict(heads).to(self.device)
        self.weights |= dict(self._heads.named_parameters())

    def batch_loss(self, batch: list[Example], done: float) -> Tensor:
        output, hints = self.forward(batch), torch.zeros((), device=self.device)
        for row, example in enumerate(batch):
            if weight := self.recipe.fact_weight:
                states = output.hidden_states[-1][row]
                hints = hints + weight * fact_loss(self._heads["hops"], example, states)
            if weight := self.recipe.carry_weight:
                states = output.hidden_states[_TAGGED_LAYER][row]
                hints = hints + weight * self._tags(example, states)
        fading = min(1, max(0, 5 * (_HINTS_FADE_BY - done)))
        return self.answer_loss(batch, output) + fading * hints / len(batch)

    def _tags(self, example: Example, states: Tensor) -> Tensor | float:
        """For saying, at each move of a story, what `object_tracking.tags` says."""
        tags = {
            at: tag
            for span, tag in object_tracking.tags(example.sample).items()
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
