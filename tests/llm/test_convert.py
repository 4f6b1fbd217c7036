"""The converted models against the published ones, as make_reference.py ran them."""

import json
import math
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from agentd.config import ModelConfig
from agentd.llm import catalog
from agentd.llm.encoder import Encoder

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())
LANGUAGE = REFERENCE["language"]


@pytest.mark.parametrize("text", LANGUAGE["tokens"])
def test_text_becomes_the_same_tokens(engine, text):
    assert engine.tokenize(text) == LANGUAGE["tokens"][text]


def test_a_chat_becomes_the_same_prompt_and_the_same_next_token(engine):
    prefix = engine.prepare(LANGUAGE["system"], None, bare=False, room=64)
    step = engine.begin(prefix, LANGUAGE["question"], deadline=math.inf)
    assert prefix.tokens + step.tokens == LANGUAGE["prompt"]

    logits = step.logits()
    ours = (logits - np.logaddexp.reduce(logits))[LANGUAGE["best"]]
    assert logits.argmax() == LANGUAGE["best"][0]
    assert np.abs(ours - LANGUAGE["log_probabilities"]).mean() < 0.25


@pytest.mark.parametrize("profile", ["tiny", "multilingual"])
def test_sentences_get_the_same_embeddings(profile):
    path = catalog.locate(ModelConfig(profile=profile)).encoder
    if profile != "tiny" and not path.exists():
        pytest.skip(f"needs `agentd models pull {profile}`")
    expected = REFERENCE[profile]
    with closing(Encoder(path, 1, None)) as encoder:
        cosines = (encoder.embed(list(expected)) * list(expected.values())).sum(axis=1)
    assert cosines.min() > 0.998
