"""The examples decider: a request that is clearly like an SOP's examples needs no model."""

from dataclasses import dataclass

from agentd.decide.arguments import Arguments
from agentd.decide.head import Head, Opinion
from agentd.decide.request import Request
from agentd.language.lexicon import STOPWORDS, WORDS
from agentd.language.words import split
from agentd.sop.sop import NONE
from agentd.state.agenda import Intent
from agentd.turn import JsonObject

_MISFIT_DOUBT = 0.15
"""The share of a tool's chance that goes to none when the device named rules that tool out."""
_SHORTLIST = 3
_WORTH_LISTING = 0.01


@dataclass(frozen=True, slots=True)
class Proposal:
    intent: Intent
    shortlist: dict[str, float]
    """The likeliest tools and none, with their probabilities."""
    opinion: Opinion
    complete: bool
    """Nothing in the request is left for the model to read: no free text, no strange object."""


class ExamplesDecider:
    def __init__(self, arguments: Arguments, head: Head) -> None:
        self._arguments, self._head = arguments, head
        self._tools = arguments.reader.sop.spec.tools

    def propose(self, request: Request) -> Proposal:
        opinion = self._head.weigh(request.general)
        chances = {t: opinion.tools[t] for t, tool in self._tools.items() if request.fits(tool)}
        ruled_out = 1 - opinion.tools[NONE] - sum(chances.values())
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_SHORTLIST]
        chances[NONE] = opinion.tools[NONE] + _MISFIT_DOUBT * max(ruled_out, 0)
        total = sum(chances.values())
        shortlist = {
            t: chances[t] / total for t in likeliest if chances[t] > _WORTH_LISTING * total
        }
        shortlist[NONE] = max(chances[NONE] / total, 1e-6)
        tool = max(shortlist, key=shortlist.__getitem__)
        confidence, complete = shortlist[tool], True
        implied: JsonObject = {}
        if tool != NONE:
            for name, choices in self._arguments.unstated(request, tool).items():
                value = max([*choices, None], key=lambda v: opinion.chance(tool, name, v))
                if value is not None:
                    implied[name] = value
                    confidence *= opinion.chance(tool, name, value)
                complete &= bool(choices)
            complete &= not self._strange_object(request, tool)
        intent = Intent(tool=tool, implied=implied, by="examples", confidence=confidence)
        return Proposal(intent, shortlist, opinion, complete)

    def _strange_object(self, request: Request, tool: str) -> bool:
        """ "Open the door" is much like "open the roof" in all but the word that matters."""
        words = split(request.general)
        familiar = self._arguments.reader.vocabulary.of_tool[tool]
        for at, each in enumerate(words):
            if each.text in WORDS["determiners"]:
                rest = [
                    w.stem for w in words[at + 1 :] if w.text not in STOPWORDS and w.number is None
                ]
                return bool(rest) and not request.kinds and familiar.isdisjoint(rest)
        return False
