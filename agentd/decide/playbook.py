"""The script's rules at run time: which of them bear on a step, and what they allow."""

from collections.abc import Collection, Mapping, Sequence

from agentd.decide.context import Context
from agentd.decide.grounding import Grounding
from agentd.decide.rules import Cue, CueKind, Rule
from agentd.decide.verdicts import TIME_PATHS, subject, verdict
from agentd.language.mood import essence, mood
from agentd.language.words import bare, content, join, locate, opposed, search, split
from agentd.llm.encoder import Encoder
from agentd.sop.format import Spec
from agentd.state.agenda import USERS_OWN, Calls, Matter, Wish
from agentd.turn import Json, JsonObject

_SAME_WORDS, _SAME_QUESTION = 0.8, 0.65
_MOST_FIELDS = 32


def fields(value: Json, path: str = "") -> dict[str, Json]:
    """A result or an event's data, as paths to its plain values."""
    if not isinstance(value, dict):
        return {} if value is None else {path or "value": value}
    flat = (fields(part, f"{path}.{key}".lstrip(".")) for key, part in value.items())
    return dict([item for each in flat for item in each.items()][:_MOST_FIELDS])


class Playbook:
    def __init__(
        self, spec: Spec, rules: Sequence[Rule], grounding: Grounding, encoder: Encoder | None
    ) -> None:
        self.rules = rules
        self._spec, self._grounding, self._encoder = spec, grounding, encoder
        read = [
            path
            for tool in spec.tools.values()
            for path in tool.read
            if not path.startswith("device.")
        ]
        self.paths = list(dict.fromkeys([*spec.context_needs, *read, *TIME_PATHS]))
        self.topics = {
            at: cue
            for at, rule in enumerate(rules)
            for cue in rule.cues
            if cue.kind in ("words", "question")
        }

    def overheard(self, text: str) -> list[int]:
        """The rules that listen for words like these. It runs the encoder."""
        said = mood(split(text))
        if not (self.topics and self._encoder) or said in ("negated", "deferred"):
            return []
        words = bare(essence(split(text)))
        vectors = self._encoder.embed([*(cue.name for cue in self.topics.values()), join(words)])
        found = []
        for (at, cue), near in zip(self.topics.items(), vectors[:-1] @ vectors[-1], strict=True):
            topic = split(cue.name)
            if cue.kind == "question":
                alike = said == "question" and (
                    near >= _SAME_QUESTION or content(cue.name) <= content(text)
                )
            else:  # "good night" is not said by one who asks what it means
                alike = said == mood(topic) and (
                    near >= _SAME_WORDS or locate(topic, words) is not None
                )
            found += [at] * bool(alike and not opposed(topic, words))
        return found

    def cued(
        self, kind: CueKind, name: str, context: Context, args: Sequence[JsonObject] = ()
    ) -> list[int]:
        return [
            at
            for at, rule in enumerate(self.rules)
            if any(
                (c.kind, c.name) == (kind, name) and self._covers(c, args, context)
                for c in rule.cues
            )
        ]

    def open(
        self, matter: Matter, cued: Collection[int], context: Context, news: Json = None
    ) -> Matter:
        """The matter with the rules that bear on it now, and the calls of their live branches."""
        rules, options, offers, wording = [], list[Wish](), [], matter.wording
        for at in sorted(cued):
            rule = self.rules[at]
            holds = self._holds(rule, context, fields(news))
            silent_unless = holds is False and any(each.inverted for each in rule.conditions)
            if holds is None or (
                not holds and rule.otherwise is None and (rule.forbids or not silent_unless)
            ):
                continue
            rules.append((at, holds if rule.conditions else None))
            offers += [USERS_OWN] * bool(rule.asks_first and holds)
            if rule.quote and holds:
                wording = (rule.quote,)
            for each in rule.calls if holds else rule.otherwise or ():
                if not self._banned(each.wish, context):
                    offers += [len(options)] * each.offer
                    options.append(each.wish)
        update: dict[str, object] = {"rules": tuple(rules), "options": tuple(options)}
        update |= {"offers": tuple(offers), "wording": wording}
        if any(self.rules[at].forbids for at, _ in rules):
            update["default"] = "none"
        return matter.model_copy(update=update)

    def _holds(self, rule: Rule, context: Context, news: Mapping[str, Json]) -> bool | None:
        """A ban stands while its condition is unknown; any other rule waits until it is known."""
        facts = {path: context.scope.state.value(path) for path in self.paths}
        facts |= dict.fromkeys(self._spec.slots) | context.scope.slots
        verdicts = [verdict(each, facts, news) for each in rule.conditions]
        if False in verdicts:
            return False
        if None not in verdicts:
            return True
        linked = (subject(c.words, facts) or search("clock", c.words) for c in rule.conditions)
        return True if rule.forbids and all(linked) else None

    def _banned(self, wish: Wish, context: Context) -> bool:
        move = self._grounding.ground(wish, wish.intent, context) if wish.intent else None
        if not isinstance(move, Calls):
            return False
        cued = self.cued("request", move.tool, context, move.args)
        return any(
            self.rules[at].forbids and self._holds(self.rules[at], context, {}) for at in cued
        )

    def _covers(self, cue: Cue, args: Sequence[JsonObject], context: Context) -> bool:
        """A ban like "never water the tomatoes" does not speak of the herbs."""
        if not (cue.wish and args):
            return True
        return any(self._grounding.describes(cue.wish, each, context) for each in args)
