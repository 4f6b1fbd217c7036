"""One step, or a short run of steps, with the right answers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Question:
    fed: str
    """What the daemon writes before the model answers."""
    answer: str
    options: tuple[str, ...]
    """Empty where the answer is copied from the user's words."""


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: str
    text: str
    questions: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Pack:
    """Lessons that share a prefix, which is then computed once for them all."""

    system: str
    lessons: tuple[Lesson, ...]
    studied: str | None = None
    """In an exam, the SOP's name if training saw its other sentences."""
