"""Which devices a request means."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, field

from agentd.decide.directory import Directory
from agentd.decide.vocabulary import Term
from agentd.language.lexicon import STOPWORDS, WORDS, phrase
from agentd.language.words import Words, join
from agentd.sop.format import Param, changes_nothing

_MOST_READ = 12
_BREAKS = {"and", ",", "plus", "or"}
_PREPOSITIONS = WORDS["locatives"] | {"on", "near", "by", "of", "from"}


@dataclass(frozen=True, slots=True)
class Found:
    devices: Sequence[int]


@dataclass(frozen=True, slots=True)
class Several:
    devices: Sequence[int]


@dataclass(frozen=True, slots=True)
class Unknown:
    reason: str


Resolution = Found | Several | Unknown


@dataclass(slots=True)
class _Mention:
    """The names in one stretch of a request: "the kitchen lights", of "... and the fan"."""

    things: list[Term] = field(default_factory=list)
    places: list[Term] = field(default_factory=list)
    every: bool = False
    excluded: bool = False

    @property
    def terms(self) -> list[Term]:
        return sorted([*self.things, *self.places], key=lambda term: term.start)


@dataclass(frozen=True, slots=True)
class Resolver:
    directory: Directory
    tool: str
    param: Param
    area: str | None
    preferred: Callable[[int], bool]
    """Whether a device is in the state that the tool prefers."""
    recent: Set[int] = frozenset()
    """What "it" would mean."""
    among: Set[int] | None = None
    """The devices that the user was asked to choose from."""

    def resolve(self, words: Words, used: Set[int], implied: Words = ()) -> Resolution:
        """`used` are words that other arguments took; `implied`, a noun that goes unsaid."""
        vocabulary = self.directory.vocabulary
        terms = [term for term in vocabulary.terms(words) if term.start not in used]
        marks = self.directory.naming(terms)
        terms, marks = _before_the_reason(terms, marks)
        pool = self._pool()
        marks = [mark and self._counts(term, pool) for term, mark in zip(terms, marks, strict=True)]
        if strange := self._strange(terms, marks):
            return strange
        if not pool:
            return Unknown(phrase("no_device_at_all"))
        texts = {term.text for term in terms}
        mentions = list(self._mentions(terms, marks)) or [
            _Mention(every=bool(texts & WORDS["everything"]))
        ]
        if (
            not any(each.terms for each in mentions)
            and texts & WORDS["pronouns"]
            and self.recent & pool
        ):
            return Found(sorted(self.recent & pool))
        wanted = [each for each in mentions if not each.excluded] or [
            _Mention(every=bool(texts & WORDS["everything"]))
        ]
        self._share(wanted, pool, vocabulary.terms(implied))
        here = bool(texts & WORDS["here"]) or "this room" in join(words)
        chosen: set[int] = set()
        for mention in wanted:
            resolution = self._one(mention, pool, here)
            if not isinstance(resolution, Found):
                return resolution
            chosen.update(resolution.devices)
        for mention in mentions:
            if mention.excluded:
                left_out = self._covering(mention.terms, pool)
                if not left_out:
                    return self._not_found(mention)
                chosen -= self._by_name(mention, left_out)
        return Found(sorted(chosen)) if chosen else Unknown(phrase("left_alone"))

    def names_something(self, words: Words) -> bool:
        terms = self.directory.vocabulary.terms(words)
        return any(self.directory.naming(terms)) or any(
            t.text in WORDS["everything"] for t in terms
        )

    def _pool(self) -> set[int]:
        kinds = self.param.kinds or self.directory.by_kind
        pool = set().union(*(self.directory.by_kind.get(kind, ()) for kind in kinds))
        return pool if self.among is None else pool & self.among

    def _counts(self, term: Term, pool: set[int]) -> bool:
        """A sensor called "Volume" does not make "turn up the volume" name a device."""
        vocabulary = self.directory.vocabulary
        if self.directory.is_place(term.key) or not pool.isdisjoint(
            self.directory.covering(term.key)
        ):
            return True
        kinds = vocabulary.kinds_of.get(term.key, set())
        if kinds and (not self.param.kinds or not kinds.isdisjoint(self.param.kinds)):
            return True
        return term.words[-1].stem not in vocabulary.of_tool[self.tool]

    def _strange(self, terms: list[Term], marks: list[bool]) -> Unknown | None:
        """A name that nothing has must never fall back on some other device."""
        vocabulary = self.directory.vocabulary
        familiar = vocabulary.of_tool[self.tool]
        for start, end, opener in _noun_phrases(terms, marks):
            group = list(zip(terms[start:end], marks[start:end], strict=True))
            odd = [term for term, mark in group if not mark and term.text not in vocabulary.neutral]
            named = [term for term, mark in group if mark]
            said = join(each for term, _ in group for each in term.words)
            before = terms[start - 2].text if start > 1 and opener else ""
            if named:
                definite = opener not in ("", "a", "an", "some", "any")
                odd = [
                    term
                    for term in odd
                    if term.start < named[-1].start or term.words[0].number is not None
                    if term.key not in familiar or (definite and term.start < named[-1].start)
                    if term.start > 0 or term.text not in WORDS["verbs"]
                ]
                if odd:
                    return Unknown(phrase("no_device", words=said))
            elif opener and odd and not any(term.key in familiar for term in odd):
                if before in WORDS["locatives"]:
                    return Unknown(phrase("no_place", words=said))
                if not any(marks) or (before in _PREPOSITIONS and any(marks[:start])):
                    return Unknown(phrase("no_device", words=said))
        return None

    def _mentions(self, terms: list[Term], marks: list[bool]) -> Iterator[_Mention]:
        mention = _Mention()
        for at, (term, mark) in enumerate(zip(terms, marks, strict=True)):
            names_follow = any(marks[at + 1 : at + 6])
            excepts = term.text in WORDS["exceptions"] | {"but", "instead"} and names_follow
            if excepts or term.text in _BREAKS:
                if mention.terms or mention.every:
                    yield mention
                mention = _Mention(excluded=excepts or (mention.excluded and term.text != ","))
            elif mark:
                group = mention.places if self.directory.is_place(term.key) else mention.things
                group.append(term)
            mention.every |= term.text in WORDS["everything"]
        if mention.terms or mention.every:
            yield mention

    def _share(self, mentions: list[_Mention], pool: set[int], implied: list[Term]) -> None:
        """ "the kitchen and hall lights", "the light and fan in the study"."""
        kinds_of = self.directory.vocabulary.kinds_of
        nouns = [term for each in mentions for term in each.things if term.key in kinds_of]
        placed = [each for each in mentions if each.places]
        for mention in mentions:
            own = any(term.key in kinds_of for term in mention.things)
            if not own and (shared := nouns[-1:] or implied):
                if not mention.things or self._covering([*mention.terms, *shared], pool):
                    mention.things = [*mention.things, *shared]
            elif not mention.places and len(placed) == 1 and not mention.every:
                if self._covering([*mention.things, *placed[0].places], pool):
                    mention.places = placed[0].places

    def _one(self, mention: _Mention, pool: set[int], here: bool) -> Resolution:
        directory, kinds = self.directory, self.directory.vocabulary.sop.spec.inventory.kinds
        found = self._covering(mention.terms, pool)
        if not found and mention.places:
            roamers = {
                n for n in pool if (kind := kinds.get(directory.inventory[n].kind)) and kind.roams
            }
            if all(
                directory.covering(place.key) or changes_nothing(self.tool) is False
                for place in mention.places
            ):
                found = self._covering(mention.things, roamers)
        if not found:
            return self._not_found(mention)
        plural = any(term.words[-1].plural for term in mention.things)
        every = mention.every or any(term.words[-1].plural for term in mention.places)
        if not every:
            keys = {term.key for term in mention.terms}
            found = {n for n in found if directory.areas[n] and directory.areas[n] <= keys} or found
        found = self._by_name(mention, found)
        local = found & directory.in_area(self.area)
        floor = any(
            not any(place.key in directory.areas[n] for n in found) for place in mention.places
        )
        if here and not local and self.area:
            return self._not_found(mention)
        if here or not (every or (floor and plural)):
            found = local or found
        if not every:
            for term in mention.things:  # "curtains" are "blinds", unless there are both
                if not self._is_generic(term):
                    found = found & directory.by_literal.get(term.literal, set()) or found
            found = set(filter(self.preferred, found)) or found
        present = {directory.inventory[n].kind for n in found}
        together = (
            not mention.things
            and len(self.param.kinds) > 0
            and present <= set(self.param.kinds[:1])
            and len(self.param.kinds) <= 2
            and all(k in kinds and kinds[k].together for k in present)
        )
        one_place = len({directory.areas[n] for n in found}) == 1 or floor
        group = (plural or together) and (one_place or (plural and self.param.everywhere))
        vague = (
            not mention.things and not every and self.among is None and len(self.param.kinds) > 2
        )
        reading = changes_nothing(self.tool) and mention.terms and len(found) <= _MOST_READ
        if vague and not (mention.places and len(found) == 1):
            return Several(sorted(found))
        return (
            Found(sorted(found))
            if every or group or reading or len(found) == 1
            else Several(sorted(found))
        )

    def _by_name(self, mention: _Mention, found: set[int]) -> set[int]:
        """Prefer the kind that was said, then a whole name, then a word of a name."""
        directory = self.directory
        for term in mention.things:
            generic, plural = self._is_generic(term), term.words[-1].plural
            kinds = directory.vocabulary.kinds_of.get(term.key, ())
            if changes_nothing(self.tool) or (generic and not plural):
                found = {n for n in found if directory.inventory[n].kind in kinds} or found
            if not generic:
                found = found & directory.by_name.get(term.key, set()) or found
        keys = frozenset(term.key for term in mention.terms)
        plural = any(term.words[-1].plural for term in mention.things)
        if mention.every or not mention.things or (plural and len(mention.things) == 1):
            return found
        size = {
            n: max((len(name) for name in directory.names[n] if name <= keys), default=0)
            for n in found
        }
        longest = max(size.values())
        # A device called just "Light" is no better a match for "the light" than any other.
        whole = longest > 1 or (longest == 1 and not all(map(self._is_generic, mention.things)))
        return {n for n in found if size[n] == longest} if whole else found

    def _is_generic(self, term: Term) -> bool:
        return any(term.key == words[0] for words in self.directory.vocabulary.kind_words.values())

    def _covering(self, terms: Sequence[Term], pool: set[int]) -> set[int]:
        return pool.intersection(*(self.directory.covering(term.key) for term in terms))

    def _not_found(self, mention: _Mention) -> Unknown:
        for place in mention.places:
            if not self.directory.covering(place.key):
                return Unknown(phrase("no_place", words=join(place.words)))
        everything = set(range(len(self.directory.inventory)))
        if mention.things and len(others := self._covering(mention.terms, everything)) == 1:
            if self.among is None and not others & self._pool():
                return Unknown(
                    phrase("wrong_kind", name=self.directory.inventory[min(others)].name)
                )
        said = join(each for term in mention.terms for each in term.words)
        return Unknown(
            phrase("no_device_there", words=said) if mention.things else phrase("no_device_at_all")
        )


def _before_the_reason(terms: list[Term], marks: list[bool]) -> tuple[list[Term], list[bool]]:
    """The fan of "open the window so that the fan can rest" is not asked for."""
    for at, term in enumerate(terms):
        if term.text in WORDS["reasons"] and any(marks[:at]) and terms[at + 1 : at + 2]:
            if terms[at + 1].text in STOPWORDS - {"well"} and terms[at + 1].text != "please":
                return terms[:at], marks[:at]
    return terms, marks


def _noun_phrases(terms: list[Term], marks: list[bool]) -> Iterator[tuple[int, int, str]]:
    """Each stretch of content words, and the determiner before it if there is one."""
    start = None
    for at in range(len(terms) + 1):
        inside = at < len(terms) and (
            marks[at] or terms[at].text not in STOPWORDS | WORDS["exceptions"]
        )
        if inside and start is None:
            start = at
        elif not inside and start is not None:
            before = terms[start - 1].text if start else ""
            yield start, at, before if before in WORDS["determiners"] else ""
            start = None
