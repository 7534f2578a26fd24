import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from visbert.core.sentences import sentences
from visbert.core.text import is_blank


@pytest.mark.parametrize(
    "parts",
    [
        ["It rained. ", "The bridge was designed by\nInes Duarte in\n1987. ", "We left."],
        ["The council hired\nInes Duarte, who drew\n12 bridges.\n", "Nobody built them."],
        ["They asked Dr.\nLee, who read\nit in\nThe Times."],
        ["She studied at Ox-\r\nford with\r\nMira.\r\n", "Ivo did not."],
        ["Early life\n", "Marie Curie was born in Warsaw in November 1867."],
        ["Mira won the race\n", "Ivo sold the bread\n", "3 dogs barked"],
        ["We bought these.\n", "- bread\n", "- salt\n", "2) tea"],
        ["Mira won\n\n", "nobody else ran."],
        ["米拉赢了\n比赛。", "大家回家。"],
    ],
)
def test_a_line_break_ends_a_heading_or_an_item_but_not_a_wrapped_sentence(parts):
    text = "".join(parts)
    assert [span.cut(text) for span in sentences(text)] == [part.strip() for part in parts]


@given(st.text(alphabet="aB .?。-\n\r\x1c\u200b", max_size=40))
@example("\x1c\n?")
def test_sentences_hold_every_visible_character_once(passage):
    joined = "".join(span.cut(passage) for span in sentences(passage))
    assert [c for c in joined if not is_blank(c)] == [c for c in passage if not is_blank(c)]
