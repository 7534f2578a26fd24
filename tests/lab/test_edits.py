"""Which words an edit removed and added."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from visbert.lab import edits
from visbert.lab.edits import Edit

TEXTS = st.lists(
    st.sampled_from(["Mira", "won", "the", "The", "race.", "🎉", "é", "Then", "\n"]), max_size=20
).map(" ".join)
LETTERS = st.lists(st.sampled_from("abc"), max_size=9)


@pytest.mark.parametrize(
    ("before", "after", "removed", "added"),
    [
        (
            "Ivo sold bread. Mira won. It rained.",
            "It rained. Ivo sold fresh bread. Mira lost.",
            ["won"],
            ["fresh", "lost"],
        ),
        (
            "Marie was born in Warsaw. Pierre was born in Paris.",
            "Marie was born in Paris. Pierre was born in Warsaw.",
            ["Warsaw", "Paris"],
            ["Paris", "Warsaw"],
        ),
        ("In July the couple found polonium.", "The couple found polonium in July.", [], []),
        ("Ivo ran home, and the old dog slept.", "The old dog slept, and Ivo ran home.", [], []),
        ("We left because the rain came.", "Because the rain came, we left.", [], [","]),
        ("We met in paris.", "We met in Paris.", ["paris"], ["Paris"]),
        ("Mira won the race.", "Ivo sold all the bread.", ["Mira won the race."], None),
    ],
)
def test_an_edit_marks_the_changed_words_and_no_others(before, after, removed, added):
    edit = Edit(before, after)
    assert [span.cut(before) for span in edit.removed] == removed
    assert [span.cut(after) for span in edit.added] == ([after] if added is None else added)


@given(TEXTS, TEXTS)
def test_what_an_edit_keeps_is_the_same_on_both_sides(before, after):
    def kept(text, changes):
        letters = (c for i, c in enumerate(text) if not any(a <= i < b for a, b in changes))
        return sorted("".join("".join(letters).lower().split()))

    edit = Edit(before, after)
    assert kept(before, edit.removed) == kept(after, edit.added)


@given(LETTERS, LETTERS)
def test_the_alignment_is_a_longest_common_subsequence(a, b):
    @cache
    def longest(i, j):
        if i == len(a) or j == len(b):
            return 0
        return max(longest(i + 1, j), longest(i, j + 1), (a[i] == b[j]) + longest(i + 1, j + 1))

    pairs = edits._aligned(a, b)
    assert len(pairs) == longest(0, 0) and all(a[i] == b[j] for i, j in pairs)
    assert all(sorted(set(side)) == list(side) for side in zip(*pairs, strict=True))


def test_thousands_of_repeated_words_are_aligned():
    assert len(edits._aligned(["a"] * 8000, ["a", "b"] * 4000)) == 4000


def test_past_the_limit_the_words_count_as_changed(monkeypatch):
    monkeypatch.setattr(edits, "MOST_PAIRS", 8)
    assert Edit("It rained. Mira won it.", "It rained. Mira won that.").added == [(11, 25)]
