"""Each sentence of a script, linked to the events, tools and results that it speaks of."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agentd.decide.arguments import Arguments
from agentd.decide.head import Head
from agentd.decide.verdicts import subject
from agentd.language.lexicon import STOPWORDS, WORDS
from agentd.language.words import (
    Word,
    Words,
    content,
    join,
    opposed,
    search,
    split,
    without,
    written,
)
from agentd.llm.encoder import Encoder
from agentd.sop.format import changes_nothing, plain_name
from agentd.sop.script import Condition, Parsed, Sentence, compares, parse, statements
from agentd.sop.sop import NONE
from agentd.state.agenda import Intent, Wish

CueKind = Literal[
    "event", "words", "request", "ok", "blocked", "error", "answer", "failure", "timeout"
]
_SURE_EVENT, _LIKELY_EVENT = 0.72, 0.4
_SURE_TOOL, _LIKELY_TOOL = 0.85, 0.2


@dataclass(frozen=True, slots=True)
class Cue:
    """When a sentence bears on a step. `name` is an event, a tool, or the words to listen for."""

    kind: CueKind
    name: str
    wish: Wish | None = None
    """The sentence's own words for the call, which may narrow it to some arguments."""


@dataclass(frozen=True, slots=True)
class Instruction:
    wish: Wish
    offer: bool


@dataclass(frozen=True, slots=True)
class Rule:
    sentence: Sentence
    text: str
    cues: Sequence[Cue]
    conditions: Sequence[Condition]
    calls: Sequence[Instruction]
    otherwise: Sequence[Instruction] | None
    quote: str | None
    forbids: bool
    conditional: bool
    """It says when it applies, so having no cue is a fault and not general guidance."""
    unlinked: Sequence[str]
    """Instructions that seem to ask for a tool, and match none."""


