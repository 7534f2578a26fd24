"""The rule that finds entities, and phase 2's signal."""

import pytest
import torch

import visbert
from visbert.core.sample import Sample
from visbert.measure import entities
from visbert.model import checkpoints, models


def words(tiny, context):
    encoder = models.get(checkpoints.resolve(tiny)).encoder
    window = encoder.windows(Sample("Who?", context))[0]
    return entities.Links(entities.word_tensors(window)), [*entities.context_words(window).values()]


def test_mentions_are_names_and_phrases_with_an_article():
    text = "In Paris , Marie Curie hired a young chemist quickly . The chemist worked .".split()
    found = [" ".join(text[at] for at in mention) for mention in entities.mentions(text)]
    assert found == ["Paris", "Marie Curie", "a young chemist", "The chemist"]


def test_mentions_that_share_a_word_are_linked(tiny):
    found, texts = words(tiny, "Marie Curie met Ivo. Curie sold a loaf.")
    pairs = {(texts[a], texts[b]) for a, b in found.linked().triu().nonzero()}
    assert pairs == {("Marie", "Curie"), ("a", "loaf")}


def test_nearness_in_the_text_does_not_move_the_signal_of_entities(tiny):
    found, _ = words(tiny, "Mira sold the bread to a baker in the garden, and the bread went")
    linked, owner = found.linked(), found.pooling.argmax(0)
    near = 1 / (1.0 + found.apart)
    similarity = torch.stack([near, near + 0.25 * linked])[:, owner][:, :, owner]
    assert found.contrast(similarity, linked).tolist() == pytest.approx([0, 0.25], abs=1e-6)


@pytest.mark.parametrize("context", ["x", "…", "居里夫人发现了镭。"])
def test_a_text_without_mentions_has_no_signal_for_phase_2(tiny, context):
    layers = visbert.analyze("Who?", context, model=tiny).layers
    assert {layer.signals.relations for layer in layers} == {0}
