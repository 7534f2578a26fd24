"""Opened layers, against hooks on plain transformers and against scikit-learn's PCA."""

import base64
import zlib
from dataclasses import replace

import numpy as np
import pytest
import torch
from peft import LoraConfig, get_peft_model
from scipy.linalg import orthogonal_procrustes
from sklearn.decomposition import PCA

import visbert
from tests import tiny as tiny_models
from tests.conftest import CONTEXT, QUESTION
from visbert import pipeline
from visbert.core.errors import InputError, ModelError
from visbert.core.sample import Sample
from visbert.core.schema import adapter
from visbert.core.workings import MASKED, Workings
from visbert.model import checkpoints
from visbert.pipeline import workings

RACE = Sample(QUESTION, CONTEXT)
TEXT = Sample("", CONTEXT)
LAYER = 2
TOKEN = 7


def built(kind="bert", **options):
    """A tiny model whose norms and biases are not the ones and zeros that it starts with."""
    network, tokenizer = tiny_models.build(kind, layers=3, **options)
    with torch.no_grad():
        for parameter in network.parameters():
            if parameter.ndim == 1:
                parameter += 0.3 * torch.randn_like(parameter)
    return network, tokenizer


FAMILIES = {
    "bert": lambda: built(),
    "roberta": lambda: built("roberta", tokenizer=tiny_models.bytelevel()),
    "distilbert": lambda: built(
        "distilbert", tokenizer=tiny_models.wordpiece(False), hidden_dim=64
    ),
    "gpt2": lambda: built("gpt2", head="CausalLM", tokenizer=tiny_models.bytelevel()),
}


def opened(checkpoint, sample=RACE, mute=(), projection="pca"):
    plain = pipeline.analyze_sample(sample, checkpoint, projection=projection)
    analysis = pipeline.muted(sample, checkpoint, plain, mute)
    picture = workings.picture_of(analysis)
    found = workings.workings(workings.record(sample, checkpoint, picture, mute), picture)
    return analysis, adapter(Workings).validate_python(found.to_dict())


def assert_arrows_end_at_the_points(analysis, found):
    moves = [np.sum([part.arrows for part in layer.parts], axis=0) for layer in found.layers]
    steps = np.diff(analysis.points, axis=0, prepend=0)
    assert found.notice is None
    np.testing.assert_allclose(moves, steps, atol=1e-3)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_arrows_of_each_family_end_at_the_points(family):
    sample = TEXT if family == "gpt2" else RACE
    analysis, found = opened(checkpoints.resolve(*FAMILIES[family]()), sample)
    assert_arrows_end_at_the_points(analysis, found)
    has_segments = family in ("bert", "roberta")
    assert ("segment" in [part.name for part in found.layers[0].parts]) == has_segments
    assert found.causal == (family == "gpt2")


def test_packed_layers_muted_words_and_an_unmerged_adapter_add_up_too(tmp_path):
    network, tokenizer = built()
    network.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    analysis, found = opened(checkpoints.resolve(tmp_path), mute=["won"])
    assert_arrows_end_at_the_points(analysis, found)
    muted = [at for at, token in enumerate(analysis.tokens) if token.text == "won"]
    assert not np.isin(found.layers[LAYER].arriving.tokens, muted).any()

    lora = LoraConfig(target_modules=["dense", "value"], r=2, init_lora_weights=False)
    adapted = get_peft_model(network, lora).eval()
    assert_arrows_end_at_the_points(*opened(checkpoints.resolve(adapted, tokenizer)))


def test_two_tokens_on_a_line_have_arrows_and_no_more_sources_than_tokens():
    analysis, found = opened(checkpoints.resolve(*built()), Sample("?", "x"))
    assert_arrows_end_at_the_points(analysis, found)
    shares = np.array(found.layers[LAYER].arriving.shares)
    assert ((shares > 0).sum(axis=1) == len(analysis.tokens)).all()


