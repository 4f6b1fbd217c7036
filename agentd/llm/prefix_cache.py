"""Prefixes' KV on disk. Losing it costs only time, so no fault is fatal."""

import logging
import os
import time
import zlib
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from agentd.llm.atomic import replacing

log = logging.getLogger(__name__)

SPARE_BYTES = 256 << 20
"""The most that is kept for prefixes not in use: other SOPs', and older versions'."""
_ABANDONED_AFTER_S = 3600


class PrefixCache:
    """A file is a CRC-32 and llama.cpp's state, which would load with flipped bits unnoticed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "prefixes"

    def read(self, key: str) -> bytearray | None:
        path = self._folder / f"{key}.kv"
        try:
            with path.open("rb") as file:
                checksum = file.read(4)
                state = bytearray(os.fstat(file.fileno()).st_size - len(checksum))
                file.readinto(state)
        except OSError:
            return None
        if not state or checksum != _checksum(state):
            log.warning("%s is damaged; computing the prefix again", path)
            return None
        with suppress(OSError):
            path.touch()  # pruning goes by last use
        return state

    def write(self, key: str, state: bytearray, in_use: Container[str]) -> bool:
        try:
            self._prune(in_use)
            with replacing(self._folder / f"{key}.kv") as partial, partial.open("wb") as file:
                file.write(_checksum(state))
                file.write(state)
        except OSError as error:
            log.warning("%s: %s; the next start will be slower", self._folder, error.strerror)
            return False
        return True

    def _prune(self, in_use: Container[str]) -> None:
        spare = [(p.stat(), p) for p in self._folder.glob("*.kv") if p.stem not in in_use]
        kept = 0
        for stat, path in sorted(spare, key=lambda entry: -entry[0].st_mtime_ns):
            kept += stat.st_size
            if kept > SPARE_BYTES:
                path.unlink(missing_ok=True)
        for path in self._folder.glob("*.partial"):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_S:
                path.unlink(missing_ok=True)


def _checksum(state: bytearray) -> bytes:
    return zlib.crc32(state).to_bytes(4, "little")
