"""One Turn on its way through one SOP."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agentd.clock import Clock
from agentd.decide.context import Context
from agentd.decide.deciders import Deciders
from agentd.sop.format import changes_nothing
from agentd.sop.template import fill_or_none
from agentd.sop.values import has_type
from agentd.state.agenda import Ask, Entry
from agentd.state.records import TurnRecord
from agentd.state.scope import Scope
from agentd.state.session import Expiry, Pending, Session, SlotValue
from agentd.turn import JsonObject, Reply, Status, Step

_PRECEDENCE: tuple[Status, ...] = ("handoff", "failed", "blocked", "pending", "done", "declined")


@dataclass(slots=True)
class Run:
    record: TurnRecord
    session: Session
    deciders: Deciders
    scope: Scope
    clock: Clock
    since: int
    """The receipt of the first state that counts as having come with this Turn."""
    deadline: float
    progress: Callable[[str], None]
    heard_well: bool = True
    question: Pending | None = None
    agenda: list[Entry] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    rounds: int = 0
    latest: dict[str, tuple[str, JsonObject]] = field(default_factory=dict)
    said: list[str] = field(default_factory=list)
    marks: set[Status] = field(default_factory=set)
    asked: Ask | None = None
    requested: set[str] = field(default_factory=set)
    """The state that this Turn has asked devices for."""

    def context(self) -> Context:
        sop = self.deciders.sop.name
        self.scope = replace(self.scope, slots=self.session.slot_values(sop, self.clock))
        history = self.session.recent(sop, self.record.user_id, self.clock)
        return Context(self.scope, history, self.question, self.deadline, self.heard_well)

    def carry_on(self) -> None:
        """Take up the Turn that asked the question. Conditions still see its origin and action."""
        if self.question:
            self.scope = replace(
                self.scope, origin=self.question.origin, action=self.question.action
            )

    def repeats(self, tool: str, args: JsonObject) -> bool:
        """Whether this very call was the last one in this Turn on its device, or by its tool."""
        spec = self.deciders.sop.spec.tools.get(tool)
        device = args.get(spec.device_param or "") if spec else None
        target = repr((tool if device is None else None, device, changes_nothing(tool)))
        before, self.latest[target] = self.latest.get(target), (tool, args)
        return before == (tool, args)

    def say(self, text: str) -> None:
        if text and text not in self.said:
            self.said.append(text)

    def set_slots(self, templates: JsonObject, scope: Scope) -> None:
        """A value that is missing or of the wrong type empties its slot."""
        sop = self.deciders.sop
        slots = self.session.slots.setdefault(sop.name, {})
        for name, template in templates.items():
            slot, value = sop.spec.slots[name], fill_or_none(template, scope)
            slots.pop(name, None)
            if has_type(value, slot.type):
                expiry = Expiry.after(slot.ttl_s, self.clock) if slot.ttl_s else None
                slots[name] = SlotValue(value=value, expiry=expiry)

    @property
    def late(self) -> bool:
        return time.monotonic() >= self.deadline

    def reply(self) -> Reply:
        text = " ".join([*self.said, *([self.asked.text] if self.asked else [])])
        status: Status = next((each for each in _PRECEDENCE if each in self.marks), "done")
        if self.asked:
            status = "confirm" if self.asked.wants == "confirmation" else "ask"
        elif not text and status in ("done", "declined"):
            status = "silent"
        return Reply(
            turn_id=self.record.turn_id,
            session_id=self.session.id,
            status=status,
            text=text,
            visible=bool(text),
            expects_reply=self.asked is not None,
            steps=tuple(self.steps),
        )
