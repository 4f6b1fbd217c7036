"""The examples decider: a request that is clearly like an SOP's examples needs no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from agentd.decide.arguments import Arguments
from agentd.decide.head import Head, Opinion
from agentd.decide.request import Request
from agentd.language.mood import mood
from agentd.sop.sop import NONE
from agentd.state.agenda import Intent

_MISFIT_DOUBT = 0.15
"""The share of a ruled-out tool's chance that goes to none, and not to the next best tool."""
_SHORTLIST = 3
_WORTH_LISTING = 0.01


@dataclass(frozen=True, slots=True)
class Proposal:
    intent: Intent
    shortlist: dict[str, float]
    """The likeliest tools and none, with their probabilities."""
    opinion: Opinion
    complete: bool
    """There is no free text left for the model to find."""


class ExamplesDecider:
    def __init__(self, arguments: Arguments, head: Head) -> None:
        self._arguments, self._head = arguments, head

    def propose(self, request: Request, candidates: Sequence[str]) -> Proposal:
        opinion = self._head.weigh(request.general)
        shortlist = _shortlist(opinion, candidates, asks=mood(request.words) == "question")
        tool = max(shortlist, key=shortlist.__getitem__)
        unstated = self._arguments.unstated(request, tool) if tool != NONE else {}
        implied, sure = opinion.implied(tool, unstated)
        intent = Intent(
            tool=tool, implied=implied, by="examples", confidence=shortlist[tool] * sure
        )
        return Proposal(intent, shortlist, opinion, all(unstated.values()))


def _shortlist(opinion: Opinion, candidates: Sequence[str], *, asks: bool) -> dict[str, float]:
    """A question that sounds like an order is still about the SOP, so it casts no doubt."""
    chances = {tool: opinion.tools[tool] for tool in candidates}
    ruled_out = max(1 - opinion.tools[NONE] - sum(chances.values()), 0)
    none = opinion.tools[NONE] + (0 if asks else _MISFIT_DOUBT * ruled_out) + 1e-9
    total = none + sum(chances.values())
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_SHORTLIST]
    listed = {t: chances[t] / total for t in likeliest if chances[t] > _WORTH_LISTING * total}
    return listed | {NONE: none / total}
