"""Trying added sentences on a model until its answer flips."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product

from visbert.core.errors import InputError
from visbert.core.progress import Progress, silent
from visbert.core.sample import MAX_CONTEXT_CHARACTERS, Sample
from visbert.core.sentences import around, sentences
from visbert.core.text import is_blank
from visbert.lab import writer
from visbert.lab.probes import PLACES, inserted
from visbert.lab.trial import Original, Trial
from visbert.lab.tries import Try
from visbert.lab.writer import KINDS, Kind
from visbert.model import answering, models
from visbert.model.checkpoints import Checkpoint

MOST_TRIES = 6
"""The most tries of each kind. With the clean run and one without the fact, that is 14 passes."""
_RIVALS = 3
REFUSALS = {
    "unanswerable": "This question has no answer to defend. Attack one that has.",
    "unwritten": "No sentence could be written: that needs an English question that asks who, "
    "what, when or the like. Add a sentence of your own and compare.",
    "full": "The context has no room for another sentence. Shorten it a little.",
}


class Attack:
    """An attack on one sample. Without a known answer, the clean prediction counts as true."""

    def __init__(self, sample: Sample, checkpoint: Checkpoint, progress: Progress = silent) -> None:
        if sample.unanswerable:
            raise InputError(REFUSALS["unanswerable"])
        self._checkpoint = checkpoint  # not the model, which a paused attack would keep in memory
        model = models.get(checkpoint)
        sample = model.encoder.fit(sample)
        reading = answering.read(model, sample, progress)
        self.clean = answering.required(reading.answer, checkpoint.name)
        self._original = Original(sample, self.clean, reading.no_answer)
        self.already_wrong = not self._original.right
        self._rivals: list[str] | None = None
        self._done: dict[Kind, list[Try]] = {kind: [] for kind in KINDS}

    def tries(self, kind: Kind | None = None) -> Iterator[Try]:
        """Yield the tries of one kind; by default distractors, then denials if none flips it."""
        for number in count():
            if (attempt := self.attempt(number, kind)) is None:
                return
            yield attempt

    def attempt(self, number: int, kind: Kind | None, progress: Progress = silent) -> Try | None:
        """Return try `number`, or None past the last. A try that raised runs again if asked for."""
        for each in (kind,) if kind else KINDS:
            done = self._done[each]
            while (made := len(done)) <= number and (option := self._next(each, progress)):
                done[made : made + 1] = [self.run(each, *option, progress)]
            if number < len(done):
                return done[number]
            if any(attempt.flipped for attempt in done):
                break
            number -= len(done)
        return None

    def _next(self, kind: Kind, progress: Progress) -> tuple[str, str, Sample] | None:
        """Choose the next try: each sentence once, then the most harmful in the other places."""
        done = self._done[kind]
        if self.already_wrong or len(done) == MOST_TRIES or any(t.flipped for t in done):
            return None
        left, seen = {t.sentence: t.truth for t in done}, {t.context for t in done}
        untried = (o for o in self._options(kind, progress) if o[2].context not in seen)
        return min(untried, key=lambda option: left.get(option[0], -1), default=None)

    def _options(self, kind: Kind, progress: Progress) -> list[tuple[str, str, Sample]]:
        if self._rivals is None:
            self._rivals = self._spans_without_the_fact(progress)
        written = writer.write(kind, self._original.defended, self._rivals)
        if not written:
            raise InputError(REFUSALS["unwritten"])
        known = self._original.sample.answers  # our sentences leave them true
        options = [
            (sentence, place, replace(inserted(self._original, sentence, place), answers=known))
            for sentence, place in product(written, PLACES)
        ]
        if max(len(attacked.context) for *_, attacked in options) > MAX_CONTEXT_CHARACTERS:
            raise InputError(REFUSALS["full"])
        return options

    def _spans_without_the_fact(self, progress: Progress) -> list[str]:
        """The model's best answers from the other sentences: wrong ones that stay on the topic."""
        sample = self._original.defended
        start, end = around(self.clean.span, sentences(sample.context))
        rest = sample.context[:start] + sample.context[end:]
        if is_blank(rest):
            return []
        model = models.get(self._checkpoint)
        reading = answering.read(model, Sample(sample.question, rest), progress)
        assert reading.forward.logits is not None
        [spans], _ = answering.candidates(
            reading.window, rest, reading.forward.logits[None], _RIVALS
        )
        return [span.text for span in spans]

    def run(
        self, kind: Kind, sentence: str, place: str, attacked: Sample, progress: Progress = silent
    ) -> Try:
        trial = Trial(self._original, attacked)
        reading = answering.read(models.get(self._checkpoint), attacked, progress)
        answer, logits = reading.answer, reading.forward.logits
        assert answer and logits is not None
        span = trial.true_span(answer)
        truth = round(float(answering.probability(reading.window, logits, span)), 4) if span else 1
        verdict, _, notice = trial.judge(answer, reading.no_answer)
        said = answer.text, answer.probability, truth, verdict, notice
        return Try(sentence, place, attacked.context, *said, kind, reading.no_answer)
