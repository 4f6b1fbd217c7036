"""What the model may say next, as llguidance grammars."""

import ctypes
import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

import llama_cpp
import numpy as np
from llguidance import LLMatcher, LLTokenizer

from agentd.errors import AgentdError
from agentd.llm.vocabulary import Vocabulary

END = ";"
NOTHING = f" ?{END}"


def one_of(options: Iterable[str]) -> str:
    return f"start: TEXT\nTEXT: {' | '.join(map(_json, options))}"


def run_of(words: Sequence[str]) -> str:
    """One or more neighbouring words, each after a space, and END; or NOTHING."""
    chunks = _json({"substring_chunks": [f" {word}" for word in words]})
    return (
        f"start: TEXT\nTEXT: RUN {_json(END)} | {_json(NOTHING)}\nRUN: %regex {chunks} & /(?s:.+)/"
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


class Walk:
    """One way through a grammar."""

    def __init__(self, matcher: LLMatcher, pieces: list[bytes]) -> None:
        self._matcher = matcher
        self._pieces = pieces
        self.text = b""
        self._skip_forced()

    @property
    def finished(self) -> bool:
        return self._matcher.is_accepting()

    def allowed(self) -> dict[int, bytes]:
        """Each token that may come next, and the whole text with it."""
        mask = np.frombuffer(self._matcher.compute_bitmask(), np.uint8)
        self._check()
        tokens = np.flatnonzero(np.unpackbits(mask, bitorder="little").view(np.bool_)).tolist()
        return {token: self.text + self._pieces[token] for token in tokens}

    def take(self, token: int) -> None:
        self._consume([token])
        self._skip_forced()

    def _skip_forced(self) -> None:
        self._check()
        if not self.finished:
            self._consume(self._matcher.compute_ff_tokens())

    def _consume(self, tokens: list[int]) -> None:
        self._matcher.consume_tokens(tokens)
        self._check()
        self.text += b"".join(self._pieces[token] for token in tokens)

    def _check(self) -> None:
        if self._matcher.is_error():
            reason = self._matcher.get_error().partition("\n")[0]
            raise AgentdError(
                f"the model cannot be held to these choices ({reason}); "
                "offer it fewer or plainer ones"
            )


class Grammars:
    """Compiles grammars for one vocabulary, and keeps the latest."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._pieces = vocabulary.pieces
        tokenize = ctypes.cast(llama_cpp.llama_cpp._lib.llama_tokenize, ctypes.c_void_p).value
        # Slices speed up wide masks such as JSON strings. These are narrow, and start-up is dear.
        self._tokenizer: LLTokenizer = LLTokenizer.from_llamacpp(  # type: ignore[attr-defined]
            tokens=self._pieces,
            vocab_ptr=vocabulary.handle,
            tokenize_fptr=tokenize,
            eos_token=vocabulary.eos,
            slices=[],
        )
        self._compiled = lru_cache(maxsize=64)(self._compile)

    def walk(self, grammar: str) -> Walk:
        return Walk(self._compiled(grammar).deep_copy(), self._pieces)

    def tokenize(self, text: bytes) -> list[int]:
        """The usual tokens of text that may stop in the middle of a character."""
        return self._tokenizer.tokenize_bytes(text)

    def _compile(self, grammar: str) -> LLMatcher:
        return LLMatcher(self._tokenizer, grammar, log_level=0)
