"""Text reads the same whichever encoding it was saved in."""

from hypothesis import given
from hypothesis import strategies as st

from visbert.core.files import decode

WESTERN = "Who won the race? Mira Zoë café “so” it’s €5 naïve — ½ señor Größe 1987".split()
OTHER = "민수는 부산에서 東京 😀 Привет ไทย".split()
LAYOUTS = [
    "question,context\n{0},{1}",
    "question\tcontext\tanswer\n{0}\t{1}\t{0}\n",
    '{{"question": "{0}", "context": "{1}"}}',
    "1 {1}.\n2 {0}?\t{0}\t1\n",
]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def files(words):
    phrases = st.lists(st.sampled_from(words), min_size=1, max_size=30).map(" ".join)
    return st.builds(str.format, st.sampled_from(LAYOUTS), phrases, phrases)


@given(files(WESTERN + OTHER), st.sampled_from(MARKED))
def test_unicode_with_a_byte_order_mark_is_read_back(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)) == text


@given(files(WESTERN + OTHER), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]))
def test_unicode_without_a_mark_is_read_back(text, encoding):
    text += "\nWho sold the bread at the market?"  # digits alone do not tell the byte order
    assert decode(text.encode(encoding)) == text


@given(files(WESTERN))
def test_windows_1252_is_read_back(text):
    assert decode(text.encode("cp1252")) == text


def test_a_title_that_begins_like_a_bitmap_is_text():
    assert decode("BMW, Zoë\nquestion,context".encode()) == "BMW, Zoë\nquestion,context"
