"""Lessons in following a script: made-up sentences, each with what obeying it means."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from agentd.authoring.training.corpus import Domain, Gauge, Happening, Phrasings
from agentd.authoring.training.lesson import Lesson, Question
from agentd.authoring.training.requests import some_facts
from agentd.decide import prompt
from agentd.decide.prompt import HANDOFF, QUIET, SAY, Scene
from agentd.sop.format import plain_name
from agentd.sop.sop import NONE

_GAUGE = Gauge("level", ["the level"], "percent")
_HAPPENING = Happening("Something changes.", ["something changes"], ["a change"])


@dataclass(frozen=True, slots=True)
class Meaning:
    """Instructions, and what they ask for."""

    text: str
    calls: Sequence[str] = ()
    end: str | None = None
    """How to finish. None leaves it open: speak to a user who asked, else stay silent."""
    can: Sequence[str] = field(default=())
    """The tools that linking would find in the text, rightly or not."""


class ScriptWriter:
    def __init__(
        self, domain: Domain, names: Mapping[str, str], phrasings: Phrasings, rng: Random
    ) -> None:
        self._domain, self._names, self._phrasings, self._rng = domain, names, phrasings, rng
        self._tools = [tool for tool in domain.orders if tool in names]

    def lesson(self) -> Lesson:
        makers: dict[Callable[[], Lesson], int] = {
            self._event: 42,
            self._conditional: 14,
            self._observation: 20,
            self._callback: 5,
            self._request: 19,
        }
        return self._rng.choices(list(makers), list(makers.values()))[0]()

    def sentence(self) -> str:
        return self._about(self._happening(), self._meaning()).text

    def _event(self) -> Lesson:
        happening = self._happening()
        rules = [self._about(happening, self._meaning())]
        if self._rng.random() < 0.08:
            rules = [self._about(happening, m) for m in (self._act(self._tool()), self._words())]
        whole = Meaning("", rules[0].calls, rules[-1].end, rules[0].can)
        self._rng.shuffle(rules)
        data = self._result(self._tool(), True) if self._rng.random() < 0.1 else ""
        heard = f"event: {happening.description} {data}"
        scene = Scene(heard, [(rule.text, None) for rule in rules])
        return self._play("event", scene, whole, QUIET)

    def _conditional(self) -> Lesson:
        happening, main, holds = self._happening(), self._meaning(), self._rng.random() < 0.5
        unless, branches = self._rng.random() < 0.3, self._rng.random() < 0.6
        when = self._rng.choice(happening.clauses)
        text = self._say("on_unless" if unless else "on_condition", when=when, then=main.text)
        other = Meaning("", end=SAY if main.end == QUIET and not main.calls else QUIET)
        if branches and not unless:
            other = self._meaning()
            text = self._say("otherwise", main=text.rstrip("."), other=other.text)
        holds |= not (unless or branches)  # code gives no sentence that has nothing to say
        scene = Scene(f"event: {happening.description}", [(_capital(text), holds)])
        return self._play("condition", scene, main if holds else other, QUIET)

    def _observation(self) -> Lesson:
        tool = self._tool()
        kind = self._rng.choice(
            ["block", "block", "error", "error", "reading", "reading", "success"]
        )
        got = {
            "block": f"blocked: {self._say('reasons')}",
            "error": f"error: {self._say('errors')}",
        }.get(kind) or self._result(tool, kind == "reading")
        prompted = self._rng.random() < 0.7
        heard = self._user(tool) if prompted else f"event: {self._happening().description}"
        scene = Scene(heard, cause=(self._names[tool], got))
        default = SAY if prompted or kind in ("block", "error") else QUIET
        if self._rng.random() < 0.15:
            return self._play("observation", scene, Meaning(""), default)
        meaning = self._meaning(avoid=tool)
        if kind in ("block", "error") and meaning.calls and meaning.end is None:
            wording = self._pick("instead")
            text = self._fill(wording, act=meaning.text)
            meaning = replace(meaning, text=text, end=SAY if "{speak}" in wording else None)
        when = self._say(f"after_{kind}", **self._of(tool))
        text, holds = self._say("on_clause", when=when, then=meaning.text), None
        if kind == "reading":
            holds = True
            if self._rng.random() < 0.4:
                other, holds = self._meaning(avoid=tool), self._rng.random() < 0.5
                text = self._say("otherwise", main=text.rstrip("."), other=other.text)
                meaning = meaning if holds else other
        scene = replace(scene, rules=[(_capital(text), holds)])
        return self._play("observation", scene, meaning, default)

    def _callback(self) -> Lesson:
        tool, outcome = self._tool(), self._rng.choice(["ok", "failed", "timeout"])
        meaning = self._meaning(avoid=tool)
        when = self._say(f"callback_{outcome}", **self._of(tool))
        rule = _capital(self._say("on_clause", when=when, then=meaning.text))
        scene = Scene(prompt.callback(self._names[tool], outcome), [(rule, None)])
        return self._play("callback", scene, meaning, SAY)

    def _request(self) -> Lesson:
        tool = self._tool()
        other = self._tool(avoid=tool)
        values = self._of(tool) | {"other": self._of(other)["do"], "user": self._user(tool)[6:]}
        values["asked"] = self._say("asked", **values)
        heard, wants, holds = self._user(tool), tool, None
        kind = self._rng.choice(
            ["first", "also", "rather", "forbid", "forbid_when", "ask_first", "words_only"]
            + ["obey", "phrase"] * 2
        )
        if kind in ("phrase", "words_only"):
            said = [e.text for e in self._domain.sop.examples if e.tool == NONE] or ["good night"]
            values["user"] = self._rng.choice(said)
            heard, wants = f"user: {values['user'].lower()}", NONE
        if kind == "phrase":
            meaning = self._meaning(avoid=tool)
            if meaning.calls and self._rng.random() < 0.3:  # the script overrules a first guess
                wants = tool
            when = self._rng.choice(['they say "{user}"', "{person} says {user}", "asked {user}"])
            text = self._say("on_clause", when=self._fill(when, **values), then=meaning.text)
        else:
            wording = self._pick(kind)
            text, holds = self._fill(wording, **values), kind == "forbid_when" or None
            named = [tool] * ("{do}" in wording.partition(",")[2] and "not {do}" not in wording)
            meaning = {
                "first": Meaning("", [other, tool], can=[other, *named]),
                "also": Meaning("", [tool, other], can=[*named, other]),
                "rather": Meaning("", [other], can=[other]),
                "ask_first": Meaning("", end=prompt.offer(self._names[tool])),
                "obey": Meaning("", [tool], can=named),
                "words_only": Meaning("", end=SAY),
            }.get(kind, Meaning("", end=NONE))
        scene = Scene(heard, [(_capital(text), holds)], wants=self._names.get(wants))
        return self._play("request rule", scene, meaning, SAY)

    def _play(self, kind: str, scene: Scene, meaning: Meaning, default: str) -> Lesson:
        """The calls in order, each with its observation, then the ending."""
        can = [self._names[tool] for tool in meaning.can]
        scene = replace(scene, can=can, facts=some_facts(self._domain, self._rng, 0.15))
        left = [*can, *([scene.wants] if scene.wants and scene.wants not in can else [])]
        questions, fed = list[Question](), prompt.NEXT
        for tool in (*meaning.calls, None):
            answer = self._names[tool] if tool else meaning.end or default
            choices = prompt.choices(left, may_decline=kind == "request rule" and not questions)
            questions.append(
                Question(fed, prompt.option(answer), tuple(map(prompt.option, choices)))
            )
            if tool:
                left = [name for name in left if name != answer]
                fed = prompt.observed(self._result(tool, False)) + prompt.NEXT
        return Lesson(kind, prompt.render(scene), tuple(questions))

    def _meaning(self, avoid: str | None = None) -> Meaning:
        tool, roll = self._tool(avoid), self._rng.random()
        if roll < 0.42:
            return self._words()
        if roll < 0.48:
            key, end = self._rng.choice(
                [("speak_of", SAY), ("speak_of", SAY), ("silent_of", QUIET)]
            )
            can = [tool] * (self._rng.random() < 0.6)
            return Meaning(
                self._say(key, **self._of(tool)), end=None if end == QUIET else end, can=can
            )
        if roll < 0.59:
            offer = prompt.offer(self._names[tool])
            return Meaning(self._say("offer", **self._of(tool)), end=offer, can=[tool])
        if roll < 0.61:
            return Meaning(self._say("handoff"), end=HANDOFF)
        meaning = self._act(tool)
        while self._rng.random() < 0.25 and len(meaning.calls) < 3:
            more = self._tool(avoid)
            if more not in meaning.calls:
                text = self._say("sequence", first=meaning.text, second=self._of(more)["do"])
                meaning = Meaning(text, [*meaning.calls, more], can=[*meaning.calls, more])
        if roll < 0.80:
            return meaning
        key, end = ("act_and_speak", SAY) if roll < 0.93 else ("act_quietly", QUIET)
        return replace(meaning, text=self._say(key, act=meaning.text), end=end)

    def _words(self) -> Meaning:
        key, end = self._rng.choice([("speak", SAY), ("silent", QUIET)])
        return Meaning(self._say(key), end=end, can=[self._tool()] * (self._rng.random() < 0.1))

    def _act(self, tool: str) -> Meaning:
        return Meaning(self._say("act", **self._of(tool)), [tool], can=[tool])

    def _about(self, happening: Happening, meaning: Meaning) -> Meaning:
        values = {
            "when": self._rng.choice(
                [*happening.clauses, happening.description.lower().rstrip(".")]
            ),
            "noun": self._rng.choice(happening.nouns),
        }
        key = "on_noun" if self._rng.random() < 0.15 else "on_clause"
        if not meaning.calls and meaning.end in (SAY, QUIET) and self._rng.random() < 0.25:
            key = "speak_whole" if meaning.end == SAY else "silent_whole"
        return replace(meaning, text=_capital(self._say(key, then=meaning.text, **values)))

    def _result(self, tool: str, reading: bool) -> str:
        paths = self._domain.sop.spec.tools[tool].read or (self._gauge().path,) * reading
        if not paths:
            return "sent" if self._rng.random() < 0.1 else "ok"
        value = self._rng.choice([self._rng.randrange(100)] * 4 + ["low", "high"])
        return prompt.describe({paths[0]: str(value)})

    def _user(self, tool: str) -> str:
        said = [request.general for request, e in self._domain.arguments.examples if e.tool == tool]
        return f"user: {self._rng.choice(said)}"

    def _of(self, tool: str) -> dict[str, str]:
        gerunds = self._domain.gerunds.get(tool) or [plain_name(tool)]
        return {
            "do": self._rng.choice(self._domain.orders[tool]),
            "doing": self._rng.choice(gerunds),
        }

    def _tool(self, avoid: str | None = None) -> str:
        return self._rng.choice([tool for tool in self._tools if tool != avoid] or self._tools)

    def _happening(self) -> Happening:
        return self._rng.choice(self._domain.happenings or [_HAPPENING])

    def _gauge(self) -> Gauge:
        return self._rng.choice(self._domain.gauges or [_GAUGE])

    def _pick(self, key: str) -> str:
        return self._rng.choice(self._phrasings[key])

    def _say(self, key: str, **values: str) -> str:
        return self._fill(self._pick(key), **values)

    def _fill(self, wording: str, **values: str) -> str:
        gauge = self._gauge()
        own = self._rng.random() < 0.6
        values = {
            "person": self._domain.person if own else self._pick("people"),
            "name": self._rng.choice(gauge.names),
            "unit": gauge.unit,
            "number": str(self._rng.randrange(1, 100)),
        } | values
        return re.sub(
            r"\{(\w+)\}", lambda m: values[m[1]] if m[1] in values else self._say(m[1]), wording
        )


def _capital(text: str) -> str:
    return re.sub(r"(^|\. )([a-z])", lambda match: match[1] + match[2].upper(), text)
