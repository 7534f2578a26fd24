import pytest
import torch

from tests import tiny
from tests.conftest import CONTEXT, QUESTION
from visbert import pipeline
from visbert.core.sample import Sample
from visbert.model import batches, checkpoints, models
from visbert.pipeline import result_rows

SAMPLES = [
    Sample(QUESTION, CONTEXT),
    Sample("Who sold it?", CONTEXT * 4),
    Sample(QUESTION, CONTEXT.replace("Ivo", "Ada")),
    Sample("Where is the garden?", " ".join(f"Mira went to {n} kitchen." for n in range(150))),
]
KINDS = {
    "bert": {},
    "roberta": {"tokenizer": tiny.bytelevel(), "max_position_embeddings": 514},
    "xlm-roberta": {"tokenizer": tiny.bytelevel(), "max_position_embeddings": 514},
    "camembert": {"tokenizer": tiny.bytelevel(), "max_position_embeddings": 514},
    "electra": {"embedding_size": 16},
    "distilbert": {"hidden_dim": 64},
    "convbert": {"embedding_size": 32},  # padding would change its answers
}


@pytest.mark.parametrize("kind", KINDS)
def test_batches_give_the_answers_of_an_analysis(tmp_path, kind):
    folder = tiny.save(tmp_path, kind=kind, layers=2, **KINDS[kind])
    checkpoint = checkpoints.resolve(folder, abstains=True)
    model = models.get(checkpoint)
    windows = [window for sample in SAMPLES for window in model.encoder.windows(sample)]
    assert len(windows) > len(SAMPLES)
    for window, found in zip(windows, batches.logits(model, windows), strict=True):
        torch.testing.assert_close(found, model.run(window).logits, atol=1e-4, rtol=0)
    rows = result_rows.scored(SAMPLES, checkpoint, may_abstain=False)
    for sample, row in zip(SAMPLES, rows, strict=True):
        answer = pipeline.analyze_sample(sample, checkpoint).answer
        assert row.prediction == answer.text
        assert row.confidence == pytest.approx(answer.probability, abs=1e-5)
