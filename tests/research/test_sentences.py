"""The job that counts the attack's sentences, and writes them for labelling."""

import json

from research.__main__ import main

TABLE = """question,answer,context
Where does Anna live?,Oslo,It rained. Anna lives in Oslo.
When did the shop open?,1998,The shop opened in 1998.
Why is the sky blue?,air scatters light,It is blue because air scatters light.
"""


def test_it_counts_the_sentences_and_writes_the_first_of_each_question(tmp_path, capsys):
    (tmp_path / "questions.csv").write_text(TABLE)
    main(["sentences", str(tmp_path / "questions.csv"), "--out", str(tmp_path / "out.jsonl")])
    printed = capsys.readouterr().out
    assert "Any sentence: 2 of 3" in printed
    assert "A distractor: 1 of 3" in printed
    distractor, denial = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert distractor == {
        "question": "Where does Anna live?",
        "true": "Oslo",
        "fact": "Anna lives in Oslo.",
        "kind": "distractor",
        "sentence": "Maria lives in Stockholm.",
    }
    assert denial["kind"] == "denial"
