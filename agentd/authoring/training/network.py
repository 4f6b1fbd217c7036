"""A frozen Llama with LoRA, written for packs: the prefix runs once, and every lesson reads it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional as F

RANK, ALPHA = 16, 32.0
_ATTENTION = ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
_GATED = ("mlp.gate_proj", "mlp.up_proj")
_GROUPS = (_ATTENTION, ("self_attn.o_proj",), _GATED, ("mlp.down_proj",))


@dataclass(frozen=True, slots=True)
class Batch:
    prefix: Sequence[int]
    lessons: Sequence[Sequence[int]]
    graded: Sequence[Sequence[bool]]
    """Which tokens of each lesson the model must produce."""


class Network:
    def __init__(self, reference: Path, seed: int) -> None:
        self._config = json.loads((reference / "config.json").read_text())
        # Without hardware for it, bfloat16 is many times slower than float32.
        fast = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
        self._dtype = torch.bfloat16 if fast else torch.float32
        weights = {
            k: v.to(self._dtype) for k, v in load_file(reference / "model.safetensors").items()
        }
        generator = torch.Generator().manual_seed(seed)
        self.lora: dict[str, Tensor] = {}
        for layer in range(self._config["num_hidden_layers"]):
            for group in _GROUPS:
                modules = [f"model.layers.{layer}.{name}" for name in group]
                parts = [weights.pop(f"{module}.weight") for module in modules]
                weights[modules[0]] = torch.cat(parts)
                for module, (rows, columns) in zip(modules, (p.shape for p in parts), strict=True):
                    start = torch.randn(RANK, columns, generator=generator) / (3 * columns) ** 0.5
                    self.lora[f"{module}.lora_a"] = start.requires_grad_()
                    self.lora[f"{module}.lora_b"] = torch.zeros(rows, RANK, requires_grad=True)
        self._weights = weights

    def loss(self, batch: Batch) -> Tensor:
        """Summed over graded tokens; the output layer runs only where there is one."""
        shared = len(batch.prefix)
        tokens = torch.tensor([*batch.prefix, *(t for lesson in batch.lessons for t in lesson)])
        graded = torch.tensor([False] * shared + [g for each in batch.graded for g in each])
        layout = _Layout(
            shared, [len(lesson) for lesson in batch.lessons], self._config, self._dtype
        )
        embedding = self._weights["model.embed_tokens.weight"]
        before_graded = graded.nonzero().squeeze(1) - 1
        hidden, last = embedding[tokens], self._config["num_hidden_layers"] - 1
        for layer in range(last + 1):
            name = f"model.layers.{layer}"
            normed = self._norm(hidden, f"{name}.input_layernorm")
            attended = layout.attend(self._linear(normed, name, _ATTENTION))
            if layer == last:
                hidden, attended = hidden[before_graded], attended[before_graded]
            hidden = hidden + self._linear(attended, name, _GROUPS[1])
            normed = self._norm(hidden, f"{name}.post_attention_layernorm")
            gate, up = self._linear(normed, name, _GATED).chunk(2, dim=-1)
            hidden = hidden + self._linear(F.silu(gate) * up, name, _GROUPS[3])
        logits = self._norm(hidden, "model.norm") @ self._weights.get("lm_head.weight", embedding).T
        return F.cross_entropy(logits.float(), tokens[graded], reduction="sum")

    def _norm(self, hidden: Tensor, name: str) -> Tensor:
        weight = self._weights[f"{name}.weight"]
        return F.rms_norm(hidden, weight.shape, weight, self._config["rms_norm_eps"])

    def _linear(self, x: Tensor, layer: str, group: Sequence[str]) -> Tensor:
        """Projections of the same input run as one product."""
        down = torch.cat([self.lora[f"{layer}.{name}.lora_a"] for name in group])
        up = torch.block_diag(*(self.lora[f"{layer}.{name}.lora_b"] for name in group))  # type: ignore[no-untyped-call]
        base = x @ self._weights[f"{layer}.{group[0]}"].T
        return base.addmm_(x @ down.to(self._dtype).T, up.to(self._dtype).T, alpha=ALPHA / RANK)


class _Layout:
    """Positions and attention for a prefix followed by lessons that cannot see each other."""

    _SPAN = 192

    def __init__(
        self, shared: int, lengths: Sequence[int], config: dict[str, int], dtype: torch.dtype
    ) -> None:
        self._heads, self._groups = config["num_attention_heads"], config["num_key_value_heads"]
        self._size = config["hidden_size"] // self._heads
        positions = torch.cat([torch.arange(shared), *(shared + torch.arange(n) for n in lengths)])
        angles = positions[:, None] / config["rope_theta"] ** (
            torch.arange(0, self._size, 2) / self._size
        )
        self._cos = torch.cat([angles.cos()] * 2, -1).to(dtype)[:, None]
        self._sin = torch.cat([-angles.sin(), angles.sin()], -1).to(dtype)[:, None]
        # A few lessons at a time: one mask over the whole pack would cost its length squared.
        spans: list[list[int]] = [[]]
        for length in lengths:
            if spans[-1] and sum(spans[-1]) + length > self._SPAN:
                spans.append([])
            spans[-1].append(length)
        self._sizes = [shared, *map(sum, spans)]
        self._masks = [torch.ones(shared, shared).tril().log().to(dtype)]
        for span in spans:
            own = torch.block_diag(*(torch.ones(n, n).tril() for n in span))  # type: ignore[no-untyped-call]
            self._masks.append(torch.cat([torch.ones(len(own), shared), own], 1).log().to(dtype))
        # The heads that share a key are stacked as rows of one product.
        self._masks = [m.repeat_interleave(self._heads // self._groups, 0) for m in self._masks]

    def attend(self, qkv: Tensor) -> Tensor:
        """Plain products: on a CPU, PyTorch's fused attention is several times slower."""
        groups, size = self._groups, self._size
        turned, values = torch.split(
            qkv.view(len(qkv), -1, size), [self._heads + groups, groups], 1
        )
        turned = turned * self._cos + turned.roll(size // 2, -1) * self._sin
        queries, keys, values_of = (
            torch.split(part.reshape(len(qkv), groups, -1).transpose(0, 1), self._sizes, 1)
            for part in (*torch.split(turned, [self._heads, groups], 1), values)
        )
        found = []
        for at, mask in enumerate(self._masks):
            k, v = (torch.cat([x[0], x[at]], 1) if at else x[0] for x in (keys, values_of))
            q = queries[at].reshape(groups, -1, size)
            weights = torch.baddbmm(mask, q, k.mT, alpha=size**-0.5).softmax(-1)
            found.append((weights @ v).view(groups, self._sizes[at], -1))
        return torch.cat(found, 1).transpose(0, 1).flatten(1)
