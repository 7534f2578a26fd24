"""No statement of a cached sample may be at odds with a number that stands near it."""

import re

import pytest

import visbert
from tests.conftest import CONTEXT, QUESTION
from tests.release.conftest import THIRD
from visbert import gallery
from visbert.core.answers import abstains


def contradictions(analysis):
    """What a sample states, by kind and by figure, against what its panels draw."""
    yield from _in_what_it_says(analysis)
    yield from _in_the_diagnosis(analysis)
    if analysis.paths:
        yield from _in_the_paths(analysis)


def layers_named(text):
    return {int(number) for number in re.findall(r"[Ll]ayer (\d+)", text)}


def leader(layer):
    """The span that leads in a layer, or None for no answer."""
    return None if abstains(layer.no_answer) else layer.candidates[0].span


def _in_what_it_says(analysis):
    said = analysis.said.span if analysis.said else None
    if any(token.role == "answer" for token in analysis.tokens) != bool(said):
        yield f"the stars are not those of {analysis.said}"
    if leader(analysis.layers[-1]) != said:
        yield f"the last layer's leader is not {analysis.said}"
    if analysis.abstained and analysis.verdict in ("right", "partly") and analysis.known_answer:
        yield f"no answer is called {analysis.verdict}"
    if any(leader(layer) != said for layer in analysis.layers[analysis.settled :]):
        yield f"another answer leads after layer {analysis.settled}"


def _in_the_diagnosis(analysis):
    missed = analysis.verdict in ("wrong", "partly")
    in_a_fact = any(map(analysis.answer.span.overlaps, analysis.facts))
    for kind, text, layer in analysis.diagnosis:
        if layers_named(text) - {layer}:
            yield f"'{text}' jumps to layer {layer}"
        if (kind == "settled") == missed:
            yield f"'{text}' under the verdict {analysis.verdict}"
        if kind == "settled" and layer != analysis.settled:
            yield f"'{text}' beside settling at layer {analysis.settled}"
        if missed and (kind == "abstained") != analysis.abstained:
            yield f"'{text}' beside {analysis!r}"
        if kind == "other_sentence" and in_a_fact:
            yield f"'{text}' beside the marked facts"


def _in_the_paths(analysis):
    known, predicted, overtaken, text = analysis.paths
    if (known.ranks[-1] == 1) != (analysis.verdict == "right"):
        yield f"the true answer ends at rank {known.ranks[-1]} under {analysis.verdict}"
    if overtaken and layers_named(text) != {overtaken - 1, overtaken}:
        yield f"'{text}' beside being overtaken at layer {overtaken}"
    if analysis.verdict == "right" and layers_named(text) != {analysis.settled}:
        yield f"'{text}' beside settling at layer {analysis.settled}"
    said = analysis.said.span if analysis.said else None
    for number, layer in enumerate(analysis.layers):
        if (predicted.ranks[number] == 1) != (leader(layer) == said):
            yield f"the path has rank {predicted.ranks[number]} at layer {number}"
        for candidate in layer.candidates:
            if candidate.span == said and candidate.probability != predicted.probabilities[number]:
                yield f"the path has another probability than {candidate} at layer {number}"


def cached_questions():
    cached = gallery.Gallery()
    for entry in cached.entries:
        if entry.kind == "starter":
            document = cached.load(entry.id)
            sides = [document.before, document.after] if hasattr(document, "before") else [document]
            yield from ((entry.id, side) for side in sides if side.task == "qa" and side.answer)


@pytest.mark.slow
def test_no_cached_sample_contradicts_itself():
    checked = list(cached_questions())
    assert len(checked) > 50
    assert [(id, found) for id, analysis in checked for found in contradictions(analysis)] == []


def test_a_stored_tick_for_an_abstention_would_be_found():
    assert list(contradictions(visbert.load(THIRD / "saved/abstained-right.json")))


def test_typed_text_gets_one_figure_for_how_sure_the_model_is(run, tiny):
    answer = run("ask", QUESTION, CONTEXT, "--model", tiny)[1].split("\n\n")[0]
    assert answer.count("%") == 1
