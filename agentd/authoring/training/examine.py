"""Held-out accuracy of an adapter, on the quantized model that the daemon runs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentd.authoring.training.lesson import Lesson, Pack
from agentd.decide.adapters import SCRIPT_SCALE, request_scale
from agentd.llm.engine import Completion, Engine

SCALES = (1.0, 1.35, 1.8, 2.4)
_USUAL_SCALE, _ENOUGH = 1.8, 50
"""A handful of right answers is no reason to trust an adapter more than usual."""
_ROOM = 512


@dataclass(frozen=True, slots=True)
class Mark:
    kind: str
    note: str
    """The adapter's note that holds the scale for steps like this one."""
    scale: float
    right: bool
    confidence: float


def examine(
    engine: Engine, adapter: Path | None, packs: Sequence[Pack], scales: Sequence[float] = (1.0,)
) -> Iterator[Mark]:
    """A lesson is right only if each of its choices is."""
    for pack in packs:
        prefix = engine.prepare(pack.system, adapter, bare=True, room=_ROOM)
        for lesson in pack.lessons:
            note = request_scale(pack.studied) if lesson.kind == "request" else SCRIPT_SCALE
            for scale in scales:
                completion = engine.begin(prefix, lesson.text, deadline=math.inf)
                completion.scale = scale
                yield Mark(lesson.kind, note, scale, *_sit(lesson, completion))
        engine.release(prefix)


def accuracy(marks: Sequence[Mark]) -> dict[str, tuple[int, int]]:
    """Right and total, by kind of lesson."""
    by_kind: dict[str, list[bool]] = defaultdict(list)
    for mark in marks:
        if mark.scale == 1:
            by_kind[mark.kind].append(mark.right)
    return {kind: (sum(rights), len(rights)) for kind, rights in sorted(by_kind.items())}


def calibrate(marks: Sequence[Mark]) -> dict[str, str]:
    """For each sort of step, the scale of the logits under which confidence best predicts."""
    errors: dict[str, dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    for mark in marks:
        errors[mark.note][mark.scale].append((mark.confidence - mark.right) ** 2)

    def best(brier: dict[float, list[float]]) -> float:
        enough = len(brier[_USUAL_SCALE]) >= _ENOUGH
        return min(brier, key=lambda scale: sum(brier[scale])) if enough else _USUAL_SCALE

    return {note: str(best(brier)) for note, brier in errors.items()}


def _sit(lesson: Lesson, completion: Completion) -> tuple[bool, float]:
    """Confidence is in what would run: a request's tool and values, or a rule's least sure step."""
    chances = []
    right = True
    for question in lesson.questions:
        if right and question.options:
            completion.feed(question.fed)
            answer, chance = completion.choose(dict.fromkeys(question.options, 1.0), 0.0)
            chances.append(chance)
            right = answer == question.answer
    return right, math.prod(chances) if lesson.kind == "request" else min(chances)
