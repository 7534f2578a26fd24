"""The browser marks the same words as changed as Python does."""

from itertools import product
from random import Random

from visbert.lab.edits import Edit


def assert_alike(call, before, after):
    ours = Edit(before, after)
    assert call("edit", before, after) == {
        "removed": [span._asdict() for span in ours.removed],
        "added": [span._asdict() for span in ours.added],
        "onlyAdds": ours.only_adds,
    }, (before, after)


def test_of_equally_long_alignments_both_choose_the_same(call):
    texts = [" ".join(words) for words in product(["Mira", "won", "it"], repeat=3)]
    for before, after in product(texts, repeat=2):
        assert_alike(call, before, after)


def test_long_texts_full_of_repeats_have_the_same_changes(call):
    random = Random(0)
    words = ["Mira", "won", "the", "race", "race."]
    for _ in range(60):
        before = " ".join(random.choices(words, k=random.randint(1, 150)))
        after = " ".join(random.choices(words, k=random.randint(1, 150)))
        assert_alike(call, before, after)
