"""A language model's tokens: text to ids, and what each id spells."""

import ctypes
import re
from functools import cached_property

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from agentd.llm import native

SPECIAL = b"\xff"
"""Starts the spelling of a special token, as llguidance expects. No UTF-8 text holds this byte."""

_NOT_TEXT = (
    llama_cpp.LLAMA_TOKEN_ATTR_CONTROL
    | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
    | llama_cpp.LLAMA_TOKEN_ATTR_UNUSED
)
_NOT_PROSE = re.compile(rb"[{}<>\xff\x00-\x09\x0b-\x1f\x7f]")


class Vocabulary:
    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        self.handle = native.vocabulary(model)
        self.size: int = llama_cpp.llama_vocab_n_tokens(self.handle)
        self.bos: int = llama_cpp.llama_vocab_bos(self.handle)
        self.eos: int = llama_cpp.llama_vocab_eos(self.handle)
        self._buffer = ctypes.create_string_buffer(4096)
        # SentencePiece puts a space before whatever it is given, which is wrong in the middle of a
        # prompt. A newline goes first to take that space, and is dropped with it.
        newline = native.tokenize(self.handle, "\n")
        self._lead = len(newline) if self.spell(newline[0]).startswith(b" ") else 0

    def plain(self, text: str) -> list[int]:
        """The tokens of text that continues a prompt. What looks like a special token is text."""
        return self._continuing(text, specials=False)

    def markup(self, text: str) -> list[int]:
        """The tokens of a chat template's own text, after a message."""
        return self._continuing(text, specials=True)

    def opening(self, text: str) -> list[int]:
        """The tokens of a chat template's own text, at the start of a prompt."""
        tokens = native.tokenize(self.handle, text, specials=True)
        if llama_cpp.llama_vocab_get_add_bos(self.handle) and tokens[:1] != [self.bos]:
            return [self.bos, *tokens]
        return tokens

    def _continuing(self, text: str, *, specials: bool) -> list[int]:
        led = f"\n{text}" if self._lead else text
        return native.tokenize(self.handle, led, specials=specials)[self._lead :]

    def spell(self, token: int) -> bytes:
        if token < 0:
            return b""
        buffer = self._buffer
        size = llama_cpp.llama_token_to_piece(self.handle, token, buffer, len(buffer), 0, True)
        return ctypes.string_at(buffer, max(size, 0))

    @cached_property
    def pieces(self) -> list[bytes]:
        attributes, handle = llama_cpp.llama_vocab_get_attr, self.handle
        return [
            SPECIAL + self.spell(token)
            if attributes(handle, token) & _NOT_TEXT
            else self.spell(token)
            for token in range(self.size)
        ]

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """The tokens that may stand inside a spoken line."""
        return np.array(
            [bool(p) and b"\n" not in p and not _NOT_PROSE.search(p) for p in self.pieces]
        )

    @cached_property
    def line_ends(self) -> NDArray[np.bool_]:
        """The tokens that end a line, or the model's turn."""
        return np.array(
            [
                llama_cpp.llama_vocab_is_eog(self.handle, token)
                if piece.startswith(SPECIAL)
                else b"\n" in piece and not _NOT_PROSE.search(piece)
                for token, piece in enumerate(self.pieces)
            ]
        )
