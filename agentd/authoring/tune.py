"""Train an adapter on a course, examine it, and write it as GGUF."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from agentd.authoring.training.course import Course
from agentd.authoring.training.examine import SCALES, accuracy, calibrate, examine
from agentd.config import ModelConfig
from agentd.decide import prompt
from agentd.decide.adapters import FORMAT_NOTE, objection
from agentd.errors import AgentdError
from agentd.llm import catalog, pull
from agentd.llm.adapter import read_adapter, write_adapter
from agentd.llm.engine import Engine

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, slots=True)
class Score:
    exam: str
    kind: str
    before: int
    after: int
    total: int


def tune(course: Course, config: ModelConfig, target: Path, progress: Progress) -> list[Score]:
    if find_spec("torch") is None:
        raise AgentdError(
            "training needs PyTorch; run `scripts/setup tune`, or install `agentd[tune]`"
        )
    if config.path:
        raise AgentdError("training needs a profile's source weights; remove `model.path`")
    if not os.access(target.parent, os.W_OK):
        raise AgentdError(f"cannot write in {target.parent}; choose another place with --output")
    from agentd.authoring.training.network import ALPHA
    from agentd.authoring.training.trainer import train

    files = catalog.locate(config)
    general = files.adapter if course.builds_on_general else None
    if general and objection(general, files.language):
        general = None
    base = catalog.profile(config.profile).language.base
    engine = Engine(
        files.language, threads=config.threads, gpu_layers=config.gpu_layers, cache_dir=None
    )
    with closing(engine), tempfile.TemporaryDirectory() as scratch:
        progress("fetching the source weights", 0, 1)
        tensors = train(
            course.packs,
            engine,
            pull.reference(config.profile, config.dir),
            config.dir / "checkpoints",
            start=read_adapter(general).tensors() if general else None,
            rate=course.rate,
            report=lambda step, loss: progress(
                f"training, loss {loss:.2f}", step, len(course.packs)
            ),
        )
        draft, notes = Path(scratch) / "draft.gguf", {FORMAT_NOTE: prompt.FORMAT}
        write_adapter(draft, tensors, base=base, alpha=ALPHA, notes=notes)
        scores, marks = [], []
        for done, (name, packs) in enumerate(course.exams.items()):
            progress("examining", done, len(course.exams))
            sat = [*examine(engine, draft, packs, SCALES)]
            before, after = accuracy([*examine(engine, general, packs)]), accuracy(sat)
            scores += [Score(name, kind, before[kind][0], *after[kind]) for kind in after]
            marks += sat
        inherited = read_adapter(general).notes if general else {}
        notes = {**inherited, **notes, **calibrate(marks)}
        write_adapter(target, tensors, base=base, alpha=ALPHA, notes=notes)
    return scores