class Linker:
    def __init__(self, arguments: Arguments, head: Head, encoder: Encoder) -> None:
        self._arguments, self._head, self._encoder = arguments, head, encoder
        self._reader = arguments.reader
        self._spec = arguments.reader.sop.spec
        self._awaited = [name for name, tool in self._spec.tools.items() if tool.callback]

    def rules(self) -> list[Rule]:
        rules: list[Rule] = []
        for sentence in self._reader.sop.script:
            for text in statements(sentence.text):
                rules.append(self._rule(sentence, text, rules[-1] if rules else None))
        return rules

    def _rule(self, sentence: Sentence, text: str, before: Rule | None) -> Rule:
        parsed = _trigger_first(parse(text, self._reader.vocabulary.verbs))
        cues, conditions = self._cues(parsed, text, before)
        thing = parsed.trigger[:-1] if parsed.trigger else ()
        calls, unlinked = self._instructions(parsed.instructions, thing)
        otherwise, more = self._instructions(parsed.otherwise, thing)
        forbids = False
        if not cues or not (parsed.trigger or parsed.conditions == ()):
            banned = [] if cues else list(self._bans(parsed))
            if banned:
                cues, forbids = banned, True
                conditions = [Condition(parsed.trigger)] if parsed.trigger else []
        if not parsed.marker:  # with no "when", nothing in it is an order to act
            calls, unlinked = [], []
        return Rule(
            sentence,
            text,
            cues,
            [*conditions, *parsed.conditions],
            calls,
            otherwise if parsed.otherwise else None,
            parsed.quote,
            forbids,
            bool(
                parsed.marker
                or parsed.conditions
                or any(search("forbids", i) for i in parsed.instructions)
            ),
            [*unlinked, *more] if cues else [],
        )

    def _cues(
        self, parsed: Parsed, text: str, before: Rule | None
    ) -> tuple[list[Cue], list[Condition]]:
        trigger = parsed.trigger
        if not trigger:
            forbidden = any(self._bans(parsed))
            return [] if forbidden else self._mentioned(split(text)), []
        if parsed.marker == "before":
            return self._cue("request", trigger), []
        if span := search("asked", trigger):
            topic = trigger[span[1] :]
            if topic and not self._events(trigger, _SURE_EVENT):
                return [Cue("words", join(topic)), *self._cue("request", topic, _SURE_TOOL)], []
        measured = [Condition(trigger)] if compares(trigger) else []
        if events := self._events(trigger, _SURE_EVENT):
            return events, measured
        if outcomes := self._outcomes(trigger, _last_tool(before)):
            return outcomes, []
        if (reader := self._reading(trigger, _last_tool(before))) and not any(self._bans(parsed)):
            return [Cue("ok", reader)], [Condition(trigger)]
        if trigger[0].text == "you" or trigger[0].text.endswith("ing"):
            if done := self._cue("ok", trigger[trigger[0].text == "you" :]):
                return done, []
        stateful = measured or subject(trigger, self._spec.context_needs)
        return [] if stateful and any(self._bans(parsed)) else self._events(
            trigger, _LIKELY_EVENT
        ), measured

    def _bans(self, parsed: Parsed) -> Iterator[Cue]:
        for instruction in parsed.instructions:
            span = search("forbids", instruction)
            if span and not search("speech", instruction[span[1] :]):
                yield from self._cue("request", instruction[span[1] :])

    def _outcomes(self, trigger: Words, last: str | None) -> list[Cue]:
        """ "If watering fails", "when the shop answers", "if that is blocked"."""
        patterns: dict[str, tuple[CueKind, ...]] = {
            "timeout": ("timeout",),
            "blocked": ("blocked",),
            "unable": ("blocked", "error"),
            "error": ("error", "failure"),
            "answered": ("answer", "failure"),
            "succeeded": ("answer",),
        }
        pattern = next((name for name in patterns if search(name, trigger)), None)
        if pattern is None or compares(trigger):
            return []
        among = self._awaited if pattern in ("timeout", "answered") else [*self._spec.tools]
        rest = [each for each in without(pattern, trigger) if each.text != "you"]
        tool = last if not content(join(rest)) or search("anaphor", trigger) else None
        if tool not in among:
            wish = self._wish(rest, among)
            tool = wish.intent.tool if wish and wish.intent else None
        if tool is None and len(among) == 1 and among is self._awaited:
            tool = among[0]
        if tool is None:
            return []
        return [
            Cue("ok" if kind == "answer" and tool not in self._awaited else kind, tool)
            for kind in patterns[pattern]
        ]

    def _reading(self, trigger: Words, last: str | None) -> str | None:
        """The tool whose result a clause like "if the soil is below 30" tests."""
        readers = {path: name for name, tool in self._spec.tools.items() for path in tool.read}
        path = subject(trigger, readers)
        if path and (compares(trigger) or search("reads", trigger) or readers[path] == last):
            return readers[path]
        tests_it = search("anaphor", trigger) and (
            compares(trigger) or (last and changes_nothing(last))
        )
        if tests_it and last is None and len(set(readers.values())) == 1:
            return next(iter(readers.values()))
        return last if tests_it else None

    def _events(self, trigger: Words, least: float) -> list[Cue]:
        """One event for each alternative of "when A or B"."""
        alternatives = [split(part) for part in join(trigger).split(" or ")]
        found = [self._event(words, least) for words in alternatives if len(words) > 1]
        return [
            Cue("event", name)
            for name in dict.fromkeys(found or [self._event(trigger, least)])
            if name
        ]

    def _event(self, words: Words, least: float) -> str | None:
        events = self._spec.events
        texts = {
            name: [plain_name(name), events[name].description or plain_name(name)]
            for name in events
        }
        texts = {
            name: both for name, both in texts.items() if not opposed(words, split(" ".join(both)))
        }
        if not texts:
            return None
        vector = self._encoder.embed_stored([join(words)])[0]
        said = content(join(words))

        def score(name: str) -> float:
            near = float((self._encoder.embed_stored(texts[name]) @ vector).max())
            its = [content(text) for text in texts[name]]
            shared = max(len(said & each) / max(len(said | each), 1) for each in its)
            return max(near, 0.5 * near + 0.5 * shared) - 0.35 * _other_subject(words, texts[name])

        best = max(texts, key=score)
        return best if score(best) >= least else None

    def _mentioned(self, words: Words) -> list[Cue]:
        """With no "when", a sentence must name the event: "Never announce the doorbell"."""
        said = content(join(words))
        shares = {
            name: max(
                len(said & its) / len(its)
                for text in (plain_name(name), event.description)
                if (its := content(text) or {""})
            )
            for name, event in self._spec.events.items()
            if not opposed(words, split(f"{plain_name(name)} {event.description}"))
        }
        best = max(shares.values(), default=0)
        return [Cue("event", name) for name, share in shares.items() if share == best >= 0.5]

    def _instructions(
        self, clauses: Sequence[Words], thing: Words
    ) -> tuple[list[Instruction], list[str]]:
        found, unlinked = [], []
        asks = any(
            search("asks_first", words) and not search("offer", words) and len(words) < 4
            for words in clauses
        )
        for words in clauses:
            offer = search("offer", words)
            words = words[offer[1] :] if offer else words
            if (
                not words
                or search("forbids", words)
                or (search("asks_first", words) and len(words) < 4)
            ):
                continue
            # "If the lid opens, close it."
            words = [
                part
                for each in words
                for part in (
                    thing
                    if each.text == "it"
                    and thing
                    and len(words) < 4
                    and not search("speech", words)
                    else [each]
                )
            ]
            speech = search("speech", words)
            wish = self._wish(words, self._spec.tools, _SURE_TOOL if speech else _LIKELY_TOOL)
            if (
                speech
                and wish
                and wish.intent
                and words[0].stem not in self._reader.vocabulary.of_tool[wish.intent.tool]
            ):
                wish = None
            if (
                speech
                and wish
                and wish.intent
                and changes_nothing(wish.intent.tool)
                and len(content(join(words))) < 3
            ):
                wish = None
            if wish:
                found.append(Instruction(wish, bool(offer) or asks))
            elif not speech and words[0].text in self._reader.vocabulary.verbs:
                unlinked.append(written(words))
        return found, unlinked

    def _cue(self, kind: CueKind, words: Words, least: float = _LIKELY_TOOL) -> list[Cue]:
        wish = self._wish(words, self._spec.tools, least)
        return [Cue(kind, wish.intent.tool, wish)] if wish and wish.intent else []

    def _wish(
        self, words: Words, among: Collection[str], least: float = _LIKELY_TOOL
    ) -> Wish | None:
        """A script is about its own tools, so a clause that shares a tool's noun needs less proof."""
        words = [
            each for each in without("politeness", words) if each.text not in ("instead", "first")
        ]
        if not words or not among:
            return None
        request = self._reader.read(written(words))
        opinion = self._head.weigh(request.general)
        tool = max(
            (t for t in among if request.fits(self._spec.tools[t])),
            key=opinion.tools.__getitem__,
            default=NONE,
        )
        if tool == NONE:
            return None
        chance = opinion.tools[tool]
        share = chance / sum(opinion.tools[name] for name in among)
        stems = [each.stem for each in split(request.general) if each.text not in STOPWORDS]
        nouns = stems[1:] if len(stems) > 1 and words[0].text not in WORDS["determiners"] else stems
        familiar = not self._reader.vocabulary.of_tool[tool].isdisjoint(nouns)
        if share < 0.6 or chance < (least if familiar else max(least, _SURE_TOOL + 0.1)):
            return None
        implied = max(opinion.variants[tool], key=lambda variant: variant[1])[0]
        open_ = self._arguments.unstated(request, tool)
        intent = Intent(
            tool=tool, implied={k: v for k, v in implied.items() if k in open_}, by="model"
        )
        return Wish(text=written(words), intent=intent, cleared=True)


