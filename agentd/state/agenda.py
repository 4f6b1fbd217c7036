"""What a Turn has yet to do. It is plain data, so that it can wait in SQLite for an answer.

A task needs a decider. A move has been decided, and only needs making.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from agentd.sop.format import FlowStep
from agentd.turn import DeciderName, Json, JsonObject

USERS_OWN = -1
"""Among a Matter's options, the call that the user asked for."""


class Item(BaseModel):
    model_config = ConfigDict(frozen=True)


class Intent(Item):
    """Which tool a request is for, and the values that it implies without stating them."""

    tool: str
    implied: JsonObject = {}
    by: DeciderName
    confidence: float = 1.0


class Utterance(Item):
    """All that the user said in one Turn."""

    kind: Literal["utterance"] = "utterance"
    text: str


class Wish(Item):
    """One request, by the user or by the script, on its way to becoming a call."""

    kind: Literal["wish"] = "wish"
    text: str
    intent: Intent | None = None
    settled: dict[str, list[Json]] = {}
    """Values from earlier answers."""
    partial: bool = False
    """The sentence asked for other things too."""
    cleared: bool = False
    """The script has had its say."""
    matter: "Matter | None" = None


class Occurrence(Item):
    """An event, a device's action or a webhook."""

    kind: Literal["occurrence"] = "occurrence"
    name: str


class Matter(Item):
    """Something for the model to settle as the script says, over one step or several."""

    kind: Literal["matter"] = "matter"
    heard: str
    rules: tuple[tuple[int, bool | None], ...] = ()
    """Each by its place in the script, with the verdict on its conditions."""
    wish: Wish | None = None
    cause: tuple[str, str] | None = None
    options: tuple[Wish, ...] = ()
    """The calls that the rules speak of."""
    offers: tuple[int, ...] = ()
    """Which of them may only be offered."""
    taken: tuple[int, ...] = ()
    done: tuple[tuple[str, str], ...] = ()
    wording: tuple[str, ...] = ()
    """What to say, if the model chooses to speak."""
    unworded: bool = False
    """The SOP has no sentence for this, so a larger model may write its own."""
    default: Literal["say", "quiet", "none"] = "say"
    """What happens with no model."""


class Stage(Item):
    """One step of a flow."""

    kind: Literal["stage"] = "stage"
    step: FlowStep
    quiet: bool


class Calls(Item):
    """One tool, once for each set of arguments."""

    kind: Literal["calls"] = "calls"
    tool: str
    args: tuple[JsonObject, ...]
    by: DeciderName
    heard: str = ""
    confirmed: str | None = None
    """The digest of the values that the user said yes to. It covers the first call only."""
    quiet: bool = False
    matter: Matter | None = None


class Ask(Item):
    """A question, and what to take up again once it is answered."""

    kind: Literal["ask"] = "ask"
    wants: Literal["confirmation", "consent", "value"]
    text: str
    resume: Calls | Wish
    digest: str | None = None
    param: str | None = None
    among: tuple[str, ...] = ()


class Say(Item):
    kind: Literal["say"] = "say"
    text: str


class Decline(Item):
    kind: Literal["decline"] = "decline"
    text: str


class Handoff(Item):
    kind: Literal["handoff"] = "handoff"


class Silent(Item):
    kind: Literal["silent"] = "silent"


Move = Calls | Ask | Say | Decline | Handoff | Silent
Task = Utterance | Wish | Occurrence | Matter | Stage
Entry = Annotated[Move | Task, Field(discriminator="kind")]
Wish.model_rebuild()