class Hooked:
    """One block of a plain BERT, with every token-to-token vector spelt out."""

    def __init__(self):
        self.network, self.tokenizer = built()
        self.network.set_attn_implementation("eager")
        self.analysis = visbert.analyze(
            QUESTION, CONTEXT, model=self.network, tokenizer=self.tokenizer
        )
        self.block = self.network.bert.encoder.layer[LAYER - 1]
        self.inputs = {}
        self.outputs = {}
        handles = [module.register_forward_hook(self._keep) for module in self.network.modules()]
        encoded = self.tokenizer(QUESTION, CONTEXT, return_tensors="pt")
        with torch.no_grad():
            self.run = self.network(**encoded, output_hidden_states=True, output_attentions=True)
        for handle in handles:
            handle.remove()
        self.weights = self.run.attentions[LAYER - 1][0]
        values = self.by_head(self.block.attention.self.value)
        matrix = self.block.attention.output.dense.weight.detach().reshape(32, 2, 16)
        self.vectors = torch.einsum("hij,jhk,dhk->hijd", self.weights, values, matrix)

    def _keep(self, module, inputs, output):
        self.inputs[module] = inputs
        self.outputs[module] = output

    def by_head(self, module):
        return self.outputs[module][0].reshape(-1, 2, 16)

    def through(self, norm, part):
        deviation = self.inputs[norm][0][0].std(1, correction=0, keepdim=True)
        return (part - part.mean(1, keepdim=True)) / deviation * norm.weight.detach()

    def drawing(self, layer):
        """The map from a state to its point."""
        fitted = [token.role != "special" for token in self.analysis.tokens]
        states = self.run.hidden_states[layer][0].double().numpy()[fitted]
        pca = PCA(2, svd_solver="full").fit(states)
        unturned = pca.transform(states)
        turn, _ = orthogonal_procrustes(unturned, self.analysis.points[layer, fitted])
        radius = np.linalg.norm(unturned, axis=1).max()
        return lambda state: pca.transform(state.double().numpy()) @ turn / radius

    def checkpoint(self):
        return checkpoints.resolve(self.network, self.tokenizer)


@pytest.fixture(scope="module")
def hooked():
    return Hooked()


def test_a_move_has_the_parts_that_hooks_give(hooked):
    first = hooked.block.attention.output.LayerNorm
    second = hooked.block.output.LayerNorm
    attention = hooked.through(second, hooked.through(first, hooked.vectors.sum((0, 2))))
    feed_forward = hooked.through(second, hooked.outputs[hooked.block.output.dense][0])
    before = hooked.run.hidden_states[LAYER - 1][0]
    draw = hooked.drawing(LAYER)
    origin = draw(torch.zeros_like(before))
    start, end = hooked.analysis.points[LAYER - 1 : LAYER + 1, TOKEN]

    move = visbert.decompose(
        QUESTION, CONTEXT, TOKEN, LAYER, hooked.network, tokenizer=hooked.tokenizer
    ).to_dict()

    assert move["start"] == list(start)
    assert move["end"] == list(end)
    assert move["axes"] == pytest.approx(draw(before)[TOKEN] - start, abs=1e-4)
    assert move["attention"] == pytest.approx((draw(attention) - origin)[TOKEN], abs=1e-4)
    assert move["feed_forward"] == pytest.approx((draw(feed_forward) - origin)[TOKEN], abs=1e-4)
    arrows = [move[name] for name in ("axes", "attention", "feed_forward", "rescaling")]
    assert np.sum(arrows, axis=0) == pytest.approx(end - start, abs=1e-12)
    sizes = hooked.vectors.sum(0)[TOKEN].norm(dim=1)
    order = sizes.argsort(descending=True)
    assert [source["token"] for source in move["sources"]] == order.tolist()
    shares = [source["share"] for source in move["sources"]]
    assert shares == pytest.approx((sizes[order] / sizes.sum()).tolist(), abs=1e-5)


def test_the_first_arrows_are_the_three_embeddings(hooked):
    analysis, found = opened(hooked.checkpoint())
    fitted = [token.role != "special" for token in analysis.tokens]
    embeddings = hooked.network.bert.embeddings
    tables = {
        "word": embeddings.word_embeddings,
        "position": embeddings.position_embeddings,
        "segment": embeddings.token_type_embeddings,
    }
    assert [part.name for part in found.layers[0].parts] == list(tables)
    for part in found.layers[0].parts:
        vectors = hooked.outputs[tables[part.name]][0]
        drawn = hooked.drawing(0)(hooked.through(embeddings.LayerNorm, vectors))
        np.testing.assert_allclose(part.arrows, drawn - drawn[fitted].mean(0), atol=2e-4)


def test_both_rankings_and_their_special_shares_are_those_of_hooks(hooked):
    analysis, found = opened(hooked.checkpoint())
    special = [token.role == "special" for token in analysis.tokens]
    layer = found.layers[LAYER]
    mean_weights = hooked.weights.mean(0)
    lengths = hooked.vectors.sum(0).norm(dim=2)
    for ranking, sizes in ((layer.arriving, lengths), (layer.weights, mean_weights)):
        shares = sizes / sizes.sum(1, keepdim=True)
        top = shares.topk(8)
        assert ranking.tokens == top.indices.tolist()
        np.testing.assert_allclose(ranking.shares, top.values, atol=6e-4)
        np.testing.assert_allclose(ranking.weights, mean_weights.gather(1, top.indices), atol=6e-4)
        np.testing.assert_allclose(ranking.special, shares[:, special].sum(1), atol=6e-4)


def heads_of(checkpoint, sample):
    """The Heads of one layer, and its steps as an array."""
    picture = workings.picture_of(pipeline.analyze_sample(sample, checkpoint))
    heads = workings.heads(workings.record(sample, checkpoint, picture, heads_of=LAYER), LAYER)
    steps = np.frombuffer(zlib.decompress(base64.b64decode(heads.packed)), "<u2")
    return heads, steps.reshape(2, len(picture.fitted), -1)


