"""A published tokenizer.json as GGUF metadata, for the three kinds that the catalog holds."""

import base64
import json
from pathlib import Path
from typing import Any

from gguf import GGUFWriter, TokenType


def add(writer: GGUFWriter, folder: Path, size: int) -> None:
    """`size` is the number of rows in the embedding table, which may exceed the tokens."""
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    kind, vocabulary = tokenizer["model"]["type"], tokenizer["model"]["vocab"]
    if kind == "Unigram":
        tokens = [token for token, _ in vocabulary]
    else:
        tokens = sorted(vocabulary, key=vocabulary.get)
    special = {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    types = [TokenType.CONTROL if token in special else TokenType.NORMAL for token in tokens]

    if kind == "BPE":
        _byte_pairs(writer, tokenizer, special, folder)
    elif kind == "WordPiece":
        _word_pieces(writer, special)
        tokens = [token if token in special else _mark_word_start(token) for token in tokens]
    else:
        _unigrams(writer, tokenizer, special, size)
        types[special["<unk>"]] = TokenType.UNKNOWN

    spare = range(len(tokens), size)
    writer.add_token_list(tokens + [f"[PAD{number}]" for number in spare])
    writer.add_token_types(types + [TokenType.UNUSED] * len(spare))


def _byte_pairs(
    writer: GGUFWriter, tokenizer: dict[str, Any], special: dict[str, int], folder: Path
) -> None:
    settings = json.loads((folder / "tokenizer_config.json").read_bytes())
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(special[settings["bos_token"]])
    writer.add_eos_token_id(special[settings["eos_token"]])
    writer.add_unk_token_id(special[settings["unk_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def _word_pieces(writer: GGUFWriter, special: dict[str, int]) -> None:
    writer.add_tokenizer_model("bert")
    writer.add_bos_token_id(special["[CLS]"])
    writer.add_sep_token_id(special["[SEP]"])
    writer.add_unk_token_id(special["[UNK]"])
    writer.add_pad_token_id(special["[PAD]"])
    writer.add_mask_token_id(special["[MASK]"])


def _mark_word_start(token: str) -> str:
    """WordPiece marks the pieces that continue a word; llama.cpp marks those that begin one."""
    return token[2:] if token.startswith("##") else f"\u2581{token}"


def _unigrams(
    writer: GGUFWriter, tokenizer: dict[str, Any], special: dict[str, int], size: int
) -> None:
    scores = [float(score) for _, score in tokenizer["model"]["vocab"]]
    writer.add_tokenizer_model("t5")
    writer.add_token_scores(scores + [-10000.0] * (size - len(scores)))
    writer.add_precompiled_charsmap(
        base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"])
    )
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(special["<s>"])
    writer.add_eos_token_id(special["</s>"])
    writer.add_unk_token_id(special["<unk>"])
    writer.add_pad_token_id(special["<pad>"])
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)
