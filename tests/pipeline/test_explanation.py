"""Why this answer, through the library, the shell, the page's job and the cache."""

import json
import math
import re

import pytest
import torch

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from tests.model.test_models import ARCHITECTURES
from visbert import InputError
from visbert.core import formats
from visbert.core.progress import silent
from visbert.core.sample import Sample
from visbert.core.text import Span
from visbert.gallery.cache import Cache
from visbert.model import checkpoints, models, packing
from visbert.model.attribution import Attribution
from visbert.ui.jobs import Jobs

TEXTS = {"question": QUESTION, "context": CONTEXT}


def text_of(word, texts=TEXTS):
    return texts[word.side][word.start : word.end]


def probability(network, tokenizer, span, muted):
    """With transformers alone."""
    inputs = tokenizer(QUESTION, CONTEXT, return_tensors="pt")
    for side, start, end, _ in muted:
        for at in range(start, end):
            inputs["attention_mask"][0, inputs.char_to_token(0, at, side == "context")] = 0
    context = torch.tensor([side == 1 for side in inputs.sequence_ids()])
    output = network(**inputs)
    first, last = (inputs.char_to_token(0, at, 1) for at in (span.start, span.end - 1))
    starts, ends = (logits[0].masked_fill(~context, -1e9).softmax(0) for logits in output[:2])
    return (starts[first] * ends[last]).item()


@pytest.mark.slow
def test_the_real_model_depends_on_the_words_that_pick_its_answer_out():
    texts = {
        "question": "Where was the bridge built?",
        "context": "The tower was built in Lyon. The bridge was built in Porto. It rained a lot.",
    }
    why = visbert.explain(*texts.values())
    assert why.answer.text == "Porto"
    assert "bridge" in [text_of(word, texts) for word in why.effects]  # it tells Porto from Lyon
    assert why.left < 0.1 and why.kept >= 0.5
    assert why.matching.start > 1 and why.matching.end >= 9


@pytest.fixture
def never_faint(monkeypatch):
    """No span of a tiny model has much probability."""
    for module in ("model.attribution", "pipeline.explanation"):
        monkeypatch.setattr(f"visbert.{module}.FAINT_SPAN", 0)


def test_a_words_weight_is_the_share_that_it_takes_and_the_answers_own_have_none(tiny, never_faint):
    why = visbert.explain(QUESTION, CONTEXT, "the bread", tiny)
    assert list(map(text_of, why.words)) == re.findall(r"\w+", f"{QUESTION} {CONTEXT}")
    assert [(text_of(word), word.weight) for word in why.words[6:8]] == [("the", 0), ("bread", 0)]
    assert {word[:3] for word in why.words if word.weight} == {effect[:3] for effect in why.effects}
    assert sum(word.weight for word in why.words) == pytest.approx(1 - why.left, abs=1e-3)


def effects_by_transformers(model, why):
    steps = range(len(why.effects) + 1)
    found = [probability(*model, why.answer, why.effects[:n]) for n in steps]
    ours = [why.answer.probability, *(effect.probability for effect in why.effects)]
    assert len(ours) > 2 and ours == pytest.approx(found, abs=2e-6)
    return found


def test_each_effect_equals_transformers_with_those_words_masked(never_faint):
    model = tiny_models.build()
    why = visbert.explain(QUESTION, CONTEXT, "Mira", model)
    found = effects_by_transformers(model, why)
    assert found == sorted(found, reverse=True)
    assert why.left == pytest.approx(found[-1] / found[0], abs=1e-3)
    singles = [probability(*model, why.answer, [word]) for word in why.words]
    assert found[0] - found[1] >= (found[0] - min(singles)) / 2


def test_a_faint_span_gets_the_words_that_bring_it_back(monkeypatch):
    model = tiny_models.build()
    plain = visbert.explain(QUESTION, CONTEXT, "Mira", model).answer.probability
    monkeypatch.setattr("visbert.pipeline.explanation.FAINT_SPAN", 1.01 * plain)
    why = visbert.explain(QUESTION, CONTEXT, "Mira", model)
    found = effects_by_transformers(model, why)
    assert found == sorted(found)
    assert not any(word.weight for word in why.words)
    assert (why.left, why.matching) == (1, None)


def test_words_that_leave_a_span_faint_are_not_listed():
    model = models.get(checkpoints.resolve(tiny_models.build()))
    window = model.encoder.windows(Sample(QUESTION, CONTEXT))[0]
    search = Attribution(model, window, Span(20, 24)).search()
    assert search.plain < max(search.steps.values()) < math.log(0.05)
    assert visbert.explain(QUESTION, CONTEXT, "Mira", tiny_models.build()).effects == ()


def test_a_muted_analysis_gives_any_spans_probability_by_its_scores(never_faint):
    model = tiny_models.build()
    why = visbert.explain(QUESTION, CONTEXT, "Mira", model)
    places = [f"{effect.side[0]}{effect.start}" for effect in why.effects]
    muted = visbert.analyze(QUESTION, CONTEXT, model=model, mute=places)
    context = [at for at, token in enumerate(muted.tokens) if token.role in ("context", "answer")]
    own = [n for n, at in enumerate(context) if muted.tokens[at].word == why.answer.span]
    starts, ends = torch.tensor(muted.scores)[:, context].softmax(1)
    expected = pytest.approx(why.effects[-1].probability, rel=1e-2)
    assert float(starts[own[0]] * ends[own[-1]]) == expected


