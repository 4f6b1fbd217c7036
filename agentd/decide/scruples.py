"""Reasons, plain in the words, not to run a tool that a decider might pick."""

from collections import defaultdict
from itertools import pairwise

from rapidfuzz import fuzz

from agentd.decide.arguments import Arguments
from agentd.decide.request import Request
from agentd.language.lexicon import STOPWORDS, WORDS, phrase
from agentd.language.mood import Mood, mood
from agentd.language.quantities import quantities
from agentd.language.words import Word, opposed, split
from agentd.sop.format import Tool, changes_nothing

_NEARLY_THE_SAME = 92
_USUAL = 0.2
"""If this share of a tool's examples report or schedule something, that is how it is asked for."""
_REFUSALS = {"deferred": "cannot_defer", "question": "declined"}


class Scruples:
    def __init__(self, arguments: Arguments) -> None:
        self._arguments, self._tools = arguments, arguments.reader.sop.spec.tools
        self._moods: dict[str, list[tuple[Mood, str]]] = defaultdict(list)
        self._words: dict[str, set[Word]] = defaultdict(set)
        for request, example in arguments.examples:
            self._moods[example.tool].append((self._mood(request, example.tool), request.general))
            self._words[example.tool].update(split(request.general))

    def candidates(self, request: Request) -> list[str]:
        """The tools that suit the device named and the amount given. A question only reads."""
        tools = [name for name, tool in self._tools.items() if request.fits(tool)]
        units = {q.unit for q in quantities(split(request.general)) if not q.relative}
        if units & {"percent", "degrees"}:
            tools = [
                name for name in tools if changes_nothing(name) or _takes_amounts(self._tools[name])
            ] or tools
        if mood(request.words) == "question":
            tools = [name for name in tools if not self.refusal(request, name)]
        return tools

    def refusal(self, request: Request, tool: str) -> str | None:
        """A question, a denial, a report or a plan changes nothing, unless examples say it does."""
        said = self._mood(request, tool)
        if tool not in self._tools or (changes_nothing(tool) and said != "negated"):
            return None
        if said == "command":
            return phrase("declined") if self._reverses(request, tool) else None
        alike = [text for its, text in self._moods[tool] if its == said]
        if any(fuzz.ratio(text, request.general) >= _NEARLY_THE_SAME for text in alike):
            return None
        if said in ("reported", "deferred") and len(alike) >= _USUAL * len(self._moods[tool]):
            return None
        return phrase(_REFUSALS.get(said, "left_alone"))

    def doubts(self, request: Request, tool: str) -> bool:
        """Whether all that the words share with the tool is an everyday verb, or they oppose it.

        "Open the door" is much like "open the roof" in all but the word that matters.
        """
        words = split(request.general)
        if tool not in self._tools or request.kinds:
            return False
        familiar = self._arguments.reader.vocabulary.of_tool[tool]
        shared = [each for each in words if each.stem in familiar]
        has_object = any(
            first.text in WORDS["determiners"] and second.text not in STOPWORDS | WORDS["neutral"]
            for first, second in pairwise(words)
        )
        only_a_verb = bool(shared) and all(each.text in WORDS["verbs"] for each in shared)
        return (has_object and only_a_verb) or opposed(words[:2], self._words[tool])

    def _reverses(self, request: Request, tool: str) -> bool:
        """An order to "stop watering" is as like "start watering" as any sentence can be."""
        opening = [each.text for each in split(request.general)]
        if WORDS["reversals"].isdisjoint(opening[:2]) and "off" not in (
            *opening[1:2],
            *opening[-1:],
        ):
            return False
        return not any(
            each.text in WORDS["reversals"] | WORDS["endings"] for each in self._words[tool]
        )

    def _mood(self, request: Request, tool: str) -> Mood:
        """Free text has no bearing on it: "add don't forget the milk to the list"."""
        if tool not in self._tools:
            return "command"
        stated, params = self._arguments.stated(request, tool), self._tools[tool].params
        quoted = stated.used if any(params[name].free_text for name in stated.values) else set()
        said = mood([each for at, each in enumerate(request.words) if at not in quoted])
        return "deferred" if said == "command" and stated.timed else said


def _takes_amounts(tool: Tool) -> bool:
    return any(param.numeric or param.free_text for param in tool.params.values())
