"""No sentence of a cached sample may be at odds with a number or a sentence that stands near it."""

import re

import visbert
from tests.conftest import CONTEXT, QUESTION
from visbert import gallery


def contradictions(analysis):
    """The sentences as a reader meets them, against what the panels draw."""
    layers, answer, paths = analysis.layers, analysis.answer, analysis.paths
    missed = analysis.verdict in ("wrong", "partly")
    doubted = any("no answer" in notice for notice in analysis.notices)
    in_a_fact = any(map(answer.span.overlaps, analysis.facts))
    for _, text, at in analysis.diagnosis:
        leader, *others = layers[at].candidates
        if (named := re.search(r"layer (\d+)", text)) and int(named[1]) != at:
            yield f"'{text}' jumps to layer {at}"
        if "no close rival" in text:
            for first, *rest in (layer.candidates for layer in layers[at:]):
                if first.span != answer.span or (rest and rest[0][3] * 3 > first.probability):
                    yield f"'{text}' beside the candidates {[first, *rest]}"
            if missed or doubted or len(analysis.diagnosis) > 1:
                yield f"'{text}' beside a miss or a doubt"
        if "is a close rival" in text and not (others and others[0][3] * 3 >= answer.probability):
            yield f"'{text}' beside the candidates {others}"
        if "still leads" in text and leader.span.overlaps(answer.span):
            yield f"'{text}' where the answer leads"
        if "closest to" in text:
            ranked = sorted(zip(layers[at].closeness, analysis.sentences, strict=True))
            (second, _), (best, closest) = ranked[-2:]
            if best - second < 0.01 or any(map(closest.overlaps, analysis.facts)):
                yield f"'{text}' beside the closeness {layers[at].closeness}"
        if re.match(
            "Too|Other edges|Another|The wrong|Right sent|It matched|The answer comes", text
        ):
            if not missed:
                yield f"'{text}' under the verdict {analysis.verdict}"
            if ("Right sentence" in text and not in_a_fact) or (
                re.search("wrong sentence|comes from", text) and in_a_fact
            ):
                yield f"'{text}' beside the marked facts"
    if paths:
        yield from _in_the_paths(analysis)


def _in_the_paths(analysis):
    known, predicted, _, text = analysis.paths
    if (known.ranks[-1] == 1) != (analysis.verdict == "right"):
        yield f"the true answer ends at rank {known.ranks[-1]} under {analysis.verdict}"
    if ("never leads" in text) == (1 in known.ranks):
        yield f"'{text}' beside the ranks {known.ranks}"
    if (since := re.search(r"from layer (\d+) on", text)) and int(since[1]) != analysis.settled:
        yield f"'{text}' beside settling at layer {analysis.settled}"
    for number, layer in enumerate(analysis.layers):
        for rank, candidate in enumerate(layer.candidates, 1):
            charted = predicted.ranks[number], predicted.probabilities[number]
            if candidate.span == analysis.answer.span and charted != (rank, candidate.probability):
                yield f"the path has {charted} at layer {number}, beside {candidate} at {rank}"


def cached_questions():
    for entry in gallery.Gallery().entries:
        if entry.kind == "starter":
            document = visbert.load(gallery.STARTERS / f"{entry.id}.json")
            sides = [document.before, document.after] if hasattr(document, "before") else [document]
            yield from ((entry.id, side) for side in sides if side.answer)


def test_no_cached_sample_contradicts_itself():
    found = {id: list(contradictions(analysis)) for id, analysis in cached_questions()}
    assert len(found) > 50
    assert {id: pairs for id, pairs in found.items() if pairs} == {}


def test_the_first_releases_contradiction_would_be_found():
    old = visbert.load(gallery.STARTERS.parent / "tests/stored/0.1.0/saved/comparison.json").after
    assert any("no close rival" in pair for pair in contradictions(old))


def test_typed_text_gets_one_figure_for_how_sure_the_model_is(run):
    answer = run("ask", QUESTION, CONTEXT)[1].split("\n\n")[0]
    assert "Probability" in answer and answer.count("%") == 1
