"""Embeddings on disk, found by their text. Losing them costs only time, so no fault is fatal."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

log = logging.getLogger(__name__)

MOST_TEXTS = 30_000
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class EmbeddingCache:
    def __init__(self, folder: Path, encoder: str) -> None:
        self._path = folder / "embeddings.db"
        self._encoder = encoder

    def get(self, texts: Iterable[str]) -> dict[str, NDArray[np.float32]]:
        found = {}
        with self._surviving_faults(), self._transaction() as db:
            for text in texts:
                query = "select cast(vector as blob), crc from embeddings where key = ?"
                row = db.execute(query, [self._key(text)]).fetchone()
                if row and row[0] and zlib.crc32(row[0]) == row[1]:
                    found[text] = np.frombuffer(row[0], np.float32)
        return found

    def put(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        """The oldest entries make way."""
        rows = [(self._key(text), v.tobytes(), zlib.crc32(v.data)) for text, v in vectors.items()]
        with self._surviving_faults(), self._transaction() as db:
            db.executemany("insert or replace into embeddings values (?, ?, ?)", rows)
            db.execute(
                "delete from embeddings where rowid <= (select max(rowid) from embeddings) - ?",
                [MOST_TEXTS],
            )

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._encoder} {text}".encode(errors="replace")).digest()[:16]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with suppress(OSError):  # connect reports it
            self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as db, db:
            db.execute("pragma page_size = 16384")  # the default wastes a quarter of each page
            db.execute("begin")
            db.execute("create table if not exists embeddings (key blob unique, vector, crc)")
            yield db

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            log.warning("%s: %s; computing the embeddings again", self._path, error)
            if error.sqlite_errorcode & 0xFF in _DAMAGE:
                with suppress(OSError):
                    self._path.unlink()
