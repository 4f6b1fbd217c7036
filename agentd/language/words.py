"""A sentence as words: lower case, stemmed, with spelt-out numbers as digits."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer
from text_to_num import Token, find_numbers

from agentd.language.lexicon import LANGUAGE, OPPOSITES, PATTERNS, SPELLINGS, STOPWORDS

_TOKEN = re.compile(
    r"""\d+:\d\d | \d+/\d+ | \d+(?:st|nd|rd|th)\b | [ap]\.m\.?
      | (?:(?<![\w.])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.\d+)?
      | [^\W\d_]+(?:'[^\W\d_]+)* | [%°,;.?!:&]""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = str.maketrans({"\u2019": "'", "\u2044": "/", "\u2212": "-"})


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    stem: str
    raw: str
    """As it was written, with whatever followed it up to the next word."""

    @property
    def number(self) -> float | None:
        top, slash, bottom = self.text.partition("/")
        if not top[-1:].isdecimal() or ":" in top:
            return None
        if slash:
            return float(top) / float(bottom) if float(bottom) else None
        return float(top)

    @property
    def plural(self) -> bool:
        return self.text.endswith("s") and not self.stem.endswith("s")


Words = Sequence[Word]


class _Candidate(Token):
    def __init__(self, text: str, is_unit: bool) -> None:
        self._text, self._is_unit = text, is_unit

    def text(self) -> str:
        return self._text

    def nt_separated(self, previous: Token) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return self._is_unit


@lru_cache(maxsize=65536)
def stem(text: str) -> str:
    stemmed: str = EnglishStemmer().stemWord(text)
    return stemmed


def word(text: str, raw: str | None = None) -> Word:
    return Word(text, stem(text), f"{text} " if raw is None else raw)


@lru_cache(maxsize=4096)
def split(sentence: str) -> tuple[Word, ...]:
    sentence = unicodedata.normalize("NFKC", sentence).translate(_MARKS)
    found = list(_TOKEN.finditer(sentence))
    ends = [match.start() for match in found[1:]] + [len(sentence)]
    raws = [sentence[match.start() : end] for match, end in zip(found, ends, strict=False)]
    texts = [_plain(match.group()) for match in found]
    # "a twenty second timer" has a unit where "the second floor" has an ordinal.
    candidates = [
        _Candidate(text, text == "second" and index > 0 and texts[index - 1] not in STOPWORDS)
        for index, text in enumerate(texts)
    ]
    words = [word(text, raw) for text, raw in zip(texts, raws, strict=True)]
    for number in reversed(find_numbers(candidates, LANGUAGE, threshold=0)):
        span = slice(number.start, number.end)
        words[span] = [word(number.text, "".join(raws[span]))]
    return tuple(words)


def _plain(token: str) -> str:
    token = token.casefold()
    text = unicodedata.normalize("NFKD", SPELLINGS.get(token, token)).replace("'", "")
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return text.replace(",", "") if len(text) > 1 else text


def join(words: Iterable[Word]) -> str:
    """The form that patterns match."""
    return " ".join(each.text for each in words)


def written(words: Iterable[Word]) -> str:
    """The words as the speaker wrote them."""
    return " ".join("".join(each.raw for each in words).split()).strip(' ,;.?!:"')


def bare(words: Iterable[Word]) -> tuple[Word, ...]:
    """Without punctuation."""
    return tuple(each for each in words if each.text not in ",;.?!:")


def content(text: str) -> frozenset[str]:
    """The stems that carry a text's meaning."""
    return frozenset(each.stem for each in split(text) if each.text not in STOPWORDS)


def opposed(one: Iterable[Word], other: Iterable[Word]) -> bool:
    """Whether one says "opens", say, where the other says only "closes"."""
    stems = [{each.stem for each in words} for words in (one, other)]
    for pair in OPPOSITES:
        sides = [{stem(text) for text in side.split()} for side in pair]
        first, second = ([bool(side & said) for side in sides] for said in stems)
        if sum(first) == sum(second) == 1 and first != second:
            return True
    return False


def search(pattern: str, words: Words) -> tuple[int, int] | None:
    """The first and one past the last of the words that a named pattern matches."""
    text = join(words)
    match = PATTERNS[pattern].search(text)
    if match is None or not match.group().strip():
        return None
    start = text.count(" ", 0, match.start() + match.group().startswith(" "))
    return start, start + len(match.group().split())


def without(pattern: str, words: Words) -> tuple[Word, ...]:
    start, end = search(pattern, words) or (0, 0)
    return (*words[:start], *words[end:])


def locate(needle: Words, words: Words) -> int | None:
    """Where a phrase starts among words, by their stems."""
    wanted, stems = [each.stem for each in needle], [each.stem for each in words]
    starts = range(len(stems) - len(wanted) + 1) if wanted else ()
    return next((at for at in starts if stems[at : at + len(wanted)] == wanted), None)
