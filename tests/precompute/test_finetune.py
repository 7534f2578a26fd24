import json
from dataclasses import replace
from itertools import chain, pairwise
from random import Random

import pytest

from precompute import __main__ as jobs
from precompute import curriculum, object_tracking, splits, swaps
from visbert import datasets
from visbert.model import checkpoints, models
from visbert.training.finetune import Training


@pytest.fixture
def train(run, tiny, squad_file, tmp_path):
    def train(name, *flags):
        flags = ["--steps", 40, "--batch-size", 2, "--learning-rate", 0.01, *flags]
        arguments = ["finetune", squad_file, "--model", tiny, "--out", tmp_path / name, *flags]
        return run(*arguments, main=jobs.main)[0], tmp_path / name

    return train


@pytest.mark.slow
def test_an_adapter_learns_its_file_with_hints(train, run, tiny, squad_file):
    flags = ["--bfloat16", "--focus", "--fact-weight", 0.5]

    def exact(model):
        return json.loads(run("evaluate", squad_file, "--model", model, "--json")[1])["exact_match"]

    assert exact(tiny) < exact(train("adapter", *flags)[1]) == 100


@pytest.fixture
def story(tmp_path):
    lines = ["Sandra ran to the office.", "Bill ran to the park.", *["Mary took the milk."] * 9]
    numbered = [f"{number} {line}" for number, line in enumerate(lines, 1)]
    (tmp_path / "s").write_text("\n".join([*numbered, "12 Where is Bill?\tpark\t2"]))
    return datasets.read(tmp_path / "s").samples[0]


@pytest.mark.parametrize("swap", [swaps.swap_words, swaps.with_unseen_words])
def test_swapped_words_keep_the_answer_in_place(story, swap):
    swapped = [swap(story, Random(seed)) for seed in range(200)]
    assert len({s.context for s in swapped}) > 30 and any(" " in s.answer for s in swapped)
    for s in swapped:
        assert s.facts[0].cut(s.context) == f"{s.question[9:-1]} ran to the {s.answer}."
        assert s.answer_span.cut(s.context) == s.answer


def test_the_unseen_words_are_in_no_training_story(story):
    def words(swap):
        stories = (swap(story, Random(seed)).context for seed in range(1000))
        return {word for text in stories for word in text.lower().replace(".", "").split()}

    trained, unseen = words(swaps.swap_words), words(swaps.with_unseen_words)
    assert len(trained) > 500 and len(unseen) > 100
    assert trained & unseen == {"ran", "took", "to", "the"}


@pytest.mark.parametrize(("drop", "gaps_after"), [("distractors", "."), ("oldest", "[SEP]")])
def test_spread_positions_skip_only_where_text_is_missing(story, tiny, drop, gaps_after):
    encoder = models.get(checkpoints.resolve(tiny)).encoder
    recipe = curriculum.Recipe(spread=True, tokens=(60, 60))
    examples = chain(*curriculum.Curriculum([replace(story, drop=drop)], encoder, recipe).round(0))
    skipped_after = set()
    for example in examples:
        steps = [b - a for a, b in pairwise(example.positions)]
        assert min(steps) == 1 and example.positions[0] == 0
        assert example.positions[-1] < encoder.size
        skipped_after |= {example.window.pieces[at].text for at, by in enumerate(steps) if by > 1}
    assert skipped_after == {gaps_after}


def test_spread_positions_reach_the_model(story, tiny):
    recipe = curriculum.Recipe(spread=True, tokens=(60, 60))
    training = Training(checkpoints.resolve(tiny), [story], recipe)
    examples = chain(*curriculum.Curriculum([story], training.encoder, recipe).round(0))
    spread = next(e for e in examples if e.positions[-1] >= len(e.positions))
    close = spread._replace(positions=list(range(len(spread.positions))))
    assert not training.forward([spread]).start_logits.allclose(
        training.forward([close]).start_logits
    )