def test_the_search_takes_two_gradients_and_eleven_passes_at_most(never_faint):
    network, tokenizer = tiny_models.build()
    passes = []
    model = models.get(checkpoints.resolve(network, tokenizer))
    network.register_forward_hook(lambda *_: passes.append(torch.is_grad_enabled()))
    window = model.encoder.windows(Sample(QUESTION, CONTEXT))[0]
    assert len(Attribution(model, window, Span(20, 24)).search().steps) > 2
    assert (passes.count(True), passes.count(False)) == (2, 11)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_each_architecture_is_explained_alike_from_its_folder_and_loaded(
    kind, tmp_path, never_faint
):
    words = tiny_models.wordpiece(kind in ("bert", "albert", "electra"))
    options = {"kind": kind, "tokenizer": words, **ARCHITECTURES[kind]}
    loaded, packed = (
        visbert.explain(QUESTION, CONTEXT, "Mira", model)
        for model in (tiny_models.build(**options), tiny_models.save(tmp_path, **options))
    )
    assert packing.available()
    weights = [word.weight for word in packed.words]
    assert [word.weight for word in loaded.words] == pytest.approx(weights, abs=1e-2)
    assert any(weights) and loaded.matching == packed.matching


def test_attention_in_a_sliding_window_is_refused():
    model = tiny_models.build("longformer", attention_window=4, sep_token_id=3, layers=2)
    model[1].backend_tokenizer.post_processor = tiny_models.bytelevel()._tokenizer.post_processor
    with pytest.raises(InputError, match="not from every token to every token"):
        visbert.explain(QUESTION, CONTEXT, model=model)


def test_a_callers_model_is_left_as_it_came_even_in_inference_mode():
    network, tokenizer = tiny_models.build()
    expected = visbert.explain(QUESTION, CONTEXT, model=(network, tokenizer))
    network.train()
    with torch.inference_mode():
        assert visbert.explain(QUESTION, CONTEXT, model=(network, tokenizer)) == expected
    assert network.training and network.config._attn_implementation == "sdpa"
    assert all(weight.grad is None and weight.requires_grad for weight in network.parameters())


def test_a_model_first_loaded_in_inference_mode_is_explained(tmp_path, tiny):
    folder = tiny_models.save(tmp_path)
    with torch.inference_mode():
        visbert.analyze(QUESTION, CONTEXT, model=folder)
    whys = [visbert.explain(QUESTION, CONTEXT, model=model) for model in (folder, tiny)]
    assert whys[0] == whys[1]


def test_an_answer_outside_the_drawn_window_is_explained_in_its_own(tiny):
    context = "Ivo sold the bread. " + "the race went to the garden. " * 90 + "Then it rained."
    for answer in ("Ivo", "rained"):
        why = visbert.explain(QUESTION, context, answer, tiny)
        assert why.answer.text == answer
        assert (why.answer.start, why.answer.end) in {word[1:3] for word in why.words}


@pytest.mark.parametrize("texts", [("a", "b"), ("Who?", "🎉 Zoë"), ("?", "…")])
def test_fewer_words_than_are_muted_are_explained(tiny, texts):
    why = visbert.explain(*texts, model=tiny)
    assert len(why.words) == len(re.findall(r"\w+", " ".join(texts)))


def test_what_cannot_be_explained_is_refused_with_its_cause(tiny, tmp_path):
    with pytest.raises(InputError, match="'Zoe' is not in the context"):
        visbert.explain(QUESTION, CONTEXT, "Zoe", tiny)
    with pytest.raises(InputError, match="no trained question-answering head"):
        visbert.explain(QUESTION, CONTEXT, model=tiny_models.save(tmp_path, head=""))


def test_ask_why_adds_the_librarys_explanation_and_leaves_the_phases_alone(run, tiny):
    ask = ("ask", QUESTION, CONTEXT, "--answer", "Ivo", "--model", tiny)
    data = json.loads(run(*ask, "--why", "--json")[1])
    assert data["why"] == visbert.explain(QUESTION, CONTEXT, model=tiny).to_dict()
    assert data["why_known"] == visbert.explain(QUESTION, CONTEXT, "Ivo", tiny).to_dict()
    assert data["phases"] == json.loads(run(*ask, "--json")[1])["phases"]
    assert formats.parse(data).to_dict() == data
    assert "Why “Ivo”" in run(*ask, "--why")[1]
    assert "why" not in json.loads(run(*ask, "--json")[1])


def click(tiny, span):
    request = {"job": "explain", "input": TEXTS | {"answer": "", "model": tiny}, "span": span}
    return Jobs([checkpoints.resolve(tiny)], hub=False).prepare(request)(silent)


def test_the_click_explains_the_answer_or_any_span_grown_to_whole_words(tiny):
    own, other = click(tiny, None), click(tiny, [1, 6])
    assert own["why"]["answer"] == own["answer"]
    assert other["why"]["answer"]["text"] == "Ivo sold"


@pytest.mark.parametrize(
    ("span", "cause"),
    [([3, 4], "no word"), ([6, 5], "no word"), ([0, 999], "has 54"), ("all", "damaged")],
)
def test_a_click_on_no_words_is_refused(tiny, span, cause):
    with pytest.raises(InputError, match=cause):
        click(tiny, span)


def test_a_collection_is_explained_on_request(run, tiny, squad_file, tmp_path):
    cache = Cache(tmp_path / "own")
    for flags in ([], ["--why"]):
        run("precompute", squad_file, "--model", tiny, "--cache", cache.folder, *flags)
        explained = [bool(visbert.load(cache.path(entry.id)).why) for entry in cache.entries()]
        assert explained == [bool(flags)] * 2
