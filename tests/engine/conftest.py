from pathlib import Path

import numpy as np
import pytest
import torch

from benchmarks.bridge import engine_in
from tests import tiny as tiny_models
from visbert.hosting import engine
from visbert.hosting.engine import pieces
from visbert.model import checkpoints, models


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test here needs the exported model or Node."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def exported(tiny, tmp_path_factory):
    """The tiny model, in pieces so small that there are several."""
    folder = tmp_path_factory.mktemp("exported")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "MOST_BYTES", 20_000)
        engine.export(checkpoints.resolve(tiny), folder, name="tiny")
    return folder


@pytest.fixture(scope="package")
def call(exported):
    with engine_in(exported) as call:
        yield call


def eight_bit(matrix, is_table=True):
    steps, scales = pieces.rounded(matrix.contiguous().numpy(), is_table=is_table)
    weights = steps * (scales.astype(np.uint32) << 16).view(np.float32)
    return torch.from_numpy(weights.reshape(matrix.shape))


@pytest.fixture(scope="package")
def rounded(tmp_path_factory):
    """The tiny model with the very weights that the engine has, so that all else must agree."""
    network, tokenizer = tiny_models.build()
    for module in network.bert.modules():
        if isinstance(module, torch.nn.Linear):
            module.weight.data = eight_bit(module.weight.data.T, is_table=False).T.contiguous()
        elif isinstance(module, torch.nn.Embedding) and module.num_embeddings > 2:
            module.weight.data = eight_bit(module.weight.data)
    folder = tmp_path_factory.mktemp("rounded")
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return checkpoints.resolve(folder)


@pytest.fixture(scope="package")
def encoder(rounded):
    return models.get(rounded).encoder
