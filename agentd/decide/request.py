"""A user's sentence, read into requests that the deciders can weigh."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from agentd.decide.directory import Directory
from agentd.decide.frames import Frame, Quoted
from agentd.decide.vocabulary import Term, Vocabulary
from agentd.language.clauses import clauses, parts, starts_with_verb
from agentd.language.lexicon import STOPWORDS
from agentd.language.words import Words, join, split, written
from agentd.sop.format import Tool
from agentd.sop.sop import Sop
from agentd.state.inventory import Inventory

_A_PLACE, _A_VALUE = "room", "stuff"


@dataclass(frozen=True, slots=True)
class Request:
    words: Words
    general: str
    """With names, places and free text made generic: what the deciders see."""
    kinds: frozenset[str]
    """The kinds of device that it names."""
    directory: Directory

    def fits(self, tool: Tool) -> bool:
        """Whether the tool can work on anything that is named."""
        accepted = tool.params[tool.device_param].kinds if tool.device_param else ()
        return not (accepted and self.kinds) or not self.kinds.isdisjoint(accepted)


class Reader:
    def __init__(self, sop: Sop) -> None:
        self.sop = sop
        self.vocabulary = Vocabulary(sop)
        self._directory = self._empty = Directory(self.vocabulary, ())
        self._frames = {
            (name, key): Frame(self.vocabulary, name, key)
            for name, tool in sop.spec.tools.items()
            for key, param in tool.params.items()
            if param.free_text
        }

    def directory(self, inventory: Inventory) -> Directory:
        if not inventory or not any(tool.device_param for tool in self.sop.spec.tools.values()):
            return self._empty
        if inventory is not self._directory.inventory:
            self._directory = Directory(self.vocabulary, inventory)
        return self._directory

    def clauses(self, text: str, inventory: Inventory) -> list[str]:
        """The requests of one sentence. Free text is never cut, whatever it holds."""
        directory = self.directory(inventory)
        pieces = parts(split(text))
        found: list[Words] = []
        plain: Words = ()
        at = 0
        while at < len(pieces):
            joiner, words = pieces[at]
            size, whole = self._quoting(pieces[at:], directory)
            if size:
                found += [*(clauses(plain, self.vocabulary.verbs) if plain else ()), whole]
                plain = ()
            else:
                plain = (*plain, *joiner, *words) if plain else words
            at += size or 1
        if plain:
            found += clauses(plain, self.vocabulary.verbs)
        return [text] if len(found) < 2 else [_as_text(words) for words in found]

    def read(self, text: str, inventory: Inventory = ()) -> Request:
        directory = self.directory(inventory)
        words: Words = split(text)
        quoted = self._framed(words, directory)
        if quoted is None:
            sides = [words := directory.mend(words) if inventory else words]
        else:
            sides = [words[: quoted.start], words[quoted.end :]]
        read = [list(self._generalise(side, directory)) for side in sides]
        general = f" {_A_VALUE} ".join(" ".join(text for text, _ in side) for side in read)
        kinds = frozenset(kind for side in read for _, named in side for kind in named)
        return Request(words, general.strip(" .!"), kinds, directory)

    def quoted(self, words: Words, tool: str, param: str, directory: Directory) -> Quoted | None:
        spec = self.sop.spec.tools[tool]
        kinds = spec.params[spec.device_param].kinds if spec.device_param else None
        names_target = None if kinds is None else partial(self._names, kinds, directory)
        return self._frames[tool, param].find(words, names_target)

    def _names(self, kinds: tuple[str, ...], directory: Directory, term: Term) -> bool:
        if term.text in STOPWORDS:
            return False
        listed = self.vocabulary.kinds_of.get(term.key, ())
        named = directory.by_name.get(term.key, set())
        return any(kind in listed or named & directory.by_kind.get(kind, set()) for kind in kinds)

    def _framed(self, words: Words, directory: Directory) -> Quoted | None:
        found = (self.quoted(words, *key, directory) for key in self._frames)
        return next((quoted for quoted in found if quoted and quoted.framed), None)

    def _quoting(
        self, pieces: list[tuple[Words, Words]], directory: Directory
    ) -> tuple[int, Words]:
        """How many pieces, from the first, make one request that holds free text."""
        words: Words = ()
        for size, (joiner, piece) in enumerate(pieces[:12] if self._frames else (), 1):
            if size > 1 and self._framed(piece, directory):
                break
            words = (*words, *joiner, *piece) if words else piece
            if quoted := self._framed(words, directory):
                runs_on = quoted.end == len(words) and size < len(pieces)
                if not runs_on or starts_with_verb(pieces[size][1], self.vocabulary.verbs):
                    return size, words
        return 0, ()

    def _generalise(self, words: Words, directory: Directory) -> Iterator[tuple[str, set[str]]]:
        terms = self.vocabulary.terms(words)
        marked = zip(terms, directory.naming(terms), strict=True)
        for names, group in groupby(marked, key=lambda pair: pair[1]):
            run = [term for term, _ in group]
            yield self._generic(run, directory) if names else (_texts(run), set())

    def _generic(self, run: list[Term], directory: Directory) -> tuple[str, set[str]]:
        """ "roborock downstairs" as "room vacuum": no example can know one home's names."""
        vocabulary = self.vocabulary
        things = [term for term in run if not directory.is_place(term.key)]
        nouns = [term for term in things if term.key in vocabulary.kinds_of]
        kept = [term for term in things if term in nouns or term.key in vocabulary.known]
        devices = set.intersection(*(directory.covering(term.key) for term in run))
        keys = {term.key for term in run}
        whole = {n for n in devices if any(name == keys for name in directory.names[n])}
        own = len(kept) < len(things) or (len(things) > 1 and bool(whole))
        counted = Counter(
            directory.inventory[n].kind for n in (whole if own and whole else devices)
        )
        kinds = {kind for term in nouns for kind in vocabulary.kinds_of[term.key]}
        text = [_A_PLACE] * (len(things) < len(run)) + [_texts(kept)]
        if own and not nouns and counted:
            order = [kind for kind in self.sop.spec.inventory.kinds if kind in counted]
            text[-1] = self.sop.spec.inventory.kinds[order[0]].words[0] if order else min(counted)
        if (nouns or own) and counted:
            kinds = set(counted)
        return " ".join(filter(None, text)), kinds


def _texts(terms: list[Term]) -> str:
    return join(each for term in terms for each in term.words)


def _as_text(words: Words) -> str:
    return written(words) + "?" * (words[-1].text == "?")
