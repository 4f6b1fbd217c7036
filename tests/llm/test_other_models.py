"""A GGUF unlike the catalog's: recurrent, with a SentencePiece vocabulary and no system role."""

import math
from contextlib import closing

import gguf
import numpy as np
import pytest

from agentd.errors import AgentdError
from agentd.llm.engine import Engine

TEMPLATE = (
    "{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    "{{ bos_token }}Q {{ m.content }}{{ eos_token }}{% endfor %}A"
)
PIECES = ["▁", "o", "n", "f", "▁o", "▁on", "▁of", "▁off"]
TOKENS = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), *PIECES]


def write_mamba(path, template):
    width, inner, state, rank = 32, 64, 16, 4
    writer = gguf.GGUFWriter(path, "mamba")
    writer.add_context_length(1024)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(0)
    writer.add_head_count(0)
    writer.add_block_count(1)
    writer.add_ssm_conv_kernel(4)
    writer.add_ssm_inner_size(inner)
    writer.add_ssm_state_size(state)
    writer.add_ssm_time_step_rank(rank)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(TOKENS)
    writer.add_token_scores([0.0] * len(TOKENS))
    kind = gguf.TokenType
    writer.add_token_types(
        [kind.UNKNOWN, *[kind.CONTROL] * 2, *[kind.BYTE] * 256, *[kind.NORMAL] * len(PIECES)]
    )
    if template:
        writer.add_chat_template(template)
    random = np.random.default_rng(0)
    for name, shape in {
        "token_embd.weight": (len(TOKENS), width),
        "output_norm.weight": (width,),
        "blk.0.attn_norm.weight": (width,),
        "blk.0.ssm_in.weight": (2 * inner, width),
        "blk.0.ssm_conv1d.weight": (inner, 4),
        "blk.0.ssm_conv1d.bias": (inner,),
        "blk.0.ssm_x.weight": (rank + 2 * state, inner),
        "blk.0.ssm_dt.weight": (inner, rank),
        "blk.0.ssm_dt.bias": (inner,),
        "blk.0.ssm_d": (inner,),
        "blk.0.ssm_out.weight": (width, inner),
    }.items():
        writer.add_tensor(name, random.standard_normal(shape, np.float32) / 2)
    writer.add_tensor("blk.0.ssm_a", np.full((inner, state), -0.01, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.fixture
def mamba(tmp_path):
    path = write_mamba(tmp_path / "mamba.gguf", TEMPLATE)
    with closing(Engine(path, threads=1, gpu_layers=0, cache_dir=tmp_path)) as engine:
        yield engine


def spelled(engine, tokens):
    return b"".join(map(engine._vocabulary.spell, tokens)).decode()


def test_the_prompt_follows_the_models_own_template(mamba):
    prefix = mamba.prepare("Rules.", None, bare=False, room=32)
    step = mamba.begin(prefix, "lamp on", deadline=math.inf)
    step.feed(":")
    # The spaces are those that SentencePiece adds after a special token, in llama.cpp's chat too.
    text = spelled(mamba, prefix.tokens + step.tokens)
    assert text.replace("> ", ">") == "<s>Q Rules.\n\nlamp on</s>A:"


def test_a_recurrent_model_goes_back_to_its_saved_prefix(mamba):
    prefix = mamba.prepare("Rules.", None, bare=True, room=32)
    steps = [mamba.begin(prefix, text, deadline=math.inf) for text in ("abc", "abd", "abc")]
    first, other, again = (step.logits() for step in steps)
    assert first == pytest.approx(again)
    assert first != pytest.approx(other)
    assert [step.uncached_tokens for step in steps] == [3, 3, 3]

    steps[2].feed("e")
    steps[2].logits()
    assert steps[2].uncached_tokens == 4

    restarted = mamba.prepare("Rules.", None, bare=True, room=32)
    assert restarted.from_disk
    assert mamba.begin(restarted, "abc", deadline=math.inf).logits() == pytest.approx(first)


def test_it_chooses_copies_and_writes(mamba):
    prefix = mamba.prepare("Rules.", None, bare=True, room=64)
    step = mamba.begin(prefix, "do:", deadline=math.inf)
    choice, _ = step.choose({" lamp on;": 1, " lamp off;": 1}, 0)
    assert spelled(mamba, step.tokens) == f"do:{choice}"
    assert step.copy(["on", "off"], 0)[0] in ("", "on", "off", "on off")
    assert "\n" not in step.write(8, 1)


def test_a_model_with_no_chat_template_is_refused(tmp_path):
    with pytest.raises(AgentdError, match="no chat template"):
        Engine(write_mamba(tmp_path / "base.gguf", None), threads=1, gpu_layers=0, cache_dir=None)
