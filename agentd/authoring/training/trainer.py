"""The training loop, which can be stopped at any point and run again to carry on."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from agentd.authoring.training.lesson import Pack
from agentd.authoring.training.network import Batch, Network
from agentd.llm.atomic import replacing
from agentd.llm.engine import Engine

Tensors = Mapping[str, NDArray[np.float32]]
_CHECKPOINT_EVERY = 25
_TYPICAL_GRADED = 100


def train(
    packs: Sequence[Pack],
    engine: Engine,
    reference: Path,
    checkpoints: Path,
    *,
    start: Tensors | None,
    rate: float,
    report: Callable[[int, float], None],
) -> Tensors:
    """One step a pack. `engine` tokenizes, so that training reads what the daemon will write."""
    network = Network(reference, seed=0)
    optimizer = torch.optim.AdamW(
        network.lora.values(), rate, (0.9, 0.99), weight_decay=0.01, fused=True
    )
    course = hashlib.sha256(
        repr((packs, rate, start and [t.sum() for t in start.values()])).encode()
    )
    checkpoint = checkpoints / f"{course.hexdigest()[:16]}.pt"
    done, weights = 0, {name: torch.tensor(values) for name, values in (start or {}).items()}
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        optimizer.load_state_dict(moments)
    for name, values in weights.items():
        network.lora[name].data.copy_(values)

    checkpoints.mkdir(parents=True, exist_ok=True)
    for step in range(done, len(packs)):
        batch = _batch(packs[step], engine)
        optimizer.param_groups[0]["lr"] = rate * _schedule(step, len(packs))
        loss = network.loss(batch) / _TYPICAL_GRADED
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.lora.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if (step + 1) % _CHECKPOINT_EVERY == 0:
            with replacing(checkpoint) as partial:
                torch.save((step + 1, network.lora, optimizer.state_dict()), partial)
        report(step + 1, loss.item() * _TYPICAL_GRADED / len(batch.lessons))
    checkpoint.unlink(missing_ok=True)
    return {name: values.detach().numpy() for name, values in network.lora.items()}


def _schedule(step: int, steps: int) -> float:
    """A short warm-up, then a straight line down."""
    return min((step + 1) / min(30, steps / 5), 1.0) * (1 - 0.98 * step / steps)


def _batch(pack: Pack, engine: Engine) -> Batch:
    lessons, graded = [], []
    for lesson in pack.lessons:
        pieces = [(lesson.text, False)]
        for question in lesson.questions:
            pieces += [(question.fed, False), (question.answer, True)]
        tokens = [(token, grade) for text, grade in pieces for token in engine.tokenize(text)]
        lessons.append([token for token, _ in tokens])
        graded.append([grade for _, grade in tokens])
    return Batch(engine.head_tokens(pack.system), lessons, graded)
