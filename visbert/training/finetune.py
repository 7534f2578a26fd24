"""Train a LoRA adapter for span extraction. A run is seeded, and resumes where it was killed."""

import hashlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from visbert.core.errors import InputError
from visbert.core.files import replacing
from visbert.core.sample import Sample
from visbert.model import hub, loading
from visbert.model.checkpoints import Checkpoint
from visbert.training import adapters
from visbert.training.curriculum import Curriculum, Example, Memory, Recipe, usable

_WARM_UP = 0.05
"""The share of steps for warm-up. The rate then holds, and decays to 0 over the second half."""


class Training:
    """One training run. The project's own adapters extend `curriculum`, `weights`, `batch_loss`."""

    def __init__(
        self, base: Checkpoint, samples: list[Sample], recipe: Recipe, start: Path | None = None
    ) -> None:
        """`start` is an adapter of the same rank and layers, to train on from."""
        if base.adapter:
            raise InputError(
                f"{base.name} already has an adapter. Start from --model {base.source}."
            )
        settled, folder = hub.settle(base)
        self.encoder, _ = loading.describe(settled, folder)
        self.samples, self.recipe = usable(samples, self.encoder), recipe
        if not any(sample.answer_span for sample in self.samples):
            raise InputError("No question has its answer in its context. Give a file with answers.")
        self.has_negatives = any(sample.unanswerable for sample in self.samples)
        abstains = (
            settled.abstains or self.has_negatives
            if base.abstains_override is None
            else base.abstains_override
        )
        self._base = replace(settled, abstains=abstains)
        self._name = hashlib.sha256(
            repr((base.source, recipe, samples, start)).encode()
        ).hexdigest()
        self.curriculum = Curriculum(self.samples, self.encoder, recipe)

        folder = hub.weights(settled)
        torch.manual_seed(recipe.seed)  # a base without a head for questions gets a new one
        network, _ = loading.network(settled, folder, "qa")
        torch.manual_seed(recipe.seed)
        self.network = adapters.added(network, settled, recipe)
        if start:
            adapters.start_from(self.network, start)
        if recipe.bfloat16:
            # Autocast would otherwise convert the frozen weights anew on every step.
            for module in self.network.modules():
                if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                    module.to(torch.bfloat16)
            self.network.set_attn_implementation("eager")  # the fused backward is slow in bfloat16
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network.to(self.device)
        self.weights = {n: p for n, p in self.network.named_parameters() if p.requires_grad}

    def forward(self, batch: list[Example]) -> Any:
        inputs = loading.inputs([example.window for example in batch], self.encoder)
        if any(example.positions[-1] >= len(example.positions) for example in batch):
            positions = [torch.tensor(example.positions) for example in batch]
            inputs["position_ids"] = nn.utils.rnn.pad_sequence(positions, batch_first=True)
        inputs = {name: values.to(self.device) for name, values in inputs.items()}
        # PEFT's wrapper for questions accepts segment ids and positions, and passes neither on.
        return self.network.get_base_model()(**inputs, output_hidden_states=True)

    def batch_loss(self, batch: list[Example], done: float) -> Tensor:
        """`done` is the share of the run's steps that are over."""
        return self.answer_loss(batch, self.forward(batch))

    def answer_loss(self, batch: list[Example], output: Any) -> Tensor:
        """The mean negative log-likelihood of the true start and end tokens."""
        # Without unanswerable questions the first token, which means "no answer", is masked out
        # of the softmax. Otherwise the model would learn never to abstain.
        mask = torch.full_like(output.start_logits, -1e4, dtype=torch.float32)
        for row, example in enumerate(batch):
            mask[row, example.window.context] = 0
        if self.has_negatives:
            mask[:, 0] = 0

        def token_loss(logits: Tensor, targets: list[list[int]]) -> Tensor:
            rows = zip((logits + mask).log_softmax(dim=1), targets, strict=True)
            return -torch.stack([row[places].logsumexp(dim=0) for row, places in rows])

        starts = token_loss(output.start_logits, [example.starts for example in batch])
        losses = (starts + token_loss(output.end_logits, [example.ends for example in batch])) / 2
        for example, loss in zip(batch, losses.tolist(), strict=True):
            self.curriculum.record(example, loss)
        return losses.mean()

    def run(self, out: Path) -> int:
        """Write the adapter to `out`, and return how many samples it could learn from."""
        _check(out)
        recipe, saved = self.recipe, out / "checkpoint.pt"
        optimizer = torch.optim.AdamW(
            self.weights.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True
        )
        step = self._resume(saved, optimizer) if saved.exists() else 0
        with tqdm(total=recipe.steps, initial=step, unit="step", smoothing=0.02) as bar:
            while step < recipe.steps:
                for batch in self.curriculum.round(step):
                    self._step(batch, step, optimizer)
                    step += 1
                    bar.update()
                worst = sorted(self.curriculum.memory.losses.items(), key=lambda item: -item[1])
                shown = (f"{topic.split(':')[0] or 'loss'} {loss:.2f}" for topic, loss in worst[:5])
                bar.set_postfix_str(", ".join(shown))
                self._save_checkpoint(saved, step, optimizer)
        adapters.save(self.network, self._base, recipe, len(self.samples), out)
        saved.unlink()
        return len(self.samples)

    def _step(self, batch: list[Example], step: int, optimizer: torch.optim.Optimizer) -> None:
        recipe, done = self.recipe, step / self.recipe.steps
        rate = min((step + 1) / (recipe.steps * _WARM_UP), 1, 2 * (1 - done))
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * rate
        with torch.autocast(self.device.type, torch.bfloat16, enabled=recipe.bfloat16):
            loss = self.batch_loss(batch, done)
        loss.backward()
        nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()

    def _save_checkpoint(self, saved: Path, step: int, optimizer: torch.optim.Optimizer) -> None:
        state = {
            "run": self._name,
            "step": step,
            "memory": asdict(self.curriculum.memory),
            "optimizer": optimizer.state_dict(),
            "weights": {name: parameter.data for name, parameter in self.weights.items()},
        }
        with replacing(saved) as scratch:
            torch.save(state, scratch)

    def _resume(self, saved: Path, optimizer: torch.optim.Optimizer) -> int:
        state = torch.load(saved, map_location=self.device)
        if state["run"] != self._name:
            raise InputError(
                f"{saved} is from a run with other data or settings. Delete it, or change --out."
            )
        self.curriculum.memory = Memory(**state["memory"])
        optimizer.load_state_dict(state["optimizer"])
        for name, parameter in self.weights.items():
            parameter.data.copy_(state["weights"][name])
        return int(state["step"])


def _check(out: Path) -> None:
    """Check that the adapter can be written to `out`, so that a run fails now, not at the end."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        ours = not any(out.glob("*.md")) or (out / "adapter_config.json").exists()
        if (out / "config.json").exists() or not ours:
            raise InputError(f"{out} holds a model or other work. Give --out a new folder.")
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}. Change --out.") from error
