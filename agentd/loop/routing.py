"""Which SOP a Turn goes to."""

from collections.abc import Mapping

from agentd.decide.deciders import Deciders
from agentd.decide.flows import phrase_key
from agentd.errors import BadTurn, suggest
from agentd.sop.sop import NONE
from agentd.state.inventory import Inventory
from agentd.turn import Turn

_STICKINESS = 1.2
_OUT_OF_SCOPE = 0.3


class Router:
    def __init__(self, sops: Mapping[str, Deciders]) -> None:
        self.sops = sops

    def candidates(self, turn: Turn) -> list[Deciders]:
        if turn.meta.sop is None:
            return list(self.sops.values())
        if turn.meta.sop not in self.sops:
            remedy = suggest(turn.meta.sop, self.sops)
            raise BadTurn("unknown_sop", f"meta.sop: no SOP is called `{turn.meta.sop}`; {remedy}")
        return [self.sops[turn.meta.sop]]

    def listening(self, turn: Turn) -> list[Deciders]:
        """An event goes to each SOP that lists it in `events` or `flows`."""
        name = turn.action.name if turn.action else None
        return [
            each
            for each in self.candidates(turn)
            if name in each.sop.spec.events
            or any(flow.on.name == name for flow in each.sop.spec.flows)
        ]

    async def best(self, turn: Turn, last: str | None, inventory: Inventory) -> Deciders:
        """The SOP that finds the words most like its own; the last one wins a near tie."""
        candidates = self.candidates(turn)
        if len(candidates) == 1:
            return candidates[0]
        scores = [
            await _affinity(each, turn.text, inventory)
            * (_STICKINESS if each.sop.name == last else 1)
            for each in candidates
        ]
        if max(scores) < _OUT_OF_SCOPE and last and last in self.sops and turn.meta.sop is None:
            return self.sops[last]
        return candidates[scores.index(max(scores))]


async def _affinity(deciders: Deciders, text: str, inventory: Inventory) -> float:
    team, key = deciders.team, phrase_key(text)
    phrases = (phrase for flow in team.sop.spec.flows for phrase in flow.on.phrases)
    if team.flows and key in map(phrase_key, phrases):
        return 2.0
    if team.head is None:
        return 0.0
    request = team.reader.read(team.reader.clauses(text, inventory)[0], inventory)
    opinion = await team.worker.run(team.head.weigh, request.general)
    overheard = await team.worker.run(team.playbook.overheard, text)
    return 1.0 if overheard else 1 - opinion.tools[NONE]
