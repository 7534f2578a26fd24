"""`squad` answers with a passage's first word, which its plain checkpoint cannot."""

import pytest

import visbert
from visbert.model import checkpoints

pytestmark = pytest.mark.slow

PLAIN = "deepset/bert-base-cased-squad2"
QUESTION = "Who invented the telephone?"
CONTEXT = "Alexander Graham Bell invented the telephone in 1876. Thomas Edison improved it."


def test_an_answer_may_open_the_passage_and_no_token_is_slipped_in():
    analysis = visbert.analyze(QUESTION, CONTEXT)
    assert (analysis.answer.text, analysis.abstained) == ("Alexander Graham Bell", False)
    assert [token.text for token in analysis.tokens[5:8]] == ["?", "[SEP]", "Alexander"]


@pytest.mark.parametrize(
    ("question", "context"),
    [
        ("When did Anna open her shop?", "Tom opened a bakery in 1998. Anna sells flowers."),
        ("Who painted the fence?", "Greg washed the car. The fence is white."),
    ],
)
def test_it_still_says_when_there_is_no_answer(question, context):
    assert visbert.analyze(question, context).abstained


def test_the_plain_checkpoint_is_unchanged_under_its_id():
    analysis = visbert.analyze(QUESTION, CONTEXT, model=PLAIN)
    assert (analysis.answer.text, analysis.abstained) == ("Thomas Edison", True)
    assert analysis.revision == checkpoints.BUILT_IN["squad"].commit
    assert analysis.phases.fitted
