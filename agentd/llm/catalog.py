"""Which models each profile uses, and where their files are kept."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agentd.config import ModelConfig, read_text
from agentd.errors import AgentdError, suggest
from agentd.paths import shipped


@dataclass(frozen=True, slots=True)
class Pin:
    """What a published file must be."""

    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Source:
    """A model as its publisher released it."""

    repo: str
    revision: str
    quantization: str
    files: Mapping[str, Pin]

    @property
    def name(self) -> str:
        return self.repo.rpartition("/")[2]

    @property
    def base(self) -> str:
        """What an adapter names as its model. It is the same for every quantization."""
        return f"{self.repo}@{self.revision}"

    @property
    def filename(self) -> str:
        return f"{self.name}-{self.revision[:8]}-{self.quantization}.gguf"


@dataclass(frozen=True, slots=True)
class Profile:
    language: Source
    encoder: Source


@dataclass(frozen=True, slots=True)
class ModelFiles:
    language: Path
    encoder: Path
    adapter: Path | None


def profile(name: str) -> Profile:
    catalog = _catalog()
    if name not in catalog["profiles"]:
        raise AgentdError(f"no model profile `{name}`; {suggest(name, catalog['profiles'])}")

    def source(role: str) -> Source:
        model = catalog["models"][catalog["profiles"][name][role]]
        files = {file: Pin(**pin) for file, pin in model["files"].items()}
        return Source(model["repo"], model["revision"], model["quantization"], files)

    return Profile(source("language"), source("encoder"))


def locate(config: ModelConfig) -> ModelFiles:
    """Where the configured models are, or will be once pulled."""
    chosen = profile(config.profile)
    general = shipped("models") / "general.gguf"
    return ModelFiles(
        language=config.path or config.dir / chosen.language.filename,
        encoder=config.dir / chosen.encoder.filename,
        adapter=config.adapter or (general if general.exists() else None),
    )


def head_size(base: str) -> int:
    """The width of an attention head in the language model `repo@revision`."""
    sizes: dict[str, int] = {
        model["repo"]: model["head_size"]
        for model in _catalog()["models"].values()
        if "head_size" in model
    }
    repo = base.partition("@")[0]
    if repo not in sizes:
        raise AgentdError(f"cannot write an adapter for `{repo}`; {suggest(repo, sizes)}")
    return sizes[repo]


def _catalog() -> dict[str, Any]:
    return tomllib.loads(read_text(shipped("models") / "catalog.toml"))
