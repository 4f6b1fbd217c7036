"""Where agentd's own files are."""

import os
from pathlib import Path
from typing import Literal


def shipped(folder: Literal["sops", "models"]) -> Path:
    """A folder that comes with agentd: inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "shipped" / folder
    return inside if inside.is_dir() else package.parent / folder


def user_dir(variable: str, fallback: str) -> Path:
    """agentd's folder under an XDG base directory."""
    return Path(os.environ.get(variable) or Path.home() / fallback) / "agentd"
