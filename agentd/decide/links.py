"""Each sentence of a script, linked to the events, tools and results that it speaks of."""

from collections.abc import Sequence
from dataclasses import replace

from agentd.decide.arguments import Arguments
from agentd.decide.head import Head
from agentd.decide.likeness import (
    FAIR_EVENT,
    LIKELY_EVENT,
    LIKELY_TOOL,
    SURE_EVENT,
    SURE_TOOL,
    Likeness,
)
from agentd.decide.rules import Cue, CueKind, Instruction, Rule
from agentd.decide.verdicts import subject
from agentd.language.lexicon import listing
from agentd.language.words import Words, content, join, search, split, without, written
from agentd.llm.encoder import Encoder
from agentd.sop.format import changes_nothing
from agentd.sop.script import Condition, Parsed, Sentence, compares, parse, statements
from agentd.state.agenda import Wish

_OUTCOMES: dict[str, tuple[CueKind, ...]] = {
    "timeout": ("timeout",),
    "blocked": ("blocked",),
    "unable": ("blocked", "error"),
    "error": ("error", "failure"),
    "answered": ("answer", "failure"),
    "succeeded": ("ok",),
}
"""The language's patterns for how a call went, in the order in which they are tried."""


class Linker:
    def __init__(self, arguments: Arguments, head: Head, encoder: Encoder) -> None:
        self._likeness = Likeness(arguments, head, encoder)
        self._vocabulary, self._sop = arguments.reader.vocabulary, arguments.reader.sop
        self._tools = self._sop.spec.tools

    def rules(self) -> list[Rule]:
        rules: list[Rule] = []
        for sentence in self._sop.script:
            for text in statements(sentence.text):
                rules.append(self._rule(sentence, text, rules[-1].subject if rules else None))
        return rules

    def _rule(self, sentence: Sentence, text: str, last: str | None) -> Rule:
        parsed = _trigger_first(parse(text, self._vocabulary.verbs))
        trigger, bans = parsed.trigger, self._bans(parsed)
        state = compares(trigger) or subject(trigger, self._sop.spec.context_needs)
        cues: list[Cue] = []
        tested = False
        if trigger and not (bans and state and not self._likeness.events(trigger, SURE_EVENT)):
            cues, tested = self._cues(parsed, last)
        forbids = bool(bans) and not cues
        if forbids:
            cues, tested = bans, bool(trigger)
        elif not trigger:
            cues = [Cue("event", name) for name in self._likeness.mentioned(split(text))]
        # With no "when", nothing in a sentence is an order to act.
        calls, unlinked = self._instructions(parsed.instructions if trigger else (), trigger)
        otherwise, more = self._instructions(parsed.otherwise if trigger else (), trigger)
        events = [cue.name for cue in cues if cue.kind == "event"]
        loose = bool(trigger and events) and self._likeness.events(trigger, FAIR_EVENT) != events
        if loose or parsed.with_consent:
            calls, otherwise = (
                [replace(c, offer=True) for c in each] for each in (calls, otherwise)
            )
        denies = any(search("forbids", words) for words in parsed.instructions)
        return Rule(
            sentence=sentence,
            text=text,
            branches=_branches(parsed) if trigger and parsed.otherwise else None,
            cues=cues,
            conditions=[*[Condition(trigger)] * tested, *parsed.conditions],
            calls=calls,
            otherwise=otherwise if parsed.otherwise else None,
            quote=parsed.quote,
            forbids=forbids,
            asks_first=any(search("asks_first", words) for words in parsed.instructions)
            and not calls,
            loose=loose,
            conditional=bool(trigger or parsed.conditions or denies),
            unlinked=[*unlinked, *more] if cues else [],
        )

    def _cues(self, parsed: Parsed, last: str | None) -> tuple[list[Cue], bool]:
        """What the trigger speaks of, and whether it is also a condition to be worked out."""
        trigger, likeness = parsed.trigger, self._likeness
        if parsed.marker == "before":
            return self._call_cue("request", trigger), False
        if events := likeness.events(trigger, SURE_EVENT):
            return [Cue("event", name) for name in events], compares(trigger)
        if (asked := search("asked", trigger)) and (topic := trigger[asked[1] :]):
            if search("enquiry", trigger[: asked[1]]):
                return [Cue("question", join(topic))], False
            return self._call_cue("request", topic, SURE_TOOL) or [Cue("words", join(topic))], False
        if outcomes := self._outcomes(trigger, last):
            return outcomes, False
        if reader := self._reader_of(trigger, last):
            return [Cue("ok", reader)], True
        own_doing = trigger[0].text == "you" or trigger[0].text.endswith("ing")
        if own_doing and (done := self._call_cue("ok", trigger[trigger[0].text == "you" :])):
            return done, False
        events = likeness.events(trigger, LIKELY_EVENT)
        return [Cue("event", name) for name in events], compares(trigger)

    def _bans(self, parsed: Parsed) -> list[Cue]:
        spans = ((search("forbids", words), words) for words in parsed.instructions)
        banned = [words[span[1] :] for span, words in spans if span]
        return [c for w in banned if not search("speech", w) for c in self._call_cue("request", w)]

    def _outcomes(self, trigger: Words, last: str | None) -> list[Cue]:
        """Triggers like "if watering fails", "when the shop answers" or "if that is blocked"."""
        pattern = next((name for name in _OUTCOMES if search(name, trigger)), None)
        if pattern is None or compares(trigger):
            return []
        awaited = pattern in ("timeout", "answered")
        among = [name for name, tool in self._tools.items() if tool.callback or not awaited]
        rest = [each for each in without(pattern, trigger) if each.text != "you"]
        tool = last if search("anaphor", trigger) or not content(join(rest)) else None
        wish = None if tool in among else self._likeness.wish(rest, among)
        if tool not in among:
            only = among[0] if awaited and len(among) == 1 else None
            tool = wish.intent.tool if wish and wish.intent else only
        return [Cue(kind, tool, wish) for kind in _OUTCOMES[pattern]] if tool else []

    def _reader_of(self, trigger: Words, last: str | None) -> str | None:
        """The tool whose result a clause like "if the soil is below 30" tests."""
        readers = {path: name for name, tool in self._tools.items() for path in tool.read}
        path, tests = subject(trigger, readers), compares(trigger) or search("reads", trigger)
        if path and (tests or readers[path] == last):
            return readers[path]
        if not (search("anaphor", trigger) and (tests or (last and changes_nothing(last)))):
            return None
        return last or (next(iter(readers.values())) if len(set(readers.values())) == 1 else None)

    def _instructions(
        self, clauses: Sequence[Words], trigger: Words
    ) -> tuple[list[Instruction], list[str]]:
        """The calls that the clauses ask for, and the clauses that seem to but match no tool."""
        found, unlinked = [], []
        asks_first = [words for words in clauses if search("asks_first", words) and len(words) < 4]
        for words in (each for each in clauses if each not in asks_first):
            offer = search("offer", words)
            words = words[offer[1] :] if offer else words
            if not words or search("forbids", words):
                continue
            if search("speech", words):
                wish = self._speaking_tool(words)
            else:
                acts = words[0].text in self._vocabulary.verbs
                wish = self._likeness.wish(
                    _with_object(words, trigger) if acts else words, self._tools
                )
                unlinked += [written(words)] * (acts and not wish)
            if wish:
                found.append(Instruction(wish, bool(offer or asks_first)))
        return found, unlinked

    def _speaking_tool(self, words: Words) -> Wish | None:
        """A clause like "notify the nurse" is a call only if a tool is asked for with that verb."""
        wish = self._likeness.wish(words, self._tools, SURE_TOOL)
        if not (
            wish and wish.intent and words[0].stem in self._vocabulary.of_tool[wish.intent.tool]
        ):
            return None
        return None if search("relayed", words) else wish

    def _call_cue(self, kind: CueKind, words: Words, least: float = LIKELY_TOOL) -> list[Cue]:
        wish = self._likeness.wish(words, self._tools, least)
        return [Cue(kind, wish.intent.tool, wish)] if wish and wish.intent else []


def _trigger_first(parsed: Parsed) -> Parsed:
    """In "if the wind is over 40 when the door opens", the door is the trigger."""
    plain = [
        each
        for each in parsed.conditions
        if not (each.inverted or compares(each.words) or search("clock", each.words))
    ]
    if not (compares(parsed.trigger) and plain):
        return parsed
    rest = tuple(each for each in parsed.conditions if each is not plain[0])
    return replace(parsed, trigger=plain[0].words, conditions=(Condition(parsed.trigger), *rest))


def _branches(parsed: Parsed) -> tuple[str, str]:
    main, other = (
        f"{parsed.marker.capitalize()} {written(parsed.trigger)}, {listing([*map(written, each)])}."
        for each in (parsed.instructions, parsed.otherwise)
    )
    return main, other


def _with_object(words: Words, trigger: Words) -> Words:
    """The "it" of "if the lid opens, close it" is the lid."""
    if len(words) > 3 or len(trigger) < 2 or search("asked", trigger):
        return words
    return [part for each in words for part in (trigger[:-1] if each.text == "it" else [each])]
