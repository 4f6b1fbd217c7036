"""`agentd sop`: starting and checking an SOP."""

from pathlib import Path
from typing import Annotated

import typer

from agentd.cli.options import ConfigFile
from agentd.cli.terminal import show

app = typer.Typer(help="Start and check SOPs.", no_args_is_help=True)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The SOP's folder.")]


@app.command()
def new(folder: Folder) -> None:
    """Write a small, working SOP to edit."""
    from agentd.authoring.scaffold import scaffold

    for path in scaffold(folder):
        show(f"wrote {path}")
    show("Try:")
    for command in (f"sop check {folder}", f"eval {folder / 'tests.jsonl'}", f"demo {folder}"):
        show(f"  agentd {command}")


@app.command()
def check(folder: Folder, config: ConfigFile = None) -> None:
    """Validate an SOP, and show what each sentence of its script is linked to."""
    from agentd.authoring.check import check as check_sop
    from agentd.config import load_config

    findings = check_sop(folder, load_config(config))
    for line in findings.links:
        show(line)
    for warning in findings.warnings:
        show(f"warning: {warning}", "yellow")
    show(f"ok: {findings.summary}", "green")
