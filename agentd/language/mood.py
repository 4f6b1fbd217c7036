"""Whether a sentence asks for something now, and whether it answers a question."""

from typing import Literal

from agentd.language.lexicon import PATTERNS
from agentd.language.words import Words, bare, join, search, without

Mood = Literal["command", "question", "negated", "reported", "deferred"]
Answer = Literal["yes", "no", "cancel"]
_NOT_COMMANDS: tuple[Mood, ...] = ("question", "negated", "reported", "deferred")
_ANSWERS: tuple[Answer, ...] = ("no", "cancel", "yes")


def mood(words: Words) -> Mood:
    """Only a `command` may change anything."""
    core = essence(words)
    for name in _NOT_COMMANDS:
        if search(name, core):
            return name
    if words and words[-1].text == "?" and not search("request", words):
        return "question"
    return "command"


def essence(words: Words) -> Words:
    """Without the politeness around it."""
    core = without("politeness", without("courtesy", words))
    return without("padding", core) or words


def answer(words: Words) -> Answer | None:
    """The whole sentence must be the answer: "yes, but wait" and "yes?" are none."""
    text = join(bare(words))
    if any(each.text == "?" for each in words) or len(text) > 80:
        return None
    return next((name for name in _ANSWERS if PATTERNS[name].fullmatch(text)), None)
