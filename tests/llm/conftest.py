from collections.abc import Iterator
from contextlib import closing

import pytest

from agentd.config import ModelConfig
from agentd.llm import catalog
from agentd.llm.catalog import ModelFiles
from agentd.llm.engine import Engine


@pytest.fixture(scope="session")
def files() -> ModelFiles:
    """The `tiny` profile, which scripts/setup pulls."""
    return catalog.locate(ModelConfig())


@pytest.fixture(scope="module")
def engine(files: ModelFiles) -> Iterator[Engine]:
    with closing(Engine(files.language, threads=1, gpu_layers=0, cache_dir=None)) as engine:
        yield engine