def test_a_head_has_the_query_key_scores_and_the_sizes_of_what_arrives(hooked):
    heads, steps = heads_of(hooked.checkpoint(), RACE)
    attention = hooked.block.attention.self
    queries = hooked.by_head(attention.query)
    keys = hooked.by_head(attention.key)
    scores = np.array(heads.best)[:, :, None] - steps * heads.step
    np.testing.assert_allclose(scores, torch.einsum("ihk,jhk->hij", queries, keys) / 4, atol=0.011)
    arriving = hooked.weights.numpy() * np.array(heads.sizes)[:, None]
    np.testing.assert_allclose(arriving, hooked.vectors.norm(dim=3), atol=1e-3)


def test_a_decoder_has_exactly_its_later_tokens_masked():
    _, steps = heads_of(checkpoints.resolve(*FAMILIES["gpt2"]()), TEXT)
    assert ((steps == MASKED) == np.triu(np.ones_like(steps[0]), 1)).all()


@pytest.mark.parametrize("abstains", [False, True])
def test_the_last_probabilities_are_the_softmax_of_the_models_logits(hooked, abstains):
    analysis, found = opened(replace(hooked.checkpoint(), abstains_override=abstains))
    eligible = np.array([token.role not in ("special", "question") for token in analysis.tokens])
    eligible[0] = abstains
    assert found.no_answer_token == (0 if abstains else None)
    last = found.layers[-1]
    for boundary, logits in ((last.start, "start_logits"), (last.end, "end_logits")):
        powers = hooked.run[logits][0].exp().numpy() * eligible
        np.testing.assert_allclose(boundary.probabilities, powers / powers.sum(), atol=1e-4)


def with_a_further_step():
    network, tokenizer = built()
    network.bert.encoder.layer[1].output.register_forward_hook(lambda *call: 1.01 * call[2])
    return network, tokenizer


@pytest.mark.parametrize(
    ("make", "notice"),
    [
        (lambda: built("albert", embedding_size=16), workings.UNKNOWN_FAMILY),
        (lambda: built("electra", embedding_size=16), workings.NO_SUM),
        (with_a_further_step, workings.NO_SUM),
    ],
    ids=["albert", "projected embeddings", "a further step"],
)
def test_a_model_whose_parts_do_not_add_up_keeps_plain_weights(make, notice):
    network, tokenizer = make()
    checkpoint = checkpoints.resolve(network, tokenizer)
    _, found = opened(checkpoint)
    assert found.notice == notice
    assert not any(layer.parts or layer.arriving for layer in found.layers)
    assert heads_of(checkpoint, RACE)[0].sizes is None
    with pytest.raises(ModelError, match="do not add up"):
        visbert.decompose(QUESTION, CONTEXT, TOKEN, LAYER, network, tokenizer=tokenizer)

    network.set_attn_implementation("eager")
    run = network(**tokenizer(QUESTION, CONTEXT, return_tensors="pt"), output_attentions=True)
    strongest = run.attentions[LAYER - 1][0].mean(0).topk(8).indices
    assert found.layers[LAYER].weights.tokens == strongest.tolist()


def test_another_projection_has_the_same_sources_and_no_arrows(hooked):
    _, with_pca = opened(hooked.checkpoint())
    _, with_ica = opened(hooked.checkpoint(), projection="ica")
    assert with_ica.layers == [replace(layer, parts=[]) for layer in with_pca.layers]


def test_a_picture_of_other_weights_gets_no_arrows(hooked):
    picture = workings.picture_of(hooked.analysis)
    run = workings.record(RACE, checkpoints.resolve(*built(seed=1)), picture)
    for other in (picture, replace(picture, points=[[(0.0, 0.0)]])):
        found = workings.workings(run, other)
        assert found.notice == workings.OTHER_PICTURE
        assert not any(layer.parts for layer in found.layers)


def test_no_hook_stays_on_the_callers_model():
    network, tokenizer = built()
    opened(checkpoints.resolve(network, tokenizer))
    ours = [
        hook
        for module in network.modules()
        for hook in module._forward_hooks.values()
        if "Recorder" in repr(hook)
    ]
    assert ours == []
    assert network.config._attn_implementation == "sdpa"


@pytest.mark.parametrize(
    ("token", "layer", "cause"),
    [(999, 1, "no token 999"), (-1, 1, "no token"), ("a", 1, "no token"), (0, 0, "from 1 to 4")],
)
def test_a_token_or_layer_that_does_not_exist_is_refused(tiny, token, layer, cause):
    with pytest.raises(InputError, match=cause):
        visbert.decompose(QUESTION, CONTEXT, token=token, layer=layer, model=tiny)
