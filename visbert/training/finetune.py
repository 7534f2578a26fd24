"""Train a LoRA adapter for span extraction. A run is seeded, and resumes where it was killed."""

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from visbert.core.errors import InputError, warn
from visbert.core.sample import Sample
from visbert.datasets import writing
from visbert.model import cards, checkpoints, hub, loading, machine
from visbert.model.checkpoints import Checkpoint
from visbert.studies import summary
from visbert.training import adapters, folder, losses, questions, rehearsal, validation
from visbert.training.curriculum import Curriculum, Example, Memory, Recipe
from visbert.training.questions import Question, Split
from visbert.training.report import HELD_OUT_FILE, HeldOutScores, Report

_WARM_UP = 0.05
"""The share of steps for warm-up. The rate then holds, and decays to 0 over the second half."""
_COPIES_ON_DISK = 8
"""The weights, the best weights and Adam's two moments; twice, while the file is replaced."""
_TOPICS_SHOWN = 5
_OLDER_STATE = "checkpoint.pt"


@dataclass
class _Progress:
    step: int = 0
    first_seen: dict[int, int] = field(default_factory=dict)
    """For each sample's number, the step that first trained on it, counted from 1."""


class Training:
    """One training run. The project's own adapters extend `curriculum`, `weights`, `batch_loss`."""

    def __init__(
        self,
        base: Checkpoint,
        data: Split | Sequence[Sample],
        recipe: Recipe,
        start: Path | None = None,
    ) -> None:
        """`start` is an adapter of the same rank and layers, to train on from.

        It takes the place of any adapter of `base`. Of plain samples, none is held out.
        """
        self.recipe = recipe
        self._split = data if isinstance(data, Split) else _all_for_training(data)
        self._held_out = [question.sample for question in self._split.held_out]

        self._base, settings = hub.settle(base)
        if start:
            self._base = checkpoints.adapted(self._base, str(start), start)
        earlier = adapters.read(self._base.adapter) if self._base.adapter else adapters.Adapter()
        self.encoder, _ = loading.describe(self._base, settings)

        self.samples = self._usable_samples()
        self.curriculum = Curriculum(self.samples, self.encoder, recipe)
        self.has_negatives = any(sample.unanswerable for sample in self.samples)
        self._abstains = self._base.abstains or self.has_negatives
        if base.abstains_override is not None:
            self._abstains = base.abstains_override
            self._base = replace(self._base, abstains=base.abstains_override)
        self._rehearsal: rehearsal.Rehearsal | None = None
        if self._split.kept:
            self._rehearsal = rehearsal.Kept(self._split.kept, self.encoder)
        elif self._base.abstains and rehearsal.share_needed(self.samples):
            self._rehearsal = rehearsal.NearMisses(self.samples, self.encoder)

        self._inherited = earlier.inherited() if start else earlier
        self.network = self._adapted_network()
        if start:
            adapters.start_from(self.network, earlier.own(), start)
        if recipe.bfloat16:
            _use_bfloat16(self.network)
        self.device = torch.device(machine.device())
        self.network.to(self.device)
        self.weights = _trainable(self.network)
        self._first_weights = {
            name: weight.detach().clone()
            for name, weight in _trainable(self.network.get_base_model()).items()
        }

        self._progress = _Progress()
        self._history = validation.History()

    def _usable_samples(self) -> list[Sample]:
        given = (question.sample for question in self._split.training)
        usable = questions.usable(given, self.encoder)
        for line in usable.report():
            warn(line)
        if not any(sample.answer_span for sample in usable.samples):
            raise InputError("No question has its answer in its context. Give a file with answers.")
        return usable.samples

    def _adapted_network(self) -> Any:
        """The plain checkpoint with what it inherits merged in, and a new adapter."""
        plain = replace(self._base, adapter=None)
        weights = hub.weights(plain)
        torch.manual_seed(self.recipe.seed)  # a base without a head for questions gets a new one
        network, _ = loading.network(plain, weights, "qa")
        if self._base.adapter:
            adapters.merge(network, self._inherited, self._base.adapter)
        torch.manual_seed(self.recipe.seed)
        return adapters.added(network, plain, self.recipe)

    def forward(self, batch: list[Example]) -> Any:
        """The network's output for a batch, with its hidden states."""
        # PEFT's wrapper for questions accepts segment ids and positions, and passes neither on.
        return self.network.get_base_model()(**self._inputs(batch), output_hidden_states=True)

    def _inputs(self, batch: list[Example]) -> dict[str, Tensor]:
        inputs = loading.inputs([example.window for example in batch], self.encoder)
        if any(example.positions[-1] >= len(example.positions) for example in batch):
            positions = [torch.tensor(example.positions) for example in batch]
            inputs["position_ids"] = nn.utils.rnn.pad_sequence(positions, batch_first=True)
        return {name: values.to(self.device) for name, values in inputs.items()}

    def batch_loss(self, batch: list[Example], done: float) -> Tensor:
        """`done` is the share of the run's steps that are over."""
        return self.answer_loss(batch, self.forward(batch))

    def answer_loss(self, batch: list[Example], output: Any) -> Tensor:
        """The mean loss of a batch: on the true answers, and on the rehearsed questions."""
        logits = _logits(output)
        labelled = [row for row, example in enumerate(batch) if not example.is_rehearsed]
        rehearsed = [row for row, example in enumerate(batch) if example.is_rehearsed]
        found = []
        if labelled:
            found.append(self._labelled_losses([batch[row] for row in labelled], logits[labelled]))
        if rehearsed:
            found.append(self._rehearsed_losses([batch[n] for n in rehearsed], logits[rehearsed]))
        return torch.cat(found).mean()

    def _rehearsed_losses(self, examples: list[Example], logits: Tensor) -> Tensor:
        assert self._rehearsal
        earlier = self._logits_before_training(examples)
        logits = logits[:, : earlier.shape[1]]  # the batch was padded for its labelled rows too
        found = losses.rehearsal_losses(examples, logits, earlier)
        if self._rehearsal.keeps_spans:
            found = found + losses.span_divergences(examples, logits, earlier)
        return found

    def _labelled_losses(self, examples: list[Example], logits: Tensor) -> Tensor:
        # Without unanswerable questions, [CLS] is left out: it could only learn never to win.
        found = losses.answer_losses(examples, logits, with_cls=self.has_negatives)
        for example, loss in zip(examples, found.tolist(), strict=True):
            self.curriculum.record(example, loss)
        return found

    @torch.no_grad()
    def _logits_before_training(self, examples: list[Example]) -> Tensor:
        network = self.network.get_base_model()
        inputs = self._inputs(examples)
        return _logits(torch.func.functional_call(network, self._first_weights, kwargs=inputs))

    def run(self, out: Path, *, overwrite: bool = False) -> Report:
        """Train, and write the adapter to `out`.

        With `overwrite`, an unfinished run there that has other data or settings is replaced.
        """
        out.mkdir(parents=True, exist_ok=True)
        size = sum(weight.nbytes for weight in self.weights.values())
        folder.check_room(out, _COPIES_ON_DISK * size)
        optimizer = torch.optim.AdamW(
            self.weights.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True
        )
        self._resume(out, optimizer, overwrite=overwrite)
        if self._held_out and not self._history.before:
            self._history.before = self._score(abstains=self._base.abstains)
        try:
            self._train(out, optimizer)
        except FloatingPointError as error:
            (out / folder.UNFINISHED).unlink(missing_ok=True)  # going on would end the same way
            raise InputError(
                f"The loss is not finite (NaN or infinity) at step {self._progress.step + 1}, so "
                f"no adapter was saved. Lower --learning-rate, or check that the weights of "
                f"{self._base.name} are sound."
            ) from error
        if self._held_out:
            self._load_weights(self._history.best_weights)
        report = self._report()
        self._save(out, report)
        return report

    def _train(self, out: Path, optimizer: torch.optim.Optimizer) -> None:
        progress = self._progress
        checks = validation.steps_to_check(self.recipe, len(self._held_out))
        steps = self.recipe.steps
        with tqdm(total=steps, initial=progress.step, unit="step", smoothing=0.02) as bar:
            while progress.step < steps:
                for batch in self.curriculum.round(progress.step, self._rehearsal):
                    self._step(batch, optimizer)
                    if progress.step in checks:
                        rows = self._score(abstains=self._abstains)
                        self._history.add(progress.step, rows, self.weights)
                    bar.update()
                bar.set_postfix_str(self._status())
                self._save_state(out, optimizer)

    def _step(self, batch: list[Example], optimizer: torch.optim.Optimizer) -> None:
        recipe = self.recipe
        progress = self._progress
        done = progress.step / recipe.steps
        warming_up = (progress.step + 1) / (recipe.steps * _WARM_UP)
        decaying = 2 * (1 - done)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(warming_up, 1, decaying)

        with self._autocast():
            loss = self.batch_loss(batch, done)
        loss.backward()
        gradient_norm = nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
        if not (loss.isfinite() and gradient_norm.isfinite()):
            raise FloatingPointError
        optimizer.step()
        optimizer.zero_grad()

        progress.step += 1
        for example in batch:
            if example.number is not None:
                progress.first_seen.setdefault(example.number, progress.step)

    def _autocast(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.recipe.bfloat16)

    def _score(self, *, abstains: bool) -> validation.Rows:
        model = validation.InTraining(self._base, self.network.get_base_model(), abstains=abstains)
        with self._autocast():
            return validation.score(model, self._held_out)

    def _status(self) -> str:
        """The topics with the highest losses, and the latest held-out score."""
        worst = sorted(self.curriculum.memory.losses.items(), key=lambda item: -item[1])
        parts = [f"{topic.split(':')[0] or 'loss'} {loss:.2f}" for topic, loss in worst]
        parts = parts[:_TOPICS_SHOWN]
        if scores := self._history.f1:
            parts.append(f"held-out F1 {scores[max(scores)]:.1f}")
        return ", ".join(parts)

    def _load_weights(self, weights: dict[str, Tensor]) -> None:
        for name, weight in self.weights.items():
            weight.data.copy_(weights[name])

    def _report(self) -> Report:
        best_step = self._history.best_step or self.recipe.steps
        return Report(
            base=self._base,
            abstains=self._abstains,
            recipe=self.recipe,
            given=len(self._split.training),
            usable=len(self.samples),
            unanswerable=sum(sample.unanswerable for sample in self.samples),
            seen=sum(step <= best_step for step in self._progress.first_seen.values()),
            best_step=best_step,
            rehearsed_share=self._rehearsal.share if self._rehearsal else 0,
            kept=len(self._split.kept),
            held_out_source=self._split.source,
            scores=self._scores() if self._held_out else None,
        )

    def _scores(self) -> HeldOutScores:
        history = self._history
        before = validation.results(history.before)
        after = validation.results(history.best_rows)
        paired = [row.against(other) for row, other in zip(after, before, strict=True)]
        rows = zip(self._split.held_out, history.before, strict=True)
        scored = [question for question, row in rows if row]
        found = summary.summarize(paired, questions.for_resampling(scored))
        assert found  # every held-out question has a known answer
        return HeldOutScores(
            summary=found,
            before=before,
            after=after,
            f1_by_step=history.f1,
            overlap=questions.overlap(self._split),
        )

    def _save(self, out: Path, report: Report) -> None:
        segments = self.encoder.uses_segments
        packed = adapters.packed(self.network, self._inherited, self._base, segments=segments)
        config = json.dumps(packed.config.to_dict(), indent=2, sort_keys=True, default=sorted)
        files = {
            folder.WEIGHTS: packed.weights,
            folder.CONFIG: config.encode(),
            cards.CARD: report.card(segments=segments).encode(errors="replace"),
        }
        if self._held_out:
            files[HELD_OUT_FILE] = writing.json_lines(self._held_out).encode()
        folder.write(out, files)
        if not self._held_out:
            (out / HELD_OUT_FILE).unlink(missing_ok=True)  # that of an adapter now replaced
        (out / folder.UNFINISHED).unlink()

    @cached_property
    def _run_id(self) -> str:
        """A digest of all that the result depends on, the base's weights and tokenizer included."""
        base = self._base
        model = (base.revision, base.settings, base.abstains, self._inherited.rank)
        given = (model, self.recipe, self.samples, self._held_out, self._split.kept)
        return hashlib.sha256(repr(given).encode()).hexdigest()

    def _save_state(self, out: Path, optimizer: torch.optim.Optimizer) -> None:
        state = {
            "run": self._run_id,
            "progress": vars(self._progress),
            "memory": vars(self.curriculum.memory),
            "history": vars(self._history),
            "optimizer": optimizer.state_dict(),
            "weights": {name: weight.data for name, weight in self.weights.items()},
        }
        content = io.BytesIO()
        torch.save(state, content)
        folder.write(out, {folder.UNFINISHED: content.getvalue()})

    def _resume(self, out: Path, optimizer: torch.optim.Optimizer, *, overwrite: bool) -> None:
        run_id = self._run_id
        saved = out / folder.UNFINISHED
        if not saved.exists():
            if (out / _OLDER_STATE).exists():
                warn(f"{out / _OLDER_STATE} is not from this version, and is left alone.")
            return
        try:
            state = torch.load(saved, map_location=self.device, weights_only=True)
            is_ours = state["run"] == run_id
        except Exception:  # the errors of a damaged pickle share no base class
            warn(f"{saved} cannot be read, so the run starts over.")
            return
        if not is_ours and overwrite:
            return
        if not is_ours:
            raise InputError(
                f"{out} holds an unfinished run with other data, settings or base weights. Change "
                "--out, or add --overwrite to start over."
            )
        self._progress = _Progress(**state["progress"])
        self.curriculum.memory = Memory(**state["memory"])
        self._history = validation.History(**state["history"])
        optimizer.load_state_dict(state["optimizer"])
        self._load_weights(state["weights"])


def _all_for_training(samples: Sequence[Sample]) -> Split:
    return Split([Question(sample, {}) for sample in samples], held_out=[])


def _trainable(network: nn.Module) -> dict[str, Tensor]:
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


def _logits(output: Any) -> Tensor:
    """Shape: (example, token, 2)."""
    return torch.stack([output.start_logits, output.end_logits], dim=-1).float()


def _use_bfloat16(network: Any) -> None:
    # Autocast would otherwise convert the frozen weights anew on every step.
    for module in network.modules():
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            module.to(torch.bfloat16)
    network.set_attn_implementation("eager")  # the fused backward is slow in bfloat16
