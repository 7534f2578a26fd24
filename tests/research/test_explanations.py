"""The commands that test the explanations."""

import pytest
import torch

from research import explanations, gum, links
from research.our_claims import EXPLANATIONS as CHECKS
from tests.conftest import CONTEXT
from visbert import InputError
from visbert.core.sample import Sample
from visbert.model import checkpoints, models
from visbert.model.attribution import Attribution

SENTENCES = {
    "The baker of Lyon won.": [
        ("The", 2, "det", "Entity=(1-person-new"),
        ("baker", 5, "nsubj", "_"),
        ("of", 4, "case", "_"),
        ("Lyon", 2, "nmod", "Entity=(2-place-new)1)"),
        ("won", 0, "root", "SpaceAfter=No"),
        (".", 5, "punct", "_"),
    ],
    "She sold a loaf quickly.": [
        ("She", 2, "nsubj", "Entity=(1-person-giv)"),
        ("sold", 0, "root", "_"),
        ("a", 4, "det", "Entity=(3-object-new"),
        ("loaf", 2, "obj", "Entity=3)"),
        ("quickly", 2, "advmod", "SpaceAfter=No"),
        (".", 2, "punct", "_"),
    ],
}


@pytest.fixture
def passage(tmp_path):
    lines = []
    for text, words in SENTENCES.items():
        lines.append(f"# text = {text}")
        for id, (form, head, relation, misc) in enumerate(words, 1):
            lines.append(f"{id}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t{misc}")
        lines.append("")
    file = tmp_path / "GUM_news_baker.conllu"
    file.write_text("\n".join([*lines, ""]))
    return next(gum.read(file, least_words=12))


def test_a_mention_of_gum_is_read_without_the_entities_inside_it(passage):
    found = [(member.span.cut(passage.text), member.entity) for member in passage.members]
    assert found == [
        ("Lyon", "2"),
        *[("The", "1"), ("baker", "1"), ("She", "1")],
        *[("a", "3"), ("loaf", "3")],
    ]


def test_a_folder_without_gum_is_refused(tmp_path):
    with pytest.raises(InputError, match="has no GUM_news"):
        gum.passages(tmp_path, "report")


def test_the_rules_links_are_held_against_gums_at_the_same_distance(passage, tiny):
    check = links.check(models.get(checkpoints.resolve(tiny)), passage)
    # The rule links The with baker and a with loaf, and wrongly a with quickly.
    assert (check.confirmed, check.confirmed_by_luck) == pytest.approx((2 / 3, 0), abs=1e-6)


def test_the_auroc_compares_only_pairs_that_are_equally_far_apart():
    apart = torch.tensor([[1, 1, 1, 2]])
    linked, similarity = torch.tensor([[True, False, False, False]]), [[[0.5, 0.4, 0.6, 0.9]]]
    assert links.auroc(torch.tensor(similarity), linked, ~linked, apart).tolist() == [0.5]


@pytest.mark.slow
def test_words_that_are_chosen_blindly_fail_the_checks(tmp_path, monkeypatch):
    def blindly(self):
        return self.log_probability([]), {self.words[-1]: self.log_probability(self.words[-1:])}

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(Attribution, "search", blindly)
    monkeypatch.setattr("visbert.studies.checks.FEWEST", 2)
    samples = [Sample(question, CONTEXT) for question in ("Who won?", "Who sold the bread?")]
    result = explanations.run(checkpoints.BUILT_IN["squad"], samples, 2, 30)
    assert result["first_is_strong"]["mean"] == [0]
    assert [check.judge({"explanations": result}).outcome for check in CHECKS] == ["fails"] * 3
