"""A lesson's step beside the JSON of its cached sample, as a reader has both on the page."""

import json
import re
from functools import cache

from visbert.gallery import Gallery

GALLERY = Gallery()


@cache
def steps(course):
    return {step["id"]: step for step in GALLERY.catalogue()["lesson"] if step["course"] == course}


class Shown:
    """What a step quotes and the figures that it gives, in whatever words."""

    def __init__(self, course, id):
        self.step = steps(course)[id]
        self.text = " ".join(paragraphs(self.step))
        self.at = self.step["layer"]
        self.quotes = re.findall("“(.*?)”", self.text)
        self.figures = set(re.findall(r"-?\d+(?:\.\d+)?%?", self.text))
        self.data = json.loads(GALLERY.read(self.step["sample"]))
        self.layer = self.data.get("layers", self.data.get("steps"))[self.at]

    def gives(self, probability):
        """Whether the step states this as a percentage, which it never rounds to 0 or 100."""
        return f"{min(max(probability, 0.01), 0.99):.0%}" in self.figures


def paragraphs(step):
    task = step["task"]
    return [*step["text"], *([task["text"], task["result"]] if task else [])]


def minutes_to_read(course):
    texts = [text for step in steps(course).values() for text in paragraphs(step)]
    return len(" ".join(texts).split()) / 200


def cut(text, span):
    return text[span["start"] : span["end"]]


def word_of(data, index):
    token = data["tokens"][index]
    return cut(data["question" if token["role"] == "question" else "context"], token["word"])


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def sentence_of(data, span):
    found = next(s for s in data["sentences"] if s["start"] <= span["start"] < s["end"])
    return words(cut(data["context"], found))
