"""Trying added sentences on a model until its answer flips."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from visbert.core.answers import abstains
from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.core.sample import MAX_CONTEXT_CHARACTERS, Sample
from visbert.lab import writer
from visbert.lab.probes import PLACES, inserted
from visbert.lab.trial import Original, Trial
from visbert.lab.tries import Obstacle, Try
from visbert.lab.writer import KINDS, Kind
from visbert.model import answering, models
from visbert.model.checkpoints import Checkpoint

MOST_TRIES = 6
"""The most tries of each kind. With the clean run, that is 13 passes."""
REFUSALS = {
    "unanswerable": "This question has no answer to defend. Attack one that has.",
    "full": "The context has no room for another sentence. Shorten it a little.",
}


class Candidate(NamedTuple):
    """A sentence in one place of the context, before the model has read it."""

    kind: Kind
    sentence: str
    place: str
    attacked: Sample


class Attack:
    """An attack on one sample. Without a known answer, the clean prediction counts as true.

    It remembers each try, so going through the tries again runs the model only for new ones.
    """

    def __init__(self, sample: Sample, checkpoint: Checkpoint, progress: Progress = silent) -> None:
        if sample.unanswerable:
            raise InputError(REFUSALS["unanswerable"])
        self._checkpoint = checkpoint  # not the model, which a paused attack would keep in memory
        model = models.get(checkpoint)
        sample = model.encoder.fit(sample)
        best = answering.read(model, sample, progress)
        self.clean = answering.required(best.answer, checkpoint.name)
        """The best span before the attack."""
        self.original = Original(sample, self.clean, best.no_answer)
        self._tried: dict[str, Try] = {}

    def obstacle(self, kind: Kind | None = None) -> Obstacle | None:
        """Why there is no try of this kind, or of any. None if there is one."""
        if self.original.said is None:
            return "abstains"
        if not self.original.right:
            return "wrong"
        if not any(self.sentences(each) for each in _kinds(kind)):
            return "unwritten"
        return None

    def tries(self, kind: Kind | None = None, progress: Progress = silent) -> Iterator[Try]:
        """Yield tries until one flips the answer: distractors and then denials, or one kind."""
        if self.obstacle(kind):
            return
        for each in _kinds(kind):
            for attempt in self._tries_of(each, progress):
                yield attempt
                if attempt.flipped:
                    return

    def attempt(self, number: int, kind: Kind | None, progress: Progress = silent) -> Try | None:
        """Return try `number`, or None past the last."""
        return next(islice(self.tries(kind, progress), min(number, 2 * MOST_TRIES), None), None)

    def sentences(self, kind: Kind) -> list[str]:
        """The sentences of one kind."""
        return writer.write(kind, self.original.defended)

    def _tries_of(self, kind: Kind, progress: Progress) -> Iterator[Try]:
        """Try each sentence once, and then the most harmful one in its other places."""
        candidates = self._candidates(kind)
        truth_left = {candidate.sentence: -1.0 for candidate in candidates}
        for _ in range(min(MOST_TRIES, len(candidates))):
            candidate = min(candidates, key=lambda each: truth_left[each.sentence])
            candidates.remove(candidate)
            attempt = self.run(candidate, progress)
            truth_left[candidate.sentence] = attempt.truth
            yield attempt

    def _candidates(self, kind: Kind) -> list[Candidate]:
        """Each sentence in each place. Two places that give the same text count as one."""
        known = self.original.sample.answers  # our sentences leave them true
        by_context: dict[str, Candidate] = {}
        for sentence in self.sentences(kind):
            for place in PLACES:
                attacked = replace(inserted(self.original, sentence, place), answers=known)
                if len(attacked.context) > MAX_CONTEXT_CHARACTERS:
                    raise InputError(REFUSALS["full"])
                by_context.setdefault(attacked.context, Candidate(kind, sentence, place, attacked))
        return list(by_context.values())

    def run(self, candidate: Candidate, progress: Progress = silent) -> Try:
        """Let the model read one candidate, and judge what it says."""
        context = candidate.attacked.context
        if context in self._tried:
            return self._tried[context]
        best = answering.read(models.get(self._checkpoint), candidate.attacked, progress)
        assert best.answer
        assert best.forward.logits is not None
        trial = Trial(self.original, candidate.attacked)
        judgement = trial.judge(best.answer, best.no_answer)
        span = trial.true_span(best.answer)
        truth = float(answering.probability(best.window, best.forward.logits, span)) if span else 1
        self._tried[context] = Try(
            sentence=candidate.sentence,
            place=candidate.place,
            context=context,
            answer=best.answer.text,
            probability=best.answer.probability,
            truth=round(truth, 4),
            verdict=judgement.verdict,
            notice=judgement.notice,
            kind=candidate.kind,
            no_answer=best.no_answer,
            abstained=abstains(best.no_answer),
        )
        return self._tried[context]


def _kinds(kind: Kind | None) -> tuple[Kind, ...]:
    return (kind,) if kind else KINDS
