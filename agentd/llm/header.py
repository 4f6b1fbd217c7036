"""A GGUF file's header, read in milliseconds.

The gguf package's reader builds an array for every token of the vocabulary, which takes seconds.
"""

import mmap
import struct
from dataclasses import dataclass
from pathlib import Path

REPO_KEY = "general.source.huggingface.repository"
REVISION_KEY = "general.source.huggingface.revision"

_STRING, _ARRAY = 8, 9
_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_LENGTH = struct.Struct("<Q")


@dataclass(frozen=True, slots=True)
class TensorEntry:
    shape: tuple[int, ...]
    """Slowest axis first, as numpy has it."""
    ggml_type: int
    offset: int
    """From the start of the file."""


@dataclass(frozen=True, slots=True)
class Header:
    fields: dict[str, str | float]
    """All metadata but the arrays."""
    tensors: dict[str, TensorEntry]


def read_header(path: Path) -> Header:
    """Raises OSError, or ValueError for what is no GGUF."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data[:4] != b"GGUF":
            raise ValueError("no GGUF file")
        try:
            return _Cursor(data).header()
        except (struct.error, KeyError, OverflowError, ZeroDivisionError):
            raise ValueError("a broken GGUF header") from None


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        self._at = 8  # past the magic and the version

    def header(self) -> Header:
        tensor_count, field_count = self._integers("QQ")
        fields: dict[str, str | float] = {}
        for _ in range(field_count):
            key = self._string()
            (kind,) = self._integers("I")
            if kind == _ARRAY:
                self._skip_array()
            else:
                fields[key] = self._string() if kind == _STRING else self._number(_NUMBERS[kind])
        entries = []
        for _ in range(tensor_count):
            name = self._string()
            (rank,) = self._integers("I")
            shape = self._integers(f"{rank}Q")[::-1]
            kind, offset = self._integers("IQ")
            entries.append((name, shape, kind, offset))
        start = self._at + -self._at % int(fields.get("general.alignment", 32))
        return Header(
            fields,
            {name: TensorEntry(shape, kind, start + at) for name, shape, kind, at in entries},
        )

    def _integers(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from(f"<{layout}", self._data, self._at)
        self._at += struct.calcsize(f"<{layout}")
        return values

    def _number(self, layout: str) -> float:
        value: float = struct.unpack_from(f"<{layout}", self._data, self._at)[0]
        self._at += struct.calcsize(f"<{layout}")
        return value

    def _string(self) -> str:
        (length,) = self._integers("Q")
        if self._at + length > len(self._data):
            raise ValueError("a GGUF file that was cut short")
        self._at += length
        return self._data[self._at - length : self._at].decode()

    def _skip_array(self) -> None:
        kind, count = self._integers("IQ")
        if kind != _STRING:
            self._at += count * struct.calcsize(f"<{_NUMBERS[kind]}")
            return
        at, data, length = self._at, self._data, _LENGTH.unpack_from
        for _ in range(count):
            at += 8 + length(data, at)[0]
        self._at = at
