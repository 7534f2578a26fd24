"""The engine's notice of a foreign language, against Python's."""

from pathlib import Path

import pytest

from benchmarks.bridge import engine_in, input_of
from tests import tiny as tiny_models
from visbert.core.sample import Sample
from visbert.hosting import engine
from visbert.hosting.engine import languages
from visbert.model import checkpoints
from visbert.pipeline import language

PASSAGE = "Mira won the race, and Ivo sold bread to the crowd."
ENGLISH = [
    "Marie Curie birth city?",
    "Which Polish physicist won two Nobel prizes studying radioactivity?",
    "penicillin discovery year",
    "Panama Canal length kilometres?",
    "WHO WON THE RACE?",
    "Przybyszewski São Paulo visit date?",
    "1898?",
    "?",
]
FOREIGN = [
    "Wer hat das Rennen gewonnen?",
    "Ivo vendait du pain, et Mira gagna la course pendant que la pluie tombait.",
    "¿En qué ciudad nació la descubridora del radio?",
    "Мира выиграла гонку.",
    "من فاز بالسباق؟",
    "谁赢得了这场比赛？",
]


@pytest.fixture(scope="module")
def notices(call, tmp_path_factory):
    file = tmp_path_factory.mktemp("languages") / "languages.bin"
    file.write_bytes(languages.packed())
    return lambda codes, texts: call("foreign", str(file), codes, texts)


def test_english_is_not_foreign_even_without_a_stop_word(notices):
    assert notices(["en"], [(text, PASSAGE) for text in ENGLISH]) == [[]] * len(ENGLISH)


def test_another_language_is_noticed_in_the_question_and_in_the_context(notices):
    texts = [(text, PASSAGE) for text in FOREIGN] + [("Who won?", text) for text in FOREIGN]
    assert all(notices(["en"], texts))


@pytest.mark.parametrize("codes", [["en"], ["de"], ["fr", "ru"], ["multilingual"]], ids="+".join)
def test_the_browser_says_what_python_says(notices, codes):
    texts = [
        (text, text) for text in (PASSAGE, *ENGLISH[:2], *FOREIGN, PASSAGE * 50 + FOREIGN[3] * 500)
    ]
    expected = [list(language.notices(Sample(*pair), codes)) for pair in texts]
    assert notices(codes, texts) == expected


def test_a_model_whose_card_names_a_language_is_exported_with_the_identifier(tmp_path):
    model = tiny_models.save(tmp_path / "english", layers=1)
    Path(model, "README.md").write_text("---\nlanguage: en\n---\n")
    engine.export(checkpoints.resolve(model), tmp_path / "exported")
    (licence,) = (tmp_path / "exported").glob("py3langid-licence-*.txt")
    assert "Redistribution" in licence.read_text()
    with engine_in(tmp_path / "exported") as call:
        for question, is_foreign in ((ENGLISH[0], False), (FOREIGN[0], True)):
            job = {"job": "analyze", "input": input_of(Sample(question, PASSAGE))}
            assert ("(English)" in " ".join(call("run", job)["notices"])) == is_foreign
