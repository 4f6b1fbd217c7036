"""Published safetensors weights to a 16-bit GGUF, without PyTorch and in little memory."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import gguf
import numpy as np
from numpy.typing import NDArray

from agentd.llm import convert_vocabulary
from agentd.llm.catalog import Source
from agentd.llm.header import REPO_KEY, REVISION_KEY
from agentd.llm.rotary import interleaved

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_PIECE_VALUES = 1 << 22
_UNUSED = ("pooler.", "embeddings.position_ids", "__metadata__")


@dataclass(frozen=True, slots=True)
class _Tensor:
    name: str
    stored_as: str
    offset: int
    shape: tuple[int, ...]
    rotary_heads: int | None

    @property
    def dtype(self) -> np.dtype[Any]:
        """llama.cpp adds norms, biases and positions as they are, so those stay 32-bit."""
        added = len(self.shape) == 1 or self.name.startswith(("position_embd", "token_types"))
        return np.dtype(np.float32 if added else np.float16)


def convert(source: Source, folder: Path, target: Path, advance: Callable[[float], None]) -> None:
    """Write the Llama or BERT in `folder` to `target`. `advance` gets the share that is done."""
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_name(source.name)
    writer.add_string(REPO_KEY, source.repo)
    writer.add_string(REVISION_KEY, source.revision)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    _describe(writer, config)
    convert_vocabulary.add(writer, folder, config["vocab_size"])
    with (folder / "model.safetensors").open("rb") as weights:
        tensors = list(_index(weights, config))
        for tensor in tensors:
            size = math.prod(tensor.shape) * tensor.dtype.itemsize
            writer.add_tensor_info(tensor.name, tensor.shape, tensor.dtype, size)
        try:
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_ti_data_to_file()
        finally:
            writer.close()
        # GGUFWriter takes whole tensors only, and one embedding table can fill a board's memory.
        with target.open("ab") as out:
            for done, tensor in enumerate(tensors, 1):
                writer.write_padding(out, out.tell())
                for piece in _pieces(weights, tensor):
                    out.write(piece.data)
                advance(done / len(tensors))
            writer.write_padding(out, out.tell())


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    if config["model_type"] == "bert":
        writer.add_layer_norm_eps(config["layer_norm_eps"])
        writer.add_causal_attention(False)
        writer.add_pooling_type(gguf.PoolingType.MEAN)
        writer.add_token_type_count(config["type_vocab_size"])
        return
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _index(weights: BinaryIO, config: dict[str, Any]) -> Iterator[_Tensor]:
    """A safetensors file is the length of a JSON index, the index, and the tensors' bytes."""
    length = int.from_bytes(weights.read(8), "little")
    names = gguf.get_tensor_name_map(
        gguf.MODEL_ARCH[config["model_type"].upper()], config["num_hidden_layers"]
    )
    heads = {
        "q_proj.weight": config["num_attention_heads"],
        "k_proj.weight": config.get("num_key_value_heads"),
    }
    for key, entry in json.loads(weights.read(length)).items():
        if key.startswith(_UNUSED):
            continue
        module, _, part = key.rpartition(".")
        yield _Tensor(
            name=f"{names[module]}.{part}",
            stored_as=entry["dtype"],
            offset=8 + length + entry["data_offsets"][0],
            shape=tuple(entry["shape"]),
            rotary_heads=heads.get(key.rpartition("self_attn.")[2]),
        )


def _pieces(weights: BinaryIO, tensor: _Tensor) -> Iterator[NDArray[Any]]:
    stored = np.dtype(_STORED_AS[tensor.stored_as])
    total = math.prod(tensor.shape)
    step = total if tensor.rotary_heads else _PIECE_VALUES
    weights.seek(tensor.offset)
    for start in range(0, total, step):
        values = np.frombuffer(weights.read(min(step, total - start) * stored.itemsize), stored)
        if tensor.stored_as == "BF16":  # numpy has no such type; it is a float32's upper half
            values = (values.astype(np.uint32) << 16).view(np.float32)
        if tensor.rotary_heads:
            values = values.reshape(tensor.shape)[interleaved(tensor.shape[0], tensor.rotary_heads)]
        yield values.astype(tensor.dtype)