def _trigger_first(parsed: Parsed) -> Parsed:
    """In "if the wind is over 40 when the door opens", the door is the trigger."""
    plain = [
        c
        for c in parsed.conditions
        if not (c.inverted or compares(c.words) or search("clock", c.words))
    ]
    if not (compares(parsed.trigger) and plain):
        return parsed
    rest = tuple(each for each in parsed.conditions if each is not plain[0])
    return replace(parsed, trigger=plain[0].words, conditions=(Condition(parsed.trigger), *rest))


def _last_tool(rule: Rule | None) -> str | None:
    """What "it" or "that" would mean in the next sentence."""
    if rule is None:
        return None
    tools = [cue.name for cue in rule.cues if cue.kind not in ("event", "words")]
    called = [each.wish.intent.tool for each in rule.calls if each.wish.intent]
    tested = any(cue.kind == "ok" for cue in rule.cues) and bool(rule.conditions)
    return next(iter(tools if tested else called[::-1] or tools), None)


def _other_subject(words: Words, texts: Sequence[str]) -> bool:
    """ "The window opens" shares only its verb with "the door opens"."""
    said: list[Word] = [each for each in words if each.text not in STOPWORDS]
    its = [each for each in split(texts[-1]) if each.text not in STOPWORDS]
    known = content(" ".join(texts))
    same_verb = len(said) > 1 and len(its) > 1 and said[-1].stem == its[-1].stem
    return same_verb and not any(each.stem in known for each in said[:-1])
