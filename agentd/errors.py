"""Errors that are meant for a person to read."""

from collections.abc import Iterable


class AgentdError(Exception):
    """A fault that the user can mend. The message says what is wrong, where, and what to do."""


class BadTurn(AgentdError):
    """A Turn or message that agentd refuses. `code` goes into the socket's error line."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def suggest(word: str, known: Iterable[str]) -> str:
    """The remedy for a name that does not exist: the nearest one, or all of them."""
    from difflib import get_close_matches

    names = sorted(known)
    if close := get_close_matches(word, names, n=1):
        return f"did you mean `{close[0]}`?"
    return f"use one of: {', '.join(names)}" if names else "none is declared; add it first"
