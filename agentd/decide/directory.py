"""The inventory indexed by the words that can name each device."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from jellyfish import metaphone
from rapidfuzz import fuzz, process

from agentd.decide.vocabulary import Term, Vocabulary
from agentd.language.lexicon import STOPWORDS, UNITS, WORDS
from agentd.language.words import Words, split, word
from agentd.state.inventory import Device, Inventory

_SPELT_ALIKE = 82
_SOUNDS_ALIKE = 50
Index = defaultdict[str, set[int]]


class Directory:
    """Devices are their positions in the inventory."""

    def __init__(self, vocabulary: Vocabulary, inventory: Inventory) -> None:
        self.vocabulary, self.inventory = vocabulary, inventory
        self.by_name: Index = defaultdict(set)
        self.by_literal: Index = defaultdict(set)
        self.by_place: Index = defaultdict(set)
        self.by_kind: Index = defaultdict(set)
        self._by_area: Index = defaultdict(set)
        self._covered: Index = defaultdict(set)
        self.names: list[list[frozenset[str]]] = []
        self.areas: list[frozenset[str]] = []
        self._spellings: dict[str, str] = {}
        self._read: dict[str, list[Term]] = {}
        for number, device in enumerate(inventory):
            self._add(number, device)
        self._read.clear()

    def covering(self, key: str) -> set[int]:
        """The devices that a word can refer to."""
        return self._covered.get(key, set())

    def in_area(self, area: str | None) -> set[int]:
        return self._by_area.get(self._area_key(area), set()) if area else set()

    def is_place(self, key: str) -> bool:
        if key in self.vocabulary.kinds_of:
            return False
        return key in self.vocabulary.places or key in self.by_place

    def naming(self, terms: list[Term], *, bare_numbers: bool = False) -> list[bool]:
        """Which terms name a device, a kind or a place. A number must follow a name."""
        marks: list[bool] = []
        for at, term in enumerate(terms):
            if term.words[0].number is not None and term.text:
                measured = any(each.text in UNITS for each in terms[at + 1 : at + 2])
                follows = marks[-1:] == [True] or (bare_numbers and len(terms) <= 2)
                marks.append(follows and term.key in self._covered and not measured)
            else:
                marks.append(self._is_name(term) and not self._is_verb(terms, at))
        return marks

    def mend(self, words: Words) -> Words:
        """Put a known name in place of one that was misheard, misspelt or split in two."""
        mended = list(words)
        for at in reversed(range(len(mended))):
            current = mended[at]
            joined = word(current.text + "".join(each.text for each in mended[at + 1 : at + 2]))
            if (
                joined.text != current.text
                and joined.text in self._spellings
                and current.text.isalpha()
            ):
                mended[at : at + 2] = [joined]
            elif self._is_suspect(mended, at) and (better := self._nearest(current.text)):
                mended[at] = replace(word(better), raw=current.raw)
        return mended

    def _add(self, number: int, device: Device) -> None:
        vocabulary = self.vocabulary
        names = [self._terms(name) for name in (device.name, *device.aliases)]
        self.names.append([frozenset(term.key for term in name) for name in names if name])
        named = {term.key for name in names for term in name}
        self.areas.append(frozenset(term.key for term in self._terms(device.area)))
        places = {term.key for term in self._terms(device.floor)} | self.areas[-1]
        if device.floor:  # a floor called "Ground" or 2 is "the ground floor" or "floor 2"
            longer = self._terms(f"{device.floor} floor") + self._terms(f"floor {device.floor}")
            places |= {term.key for term in longer} & vocabulary.places
        types = vocabulary.type_words.get(device.kind, [])
        usual = [] if named.intersection(types) else types[:1]
        kinds = vocabulary.kind_words.get(device.kind) or [t.key for t in self._terms(device.kind)]
        for index, keys in (
            (self.by_name, named),
            (self.by_literal, {term.literal for name in names for term in name}),
            (self.by_place, places),
            (self.by_kind, [device.kind]),
            (self._by_area, [self._area_key(device.area)]),
            (self._covered, {*named, *places, *kinds, *usual}),
        ):
            for key in keys:
                index[key].add(number)

    def _terms(self, name: str) -> list[Term]:
        if name not in self._read:
            terms = self.vocabulary.terms(split(name))
            self._read[name] = [t for t in terms if t.text not in _NEVER_NAMES]
            for each in (each for term in self._read[name] for each in term.words):
                self._spellings[each.text] = each.text
        return self._read[name]

    def _area_key(self, area: str) -> str:
        return " ".join(term.key for term in self.vocabulary.terms(split(area)))

    def _is_name(self, term: Term) -> bool:
        vocabulary, text = self.vocabulary, term.text
        spelt = text in self._spellings or text in vocabulary.listed
        if text in _NEVER_NAMES or (text.endswith(("ing", "ed")) and not spelt):  # "locking"
            return False
        return any(
            term.key in keys for keys in (vocabulary.kinds_of, vocabulary.places, self._covered)
        )

    def _is_verb(self, terms: list[Term], at: int) -> bool:
        """The first "lock" of "lock the lock", and the "back" of "turn it back on"."""
        text, before = terms[at].text, terms[at - 1].text if at else ","
        following = [each for each in terms[at + 1 : at + 4] if each.text not in WORDS["closing"]]
        if text in STOPWORDS:
            particle = before in WORDS["objects"] or (at > 0 and self._is_name(terms[at - 1]))
            return particle or not (following and self._is_name(following[0]))
        if before not in WORDS["before_verbs"] or not following:
            return False
        particle = following[0].text in WORDS["particles"] - {"back"}
        if particle and not any(
            t.text in WORDS["determiners"] or self._is_name(t) for t in following[1:2]
        ):
            return text in WORDS["generic_verbs"]  # "light on", "switch off"
        if text in WORDS["generic_verbs"] | WORDS["verbs"]:
            return True
        takes_object = particle or following[0].text in WORDS["determiners"] | WORDS["objects"]
        return takes_object and text in self.vocabulary.verbs

    def _is_suspect(self, words: Words, at: int) -> bool:
        current = words[at]
        known = current.stem in self._covered or current.text in self._spellings
        if known or len(current.text) < 3 or current.text in STOPWORDS | self.vocabulary.neutral:
            return False
        if current.stem in self.vocabulary.known or self._is_name(
            self.vocabulary.terms([current])[0]
        ):
            return False
        beside = [*words[max(at - 1, 0) : at], *words[at + 1 : at + 2]]
        return any(
            each.text in self._spellings or each.stem in self._covered or each.text in ("the", "my")
            for each in beside
        )

    def _nearest(self, text: str) -> str | None:
        """One clear winner, by spelling or by sound."""
        sound = metaphone(text)
        close = process.extract(
            text, self._heard_as, scorer=fuzz.ratio, score_cutoff=_SOUNDS_ALIKE, limit=8
        )
        scores = [
            (score, name)
            for name, score, _ in close
            if metaphone(name) == sound or (score >= _SPELT_ALIKE and len(text) > 4)
        ]
        if not scores or (len(scores) > 1 and scores[0][0] == scores[1][0]):
            return None
        return scores[0][1]

    @cached_property
    def _heard_as(self) -> list[str]:
        kinds = self.vocabulary.sop.spec.inventory.kinds.values()
        words = {*self._spellings, *(each for kind in kinds for each in kind.words)}
        return sorted(text for text in words if text.isalpha() and text not in STOPWORDS)


_NEVER_NAMES = (STOPWORDS - {"back"}) | {"room"}
