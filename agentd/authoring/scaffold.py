"""A new SOP to start from."""

import re
from pathlib import Path

from agentd.errors import AgentdError

_STARTER = Path(__file__).parent / "starter"


def scaffold(folder: Path) -> list[Path]:
    """The SOP takes its name from the folder. No file is overwritten."""
    name = "_".join(re.findall(r"[a-z0-9]+", folder.resolve().name.lower()))
    name = name if name[:1].isalpha() else f"sop_{name}".rstrip("_")
    files = {folder / source.name: source for source in sorted(_STARTER.iterdir())}
    if taken := [target for target in files if target.exists()]:
        raise AgentdError(f"{taken[0]} exists already; choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for target, source in files.items():
            target.write_text(
                source.read_text(encoding="utf-8").replace("SOP_NAME", name), encoding="utf-8"
            )
    except OSError as error:
        raise AgentdError(f"{folder}: {error.strerror}") from None
    return list(files)
