"""Held-out accuracy of an adapter, on the quantized model that the daemon runs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentd.authoring.training.lesson import Lesson, Pack
from agentd.llm.engine import Completion, Engine

_SCALES = (1.0, 1.4, 1.9, 2.5)
_ROOM = 512


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str
    right: bool
    confidence: float


def examine(
    engine: Engine, adapter: Path | None, packs: Sequence[Pack], scale: float = 1.0
) -> Iterator[Mark]:
    """A lesson is right only if each of its choices is."""
    for pack in packs:
        prefix = engine.prepare(pack.system, adapter, bare=True, room=_ROOM)
        for lesson in pack.lessons:
            completion = engine.begin(prefix, lesson.text, deadline=math.inf)
            completion.scale = scale
            yield _sit(lesson, completion)
        engine.release(prefix)


def accuracy(marks: Sequence[Mark]) -> dict[str, tuple[int, int]]:
    """Right and total, by kind of lesson."""
    by_kind: dict[str, list[bool]] = defaultdict(list)
    for mark in marks:
        by_kind[mark.kind].append(mark.right)
    return {kind: (sum(rights), len(rights)) for kind, rights in sorted(by_kind.items())}


def calibrate(engine: Engine, adapter: Path, packs: Sequence[Pack]) -> float:
    """The scale of the logits under which confidence best predicts being right."""

    def brier(scale: float) -> float:
        return sum((m.confidence - m.right) ** 2 for m in examine(engine, adapter, packs, scale))

    return min(_SCALES, key=brier)


def _sit(lesson: Lesson, completion: Completion) -> Mark:
    confidence = 1.0
    for question in lesson.questions:
        if not question.options:
            break
        completion.feed(question.fed)
        answer, sure = completion.choose(dict.fromkeys(question.options, 1.0), 0.0)
        confidence *= sure
        if answer != question.answer:
            return Mark(lesson.kind, False, confidence)
    return Mark(lesson.kind, True, confidence)
