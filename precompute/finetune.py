"""Training the project's own adapters: the product's training, with extra losses as hints."""

from pathlib import Path

import torch
from torch import Tensor, nn

from precompute import object_tracking
from precompute.curriculum import Curriculum, Recipe
from visbert.core.errors import InputError
from visbert.model.checkpoints import Checkpoint
from visbert.training.curriculum import Example, tokens_in
from visbert.training.finetune import Training
from visbert.training.questions import Split

HOPS = 3
_TAGGED_LAYER = -3
"""The layers after it are left to choose among the tagged places."""
_HINTS_FADE_BY = 0.9
"""The last tenth of a run trains on the answer alone."""


def fact_loss(head: nn.Module, example: Example, states: Tensor) -> Tensor | float:
    """For pointing at each hop's supporting fact. Shape of `states`: (token, hidden)."""
    window = example.window
    first = window.context.start
    log_probs: Tensor = head(states[window.context]).log_softmax(dim=0)
    loss: Tensor | float = 0.0
    for hop, fact in enumerate((example.sample.facts or ())[:HOPS]):
        if places := [at - first for at in tokens_in(window, fact)]:
            loss = loss - log_probs[places, hop].logsumexp(dim=0)
    return loss


class HintedTraining(Training):
    """Training on the project's own curriculum, with the hints that the recipe asks for."""

    recipe: Recipe

    def __init__(self, base: Checkpoint, data: Split, recipe: Recipe, start: Path | None) -> None:
        super().__init__(base, data, recipe, start)
        if recipe.spread and self.network.config.model_type != "bert":
            raise InputError("--spread needs BERT's way of counting positions. Leave it out.")
        self.curriculum = Curriculum(self.samples, self.encoder, recipe)
        self.has_negatives |= recipe.negatives > 0
        width = self.network.config.hidden_size
        heads = {"hops": nn.Linear(width, HOPS), "tags": nn.Linear(width, object_tracking.TAGS)}
        self._heads = nn.ModuleDict(heads).to(self.device)
        self.weights |= dict(self._heads.named_parameters())

    def batch_loss(self, batch: list[Example], done: float) -> Tensor:
        output = self.forward(batch)
        hints = torch.zeros((), device=self.device)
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
        tags = {}
        for span, tag in object_tracking.tags(example.sample).items():
            if tokens := tokens_in(example.window, span):
                tags[tokens[0]] = tag
        if not tags:
            return 0.0
        wanted = torch.tensor(list(tags.values()), device=self.device).float()
        said = self._heads["tags"](states[list(tags)])
        return nn.functional.binary_cross_entropy_with_logits(said, wanted)
