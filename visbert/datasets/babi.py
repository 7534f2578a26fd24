"""bAbI (Weston et al. 2015): numbered lines as published, or one row per story on the Hub."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from visbert.core.answers import occurrences
from visbert.core.errors import InputError
from visbert.core.sample import MAX_RECORD_CHARACTERS, Sample
from visbert.core.text import Span
from visbert.datasets.records import Record, Skipped, check_length, filled

TASKS = {
    1: "Single supporting fact",
    2: "Two supporting facts",
    3: "Three supporting facts",
    4: "Two-argument relations",
    5: "Three-argument relations",
    8: "Lists and sets",
    11: "Basic coreference",
    12: "Conjunction",
    13: "Compound coreference",
    14: "Time reasoning",
    15: "Basic deduction",
    16: "Basic induction",
    20: "Agents' motivations",
}
"""The tasks that a span can answer: 8 and 20 only in part."""

LINE = re.compile(r"\s*(\d{1,9})\s+(\S.*)")
_TABBED = re.compile(r"([^\t]+)\t\s*+(\d[\d\s]*)")
_SPACED = re.compile(r"(\S.*?)\s++(\d[\d\s]*+)")
_MOST_ANSWER_CHARACTERS = 3_000
_PRONOUN = re.compile(r"\b(he|she|they)\b")
_PLURALS = {"wolf": "wolves", "mouse": "mice"}


class Line(NamedTuple):
    number: int
    text: str
    answer: str = ""
    facts: tuple[int, ...] = ()


def topic(task: int | None) -> str:
    """A task's number and name, as the gallery lists it."""
    if task is None:
        return ""
    return f"Task {task}: {TASKS[task]}" if task in TASKS else f"Task {task}"


def task_of(path: Path) -> int | None:
    """Both layouts name the task in the path: qa2_…_test.txt, or en-qa2/test/0000.parquet."""
    found = re.findall(r"(?<![a-z])qa(\d+)", "/".join(path.parts[-3:]))
    return int(found[-1]) if found else None


def read_text(lines: Iterable[str], task: int | None) -> Iterator[Sample | Skipped]:
    """The questions of a published file. A story begins where the numbers begin again."""
    story = _Story(0, task)
    last = None
    for place, raw in enumerate(lines, 1):
        if not raw.strip():
            continue
        line = _parse(raw.strip())
        if line is None:
            yield Skipped(f"line {place}", "it is neither a numbered sentence nor a bAbI question")
            continue
        if last is None or line.number <= last:
            story = _Story(story.number + 1, task)
        last = line.number
        yield from story.read(line)


def _parse(raw: str) -> Line | None:
    line = LINE.fullmatch(raw)
    if line is None:
        return None
    question, mark, rest = line[2].rpartition("?")
    if not mark:
        return Line(int(line[1]), line[2])
    # Where spaces took the place of the tabs, the answer ends before the last run of numbers.
    rest = rest.strip()
    if len(rest) >= _MOST_ANSWER_CHARACTERS:
        return None
    given = _TABBED.fullmatch(rest) or _SPACED.fullmatch(rest)
    if not given:
        return None
    return Line(int(line[1]), question + mark, given[1].strip(), tuple(map(int, given[2].split())))


def read_row(row: Record, number: int, task: int | None) -> Iterator[Sample | Skipped]:
    """The questions of one story, as the Hub stores it."""
    lines = row["story"]
    if isinstance(lines, dict):
        lines = [dict(zip(lines, line, strict=True)) for line in zip(*lines.values(), strict=True)]
    story = _Story(number, task)
    for line in lines:
        facts = tuple(map(int, line["supporting_ids"]))
        yield from story.read(Line(int(line["id"]), line["text"].strip(), line["answer"], facts))


class _Story:
    """A story's sentences so far, which are the context of its next question."""

    def __init__(self, number: int, task: int | None) -> None:
        self.number = number
        self._task = task
        self._context = ""
        self._length = 0
        self._parts: list[Span] = []
        self._places: dict[int, Span] = {}

    def read(self, line: Line) -> Iterator[Sample | Skipped]:
        if not line.answer:
            self._add_sentence(line)
            return
        prefix = f"qa{self._task}" if self._task else "story"
        id = f"{prefix}-{self.number}-{line.number}"
        try:
            yield self._to_sample(line, id)
        except InputError as error:
            yield Skipped(f"id {id}", str(error))

    def _add_sentence(self, line: Line) -> None:
        start = self._length
        self._length += len(line.text) + 1
        if self._length - 1 > MAX_RECORD_CHARACTERS:
            return
        self._context += line.text + " "
        self._places[line.number] = Span(start, self._length - 1)
        # "Then she went…" means nothing without the sentence before it.
        if self._parts and _PRONOUN.search(line.text):
            start = self._parts.pop().start
        self._parts.append(Span(start, self._length))

    def _to_sample(self, line: Line, id: str) -> Sample | Skipped:
        check_length(self._length - 1, "context")
        question = filled(line.text, "question")
        answer = filled(line.answer, "answer")
        if not line.facts or not all(number in self._places for number in line.facts):
            raise InputError("a supporting fact is not a sentence of its story")
        facts = tuple(self._places[number] for number in line.facts)
        span = _answer_span(answer, facts, self._context)
        if span is None:
            return Skipped(f"id {id}", "the answer is not a span of the story", damaged=False)
        return Sample(
            question=question,
            context=self._context.rstrip(),
            answers=tuple(dict.fromkeys([span.cut(self._context), answer])),
            answer_span=span,
            facts=facts,
            id=id,
            topic=topic(self._task),
            parts=tuple(self._parts),
            drop="oldest",
        )


def _answer_span(answer: str, facts: tuple[Span, ...], context: str) -> Span | None:
    if answer in ("yes", "no"):  # "no longer in the garden" does not answer "no"
        return None
    for fact in dict.fromkeys(reversed(facts)):
        for form in (answer, _PLURALS.get(answer, answer + "s")):
            if found := occurrences(form, fact.cut(context)):
                return found[-1].shifted(fact.start)
    return None
