"""The starter samples, written for this project in the manner of each data set.

In the TOML files of lists/, [[double brackets]] mark the answer and {1 braces} a supporting fact
with its hop. Without braces, the fact is the answer's sentence. A context without brackets has no
answer.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.datasets import babi
from visbert.gallery import LAB, TASKS, reworded
from visbert.gallery.entries import Job
from visbert.lab.probes import probe
from visbert.lab.trial import Original, Side
from visbert.model.checkpoints import BUILT_IN, TEXT_MODELS, Checkpoint

_LISTS = Path(__file__).parent / "lists"
_MARK = re.compile(r"(\[\[|\]\]|\{\d |\})")
_CREDIT = "Written for VisBERT."

Item = dict[str, Any]
"""One table of a TOML list."""


def jobs() -> Iterator[Job]:
    """A job for each starter, in the order of the picker."""
    questions = {job.id: job for job in _questions()}
    yield from questions.values()
    for id, item in _items(LAB).items():
        yield _comparison(f"{LAB}-{id}", item, questions[item["of"]])
    for id, item in _items(TASKS).items():
        yield _text(f"{TASKS}-{id}", item)


def listed_jobs() -> list[Job]:
    """The jobs of the starters that the picker lists."""
    every = list(jobs())
    unlisted = reworded({job.id for job in every})
    return [job for job in every if job.id not in unlisted]


def _items(name: str) -> dict[str, Item]:
    return tomllib.loads((_LISTS / f"{name}.toml").read_text(encoding="utf-8"))


def _questions() -> Iterator[Job]:
    for name, checkpoint in BUILT_IN.items():
        credit = (
            f"A starter: written for VisBERT in the manner of {checkpoint.title}, not part of it."
        )
        for id, item in _items(name).items():
            yield Job(f"{name}-{id}", "starter", name, _sample(item), checkpoint, credit, why=True)


def _comparison(id: str, item: Item, original: Job) -> Job:
    before = Side(original.sample, original.checkpoint)
    after = before
    if "model" in item:
        after = Side(original.sample, BUILT_IN[item["model"]])
    elif "base" in item:
        before = Side(original.sample, Checkpoint(item["base"], item["base"], item["commit"]))
    else:
        after = Side(_edited(original.sample, item), original.checkpoint)
    sample = replace(after.sample, topic=item["topic"])
    return Job(id, "starter", LAB, sample, after.checkpoint, _CREDIT, before=before)


def _edited(sample: Sample, item: Item) -> Sample:
    if "probe" in item:
        return probe(item["probe"], Original(sample, None))
    sentences = [item.get("start"), sample.context, item.get("end")]
    return Sample(sample.question, " ".join(filter(None, sentences)), sample.answers)


def _text(id: str, item: Item) -> Job:
    models = {checkpoint.title: checkpoint for checkpoint in TEXT_MODELS.values()}
    topic = item.get("topic") or item["model"]
    sample = Sample("", item["text"], topic=topic, pair=item.get("pair", ""))
    before = Side(sample, models[item["beside"]]) if "beside" in item else None
    return Job(id, "starter", TASKS, sample, models[item["model"]], _CREDIT, before=before)


def _sample(item: Item) -> Sample:
    context, spans = _without_marks(item["context"].strip())
    answer = spans.pop("answer", None)
    return Sample(
        question=item["question"],
        context=context,
        answers=(answer.cut(context), *item.get("also", ())) if answer else (),
        answer_span=answer,
        facts=tuple(spans[hop] for hop in sorted(spans)) or None,
        unanswerable=answer is None,
        topic=babi.topic(item["task"]) if "task" in item else item["topic"],
    )


def _without_marks(marked: str) -> tuple[str, dict[str, Span]]:
    """The plain text, and the span of each mark: "answer", or a supporting fact's hop."""
    text = ""
    hop = ""
    starts = {}
    spans = {}
    for part in _MARK.split(marked):
        if not _MARK.fullmatch(part):
            text += part
        elif part == "[[":
            starts["answer"] = len(text)
        elif part.startswith("{"):
            hop = part[1]
            starts[hop] = len(text)
        else:
            name = "answer" if part == "]]" else hop
            spans[name] = Span(starts[name], len(text))
    return text, spans
