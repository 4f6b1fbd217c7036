"""The word lists, patterns and phrases of the language, read from its data file."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

_FOLDER = Path(__file__).parent
_DATA = tomllib.loads((_FOLDER / "en.toml").read_text(encoding="utf-8"))

LANGUAGE = "en"
WORDS: dict[str, frozenset[str]] = {
    name: frozenset(words.split()) for name, words in _DATA["words"].items()
}
STOPWORDS = WORDS["function"] | WORDS["determiners"]
PATTERNS = {name: re.compile(text, re.VERBOSE) for name, text in _DATA["patterns"].items()}
COMPARISONS = {
    operator: re.compile(rf"\b(?:{text})\b", re.VERBOSE)
    for operator, text in _DATA["comparisons"].items()
}
UNITS: dict[str, str] = {
    word: unit for unit, words in _DATA["units"].items() for word in words.split()
}
SPELLINGS: dict[str, str] = _DATA["spellings"]
READINGS: dict[str, str] = _DATA["readings"]
OPPOSITES: list[list[str]] = _DATA["opposites"]["pairs"]
FRACTIONS: dict[str, float] = _DATA["fractions"]
ORDINALS: dict[str, int] = _DATA["ordinals"]
COUNTS: dict[str, int] = _DATA["counts"]
TIMES: dict[str, list[int]] = _DATA["times"]
HOURS: dict[str, int] = _DATA["hours"]
DAYS: dict[str, list[int]] = _DATA["days"]
_MOST_LISTED = 6


def phrase(key: str, **values: object) -> str:
    """One of agentd's own sentences."""
    template: str = _DATA["phrases"][key]
    return template.format(**values)


def listing(items: Sequence[str], joiner: str = "and") -> str:
    """Items as they are said aloud: "a, b and c", or "a, b, ... and 9 more"."""
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], phrase("more", count=len(items) - _MOST_LISTED + 1)]
    if len(items) < 2:
        return "".join(items)
    return phrase(joiner, first=", ".join(items[:-1]), last=items[-1])


def background() -> list[str]:
    """Everyday sentences that stand as negatives for any SOP."""
    lines = (_FOLDER / "en-background.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
