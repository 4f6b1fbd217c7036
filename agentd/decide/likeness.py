"""Which event or tool a clause of a script means."""

from collections.abc import Collection

from agentd.decide.arguments import Arguments
from agentd.decide.head import Head
from agentd.language.lexicon import STOPWORDS, WORDS
from agentd.language.words import Words, content, join, opposed, split, without, written
from agentd.llm.encoder import Encoder
from agentd.sop.format import plain_name
from agentd.state.agenda import Intent, Wish

SURE_EVENT, FAIR_EVENT, LIKELY_EVENT = 0.72, 0.58, 0.4
SURE_TOOL, LIKELY_TOOL = 0.85, 0.2
_STRANGE_NOUN = 0.95
"""How sure the head must be of a tool whose examples have none of the clause's nouns."""
_FAIR_VALUE = 0.6
_OTHER_SUBJECT = 0.35
_CLEAR_LEAD = 0.08
"""How far a loose match must be ahead of the next event."""


class Likeness:
    def __init__(self, arguments: Arguments, head: Head, encoder: Encoder) -> None:
        self._arguments, self._head, self._encoder = arguments, head, encoder
        self._reader, self._spec = arguments.reader, arguments.reader.sop.spec
        self._events = {
            name: [plain_name(name), event.description or plain_name(name)]
            for name, event in self._spec.events.items()
        }

    def events(self, trigger: Words, least: float) -> list[str]:
        """One for each alternative of "when A or B"."""
        alternatives = [split(part) for part in join(trigger).split(" or ")]
        subject = alternatives[0][:-1]  # "the door opens or closes"
        whole = [words if len(words) > 1 else (*subject, *words) for words in alternatives]
        return list(dict.fromkeys(filter(None, (self._event(words, least) for words in whole))))

    def mentioned(self, words: Words) -> list[str]:
        """With no "when", a sentence must use the event's own words: "Announce the doorbell"."""
        said = content(join(words))
        shares = {
            name: max(
                len(said & its) / max(len(its), 1) for its in map(content, self._events[name])
            )
            for name in self._unopposed(words)
        }
        best = max(shares.values(), default=0)
        named = [name for name, share in shares.items() if share == best >= 0.5]
        return named if best == 1 or len(named) == 1 else []

    def wish(self, words: Words, among: Collection[str], least: float = LIKELY_TOOL) -> Wish | None:
        """A script is about its own tools, so a clause with a tool's noun needs little proof."""
        words = [w for w in without("politeness", words) if w.text not in WORDS["sequencing"]]
        request = self._reader.read(written(words))
        fitting = [name for name in among if request.fits(self._spec.tools[name])]
        if not (words and fitting):
            return None
        opinion = self._head.weigh(request.general)
        tool = max(fitting, key=opinion.tools.__getitem__)
        chance = opinion.tools[tool]
        stems = [each.stem for each in split(request.general) if each.text not in STOPWORDS]
        nouns = stems[1:] if len(stems) > 1 and words[0].text not in WORDS["determiners"] else stems
        familiar = not self._reader.vocabulary.of_tool[tool].isdisjoint(nouns)
        stands_out = chance >= 0.6 * sum(opinion.tools[name] for name in fitting)
        if not stands_out or chance < (least if familiar else _STRANGE_NOUN):
            return None
        implied, sure = opinion.implied(tool, self._arguments.unstated(request, tool))
        intent = Intent(tool=tool, implied=implied if sure >= _FAIR_VALUE else {}, by="model")
        return Wish(text=written(words), intent=intent, cleared=True)

    def _event(self, words: Words, least: float) -> str | None:
        if not (names := self._unopposed(words)):
            return None
        vector, said = self._encoder.embed_stored([join(words)])[0], content(join(words))

        def score(name: str) -> float:
            texts = self._events[name]
            near = float((self._encoder.embed_stored(texts) @ vector).max())
            shared = max(len(said & its) / max(len(said | its), 1) for its in map(content, texts))
            return max(near, (near + shared) / 2) - _OTHER_SUBJECT * _other_subject(words, texts)

        (top, best), (second, _), *_ = [
            *sorted(((score(n), n) for n in names), reverse=True),
            (0, ""),
        ]
        return best if top >= least and (top >= SURE_EVENT or top - second >= _CLEAR_LEAD) else None

    def _unopposed(self, words: Words) -> list[str]:
        return [
            n for n, texts in self._events.items() if not opposed(words, split(" ".join(texts)))
        ]


def _other_subject(words: Words, texts: list[str]) -> bool:
    """Whether only the verb is shared, as by "the window opens" and "the door opens"."""
    said, its = (
        [w.stem for w in each if w.text not in STOPWORDS] for each in (words, split(texts[-1]))
    )
    same_verb = len(said) > 1 and len(its) > 1 and said[-1] == its[-1]
    return same_verb and content(" ".join(texts)).isdisjoint(said[:-1])
