import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from visbert.core.answers import mentions, occurrences, same, verdict
from visbert.core.sample import Sample
from visbert.core.text import Span, is_blank

SPELLINGS = [
    ("Mira.", "Mira"),
    ("the Seine", "Seine"),
    ("1200", "1,200"),
    ("1987.0", "1987"),
    ("1987", "1987.0"),
    ("St Mary's", "St Mary’s"),
    ("coffee", "coﬀee"),
    ("Oxford", "Ox-\nford"),
    ("well-known", "well-\nknown"),
    ("Mira", "Mi\u00adra"),
    ("Zoë", "Zoe\u0308"),
    ("U.S.", "US"),
    ("1914-1918", "1914–1918"),
    ("-5", "−5"),
    ("$5", "$5"),
    (".5", "0.5"),
    ("5%", "5 percent"),
    ("Jorn Utzon", "Jørn Utzon"),
    ("Galapagos", "Galápagos"),
    ("C++", "C++"),
    ("vitamin A", "Vitamin A"),
    ("🎉", "🎉"),
    ("?", "?"),
]


@pytest.mark.parametrize(("known", "spelt"), SPELLINGS)
def test_an_answer_in_another_spelling_is_right_and_is_found(known, spelt):
    assert verdict(spelt, [known]) == "right"
    assert occurrences(known, f"We saw {spelt} there") == [Span(7, 7 + len(spelt))]


@pytest.mark.parametrize(
    ("known", "other"),
    [
        ("5", "3.5"),
        ("35", "3.5"),
        ("200", "1,200"),
        ("10", "1-0"),
        ("5", "-5"),
        ("$5 million", "€5 million"),
        ("<5", ">5"),
        ("5%", "$5"),
        (".5", "5"),
        ("か", "が"),
        ("art", "party"),
        ("C", "C++"),
        ("vitamin A", "vitamin C"),
        ("26 metres", "9 metres"),
        ("Pierre Curie", "Marie Curie"),
        ("Johann Sebastian Bach", "Johann Ambrosius Bach"),
    ],
)
def test_another_answer_of_like_spelling_is_wrong_and_is_not_found(known, other):
    assert verdict(other, [known]) == "wrong"
    assert mentions(known, f"We saw {other} there.") == []


@pytest.mark.parametrize(
    ("said", "expected"),
    [("Sebastian Bach", "partly"), ("Bach", "partly"), ("old Johann Sebastian Bach", "partly")],
)
def test_a_few_words_too_many_or_too_few_are_partly_right(said, expected):
    assert verdict(said, ["Händel", "Johann Sebastian Bach"]) == expected


def test_a_whole_sentence_around_the_answer_is_not_partly_right():
    assert verdict("Mira won the race in Oslo.", ["Mira"]) == "wrong"


@pytest.mark.parametrize(("start", "expected"), [(4, "partly"), (17, "wrong")])
def test_a_part_of_the_true_answer_is_partly_right_only_at_its_place(start, expected):
    sample = Sample("Where?", "New Mexico is by Mexico.", ("New Mexico",)).located()
    assert sample.verdict("Mexico", Span(start, start + 6), None) == expected


def test_a_korean_answer_is_found_before_its_particle_and_at_the_start_of_a_word():
    assert occurrences("산", "부산에서 산을 보았다.") == [Span(5, 6)]


@pytest.mark.parametrize(
    ("answer", "prefix"),
    [("القاهرة", "ب"), ("مصر", "ول"), ("مدرسة", "بال"), ("ירושלים", "ב"), ("תל אביב", "וּמִ")],
)
def test_an_answer_is_found_behind_an_arabic_or_hebrew_prefix(answer, prefix):
    text = f"x {prefix}{answer} y"
    start = 2 + len(prefix)
    assert occurrences(answer, text) == [Span(start, start + len(answer))]
    assert verdict(prefix + answer, [answer]) == "partly"
    assert occurrences(answer, f"{text} {answer}")[0].start == len(text) + 1


@pytest.mark.parametrize(("answer", "word"), [("صر", "مصر"), ("ב", "בבית"), ("לום", "חלום")])
def test_other_letters_in_front_of_an_answer_are_no_prefix(answer, word):
    assert mentions(answer, word) == []
    assert verdict(word, [answer]) == "wrong"


def test_the_closest_spelling_is_preferred_and_a_typed_full_stop_is_no_spelling():
    assert occurrences("art", "Art studied art.") == [Span(12, 15)]
    assert occurrences("The Who", "Who saw The Who?") == [Span(8, 15)]
    assert occurrences("Mira.", "Mira won. We met Mira.") == [Span(0, 4), Span(17, 22)]


@given(st.text("aAb1 .,-\n’'é山", max_size=6), st.text("aAb1 .,-\n’'é山", max_size=30))
def test_whatever_is_found_would_be_judged_right(answer, text):
    assume(not is_blank(answer))
    for span in mentions(answer, text):
        assert 0 <= span.start < span.end <= len(text)
        assert same(span.cut(text), answer)


def test_the_place_that_the_model_picked_is_the_fact():
    sample = Sample(
        "Where was the treaty signed?", "The treaty names Paris. They met in Paris.", ("Paris",)
    )
    assert sample.located().facts == (Span(0, 23),)
    assert sample.located(predicted=Span(36, 41)).facts == (Span(24, 42),)


def test_a_later_known_answer_is_marked_if_the_first_is_absent():
    assert Sample("Who?", "Mira won.", ("Ms Lind", "Mira")).located().answer_span == Span(0, 4)


def test_the_work_of_finding_an_answer_grows_with_the_text(monkeypatch):
    """Every line is a sentence and an occurrence, so comparing each with each would be 10**8."""
    calls, overlaps = [], Span.overlaps
    monkeypatch.setattr(Span, "overlaps", lambda *spans: calls.append(1) or overlaps(*spans))
    assert Sample("Who?", "A\n" * 10_000, ("A",)).located(Span(4, 5)).facts == (Span(4, 5),)
    assert Sample("Who?", "A\n" * 10_000, ("A",)).located().facts == (Span(0, 1),)
    assert len(calls) <= 20_000
