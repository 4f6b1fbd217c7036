"""A script's sentence once it is linked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agentd.sop.script import Condition, Sentence
from agentd.state.agenda import Wish

CueKind = Literal[
    "event",
    "words",
    "question",
    "request",
    "ok",
    "blocked",
    "error",
    "answer",
    "failure",
    "timeout",
]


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
    branches: tuple[str, str] | None
    """A sentence with an "otherwise" as two plain ones: for when it holds, and when it does not."""
    cues: Sequence[Cue]
    conditions: Sequence[Condition]
    calls: Sequence[Instruction]
    otherwise: Sequence[Instruction] | None
    quote: str | None
    forbids: bool
    asks_first: bool
    """The request that it speaks of is to be offered, and not just done."""
    loose: bool
    """Its words only resemble an event's, so its calls are offered and never just made."""
    conditional: bool
    """It says when it applies, so having no cue is a fault and not general guidance."""
    unlinked: Sequence[str]
    """Instructions that seem to ask for a tool, and match none."""

    def shown(self, holds: bool | None) -> tuple[str, bool | None]:
        """As the model reads it. Code has worked out the conditions, so one branch is enough."""
        if self.branches and holds is not None:
            return self.branches[not holds], None
        return self.text, holds

    @property
    def subject(self) -> str | None:
        """The tool that "it" or "that" would mean in the next sentence."""
        cued = [cue.name for cue in self.cues if cue.kind not in ("event", "words", "question")]
        called = [each.wish.intent.tool for each in self.calls if each.wish.intent]
        tests_a_result = self.conditions and any(cue.kind == "ok" for cue in self.cues)
        return next(iter(cued if tests_a_result else called[::-1] or cued), None)
