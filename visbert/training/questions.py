"""The questions of a run: those it can learn from, and those held out. No torch is imported."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from visbert.core.errors import InputError
from visbert.core.results import Extra
from visbert.core.sample import Sample
from visbert.datasets import Dataset
from visbert.model.encoding import Encoder
from visbert.studies import estimates

FEWEST_TO_SPLIT = 40
_HELD_OUT_SHARE = 0.2
_FEWEST_HELD_OUT = 10
_MOST_HELD_OUT = 500
"""The aim for a large file. More would slow each check, and tell little more."""
_MOST_NAMED = 3


class Question(NamedTuple):
    """A sample, and the other columns of its row."""

    sample: Sample
    extra: Extra


class Split(NamedTuple):
    """The questions to train on, and those to score."""

    training: list[Question]
    held_out: list[Question]
    source: str = ""
    """How the held-out questions were chosen, or why there are none, in words."""
    kept: tuple[Sample, ...] = ()
    """Questions that the model should answer as it did before training."""


def of_datasets(datasets: Iterable[Dataset]) -> list[Question]:
    """The questions of several files, in their order."""
    questions: list[Question] = []
    for dataset in datasets:
        questions += map(Question, dataset.samples, dataset.extras)
    return questions


def split(questions: list[Question], seed: int) -> Split:
    """Hold out a seeded fifth: whole articles if there are enough, or else whole passages."""
    scored = sum(question.sample.is_known for question in questions)
    if scored < FEWEST_TO_SPLIT:
        why = f"that takes {FEWEST_TO_SPLIT} questions with known answers, and there are {scored}"
        return Split(questions, [], why)

    aim = min(max(round(scored * _HELD_OUT_SHARE), _FEWEST_HELD_OUT), _MOST_HELD_OUT)
    units = {"passages": passages(questions)}
    articles = passages(questions, by_article=True)
    if estimates.FEWEST_ARTICLES <= len(set(articles)) < len(set(units["passages"])):
        units = {"articles": articles} | units

    for unit, groups in units.items():
        if chosen := _choose(questions, groups, aim, Random(seed)):
            result = Split([], [], f"{len(chosen):,} of the {len(set(groups)):,} {unit}")
            for question, group in zip(questions, groups, strict=True):
                is_held_out = group in chosen and question.sample.is_known
                (result.held_out if is_held_out else result.training).append(question)
            return result
    return Split(questions, [], "the questions are on too few passages")


def _choose(questions: list[Question], groups: list[int], aim: int, random: Random) -> set[int]:
    """Groups with at least `aim` scored questions, and at most twice that. Empty if none fit."""
    pairs = zip(groups, questions, strict=True)
    sizes = Counter(group for group, question in pairs if question.sample.is_known)
    chosen: set[int] = set()
    count = 0
    for group in random.sample(list(sizes), len(sizes)):
        if count + sizes[group] <= 2 * aim:
            chosen.add(group)
            count += sizes[group]
        if count >= aim:
            return chosen
    return set()


def passages(questions: Sequence[Question], *, by_article: bool = False) -> list[int]:
    """For each question, the index of one question on its passage, or on an edited copy of it.

    With `by_article`, the passages of one article count as one.
    """
    from scipy.cluster.hierarchy import DisjointSet

    # An older stress table names only its originals' ids. Ids are otherwise no link between
    # questions, since every file without ids numbers its rows from 1.
    ids = {_original_id(question) for question in questions}
    groups = DisjointSet(range(len(questions)))
    first_with: dict[str, int] = {}
    for number, question in enumerate(questions):
        keys = list(_passage_keys(question))
        if question.sample.id and question.sample.id in ids:
            keys.append(f"id {question.sample.id}")
        if by_article and _article(question.sample):
            keys.append(f"article {_article(question.sample)}")
        for key in keys:
            groups.merge(number, first_with.setdefault(key, number))
    return [groups[number] for number in range(len(questions))]


def _passage_keys(question: Question) -> Iterator[str]:
    sample = question.sample
    yield estimates.passage_id(sample.context)
    if sample.drop == "oldest":  # a bAbI story grows from question to question
        yield f"story {sample.id.rpartition('-')[0]}"
    if original := question.extra.get("original_passage"):
        yield str(original)
    if original_id := _original_id(question):
        yield f"id {original_id}"


def _original_id(question: Question) -> str:
    """The id of the question that this one is an edited copy of, if nothing else says that."""
    given = question.extra.get("original_id")
    if given is None or question.extra.get("original_passage"):
        return ""
    return str(given).removesuffix(".0") if isinstance(given, float) else str(given)


def _article(sample: Sample) -> str:
    """A sample's article, if it names one. In bAbI and HotpotQA the topic is a kind of question."""
    return sample.topic if sample.drop == "nothing" else ""


def overlap(split: Split) -> int:
    """How many held-out questions are on a passage that is trained on."""
    groups = passages([*split.training, *split.held_out])
    trained = set(groups[: len(split.training)])
    return sum(group in trained for group in groups[len(split.training) :])


def for_resampling(questions: Sequence[Question]) -> list[Sample]:
    """The samples, with one context for all copies of a passage: intervals resample it whole."""
    samples = []
    for question, first in zip(questions, passages(questions), strict=True):
        samples.append(replace(question.sample, context=questions[first].sample.context))
    return samples


class Usable(NamedTuple):
    """The samples that a model can learn from, and why the others were left out."""

    samples: list[Sample]
    dropped: dict[str, list[str]]
    """For each reason, the ids of the samples that it applies to."""

    def report(self) -> Iterator[str]:
        """A line for each reason, with the first few ids."""
        for reason, ids in self.dropped.items():
            named = ", ".join(f"{id!r:.60}" for id in ids[:_MOST_NAMED])
            more = " and more" if len(ids) > _MOST_NAMED else ""
            yield f"Not trained on {len(ids):,} (id {named}{more}): {reason}"


def usable(samples: Iterable[Sample], encoder: Encoder) -> Usable:
    """Keep the samples that the model can read, and that have an answer span or no answer."""
    found = Usable([], {})
    for sample in map(Sample.located, samples):
        if fault := _fault(sample, encoder):
            found.dropped.setdefault(fault, []).append(sample.id)
        else:
            found.samples.append(sample)
    return found


def _fault(sample: Sample, encoder: Encoder) -> str:
    if not sample.is_known:
        return "It has no known answer."
    if sample.answer_span:
        answer = sample.answer_span.cut(sample.context)
        if not encoder.count(answer):
            return "The answer has no characters that this model reads."
    elif not sample.unanswerable:
        return "The answer is not in the context. Give it in the context's own words."
    try:
        encoder.windows(sample)
    except InputError as error:
        return str(error)
    return ""
