import math

import pytest
import torch

from agentd.authoring.training.corpus import is_held_out
from agentd.authoring.training.course import general_course, own_course
from agentd.authoring.training.network import Batch, Network
from agentd.authoring.training.trainer import train
from agentd.decide.adapters import objection
from agentd.decide.team import Team
from agentd.llm import pull
from agentd.sop.load import load_sop
from tests.rig import agentd
from tests.yard import HOME, STABLE, edited, models, settings


def test_training_never_shows_what_the_exam_asks():
    course = general_course(200)
    shown = {pack.system.partition(".")[0] for pack in course.packs}
    strangers = course.exams["unseen SOPs and phrasings"]
    assert strangers
    assert shown.isdisjoint(pack.system.partition(".")[0] for pack in strangers)
    held_out = {e.text for e in load_sop(HOME).examples if is_held_out(e.text) and len(e.text) > 30}
    taught = {lesson.text.splitlines()[-1] for pack in course.packs for lesson in pack.lessons}
    assert taught.isdisjoint(f"user: {text}" for text in held_out)


def test_a_pack_scores_each_lesson_as_llama_cpp_does_alone():
    engine, system = models().engine, "You count."
    texts = [("one two three", " four"), ("The capital of France is", " Paris")]
    prefix, expected = engine.prepare(system, None, bare=True, room=32), 0.0
    for text, answer in texts:
        logits = torch.tensor(engine.begin(prefix, text, deadline=math.inf).logits())
        expected -= logits.log_softmax(0)[engine.tokenize(answer)[0]].item()
    engine.release(prefix)
    lessons = [engine.tokenize(text) + engine.tokenize(answer) for text, answer in texts]
    graded = [[False] * (len(lesson) - 1) + [True] for lesson in lessons]
    loss = Network(pull.reference("tiny"), 0).loss(
        Batch(engine.head_tokens(system), lessons, graded)
    )
    assert loss.item() == pytest.approx(expected, abs=0.4)


def test_stopped_training_carries_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr("agentd.authoring.training.trainer._CHECKPOINT_EVERY", 1)
    packs, steps = own_course(STABLE, 2).packs, []

    def run(report):
        return train(
            packs,
            models().engine,
            pull.reference("tiny"),
            tmp_path,
            start=None,
            rate=1e-3,
            report=report,
        )

    def interrupt(step, loss):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(interrupt)
    run(lambda step, loss: steps.append(step))
    assert (steps, list(tmp_path.iterdir())) == ([2], [])


def test_tune_writes_an_adapter_that_the_sop_then_uses(tmp_path):
    folder = edited(tmp_path, "script.md", "Keep", "Do keep")
    done = agentd("tune", folder, "--steps", 2)
    assert "held out, request: before" in done.stdout, done.stderr
    assert objection(folder / "adapter.gguf", models().files.language) is None
    assert Team(load_sop(folder), models(), settings()).model.adapter == folder / "adapter.gguf"