def test_a_negative_example_holds_no_fact_and_points_at_the_first_token(story, tiny):
    encoder = models.get(checkpoints.resolve(tiny)).encoder
    samples, recipe = [replace(story, drop="distractors")], curriculum.Recipe(negatives=0.5)
    examples = chain(*curriculum.Curriculum(samples, encoder, recipe).round(0))
    kinds = {("park" in example.sample.context, example.starts == [0]) for example in examples}
    assert kinds == {(True, False), (False, True)}


@pytest.fixture
def errand(tmp_path):
    lines = [
        "Ivo went to the mill.",
        "Ivo picked up the key.",
        "Ivo travelled to the barn.",
        "Mira moved to the barn.",
        "Ivo went back to the tea room.",
        "Ivo journeyed to the barn.",
        "Ivo left the key there.",
        "Ivo moved to the mill.",
        "Ivo went to the barn.",
        "Where was the key before the barn?\ttea room\t7 6 5",
    ]
    (tmp_path / "e").write_text("\n".join(f"{n} {line}" for n, line in enumerate(lines, 1)))
    return datasets.read(tmp_path / "e").samples[0]


@pytest.mark.parametrize("lost", [0, 2])
def test_each_move_is_tagged_also_where_the_taking_is_cut_off(errand, lost):
    tags = object_tracking.tags(errand.keeping(errand.parts[lost:]))
    shown = ["".join(str(int(tag)) for tag in row) for row in tags.values()]
    assert shown == ["00111", "11010", "00000", "10111", "11000", "00100", "00000"][bool(lost) :]


def test_a_story_is_asked_anew_about_the_last_arrival_so_far(errand, story):
    asked = [object_tracking.asked_anew(errand, Random(seed)) for seed in range(60)]
    assert {(s.question[29:-1], s.answer, len(s.parts) > 5) for s in asked} == {
        ("barn", "mill", False),
        ("barn", "tea room", True),
        ("tea room", "barn", False),
        ("tea room", "barn", True),
    }
    assert all(s.answer_span.cut(s.context) == s.answer for s in asked)
    assert object_tracking.asked_anew(story, Random(0)) == story


def test_a_thinned_story_loses_only_its_beginning(errand, tiny):
    encoder = models.get(checkpoints.resolve(tiny)).encoder
    [whole] = encoder.windows(errand)
    for example in chain(
        *curriculum.Curriculum([errand], encoder, curriculum.Recipe(tokens=(9, 9))).round(0)
    ):
        kept, told = (
            [piece.id for piece in window.pieces[window.context]]
            for window in (example.window, whole)
        )
        assert len(kept) < len(told) and kept == told[-len(kept) :]
        assert len(example.sample.facts) == 3


@pytest.mark.slow
def test_the_tags_change_what_is_learnt(run, tiny, errand, tmp_path):
    def learnt(weight):
        out = tmp_path / str(weight)
        flags = ["--out", out, "--steps", 3, "--carry-weight", weight]
        run("finetune", tmp_path / "e", "--model", tiny, *flags, main=jobs.main)
        return (out / "adapter_model.safetensors").read_bytes()

    assert learnt(1) != learnt(5)


def test_a_split_puts_each_article_on_one_side(tmp_path):
    # crc32 of "a" is 3904355907, a multiple of 3; that of "b" is 1908338681, which is not.
    (tmp_path / "d.json").write_text(json.dumps({"data": [{"title": "a"}, {"title": "b"}]}))
    sides = [
        json.loads(path.read_text())["data"] for path in splits.write(tmp_path / "d.json", tmp_path)
    ]
    assert sides == [[{"title": "b"}], [{"title": "a"}]]


@pytest.mark.slow
def test_each_committed_adapter_is_small_and_has_its_card():
    for checkpoint in checkpoints.BUILT_IN.values():
        if checkpoint.adapter:
            assert (checkpoint.adapter / "adapter_model.safetensors").stat().st_size < 15e6
            assert models.get(checkpoint).encoder.uses_segments
            assert checkpoint.source in (checkpoint.adapter / "README.md").read_text()
