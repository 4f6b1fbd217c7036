"""`agentd models`: fetching the local models."""

from typing import Annotated

import typer

from agentd.cli.options import ConfigFile

app = typer.Typer(help="Fetch the local models.", no_args_is_help=True)


@app.command()
def pull(
    profile: Annotated[
        str | None,
        typer.Argument(help="tiny, multilingual or standard. Default: the configured profile."),
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Download, verify, convert and quantize a profile's models."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    from agentd.config import load_config
    from agentd.llm.pull import pull as pull_models

    settings = load_config(config).model
    if profile:
        settings = settings.model_copy(update={"profile": profile, "path": None})

    console = Console(stderr=True, markup=False, highlight=False)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

        def report(stage: str, share: float | None) -> None:
            if not progress.tasks or progress.tasks[-1].description != stage:
                finish_stage()
                progress.add_task(stage, total=None if share is None else 1)
                if not console.is_terminal:
                    console.print(stage, soft_wrap=True)
            progress.update(progress.task_ids[-1], completed=share)

        def finish_stage() -> None:
            if progress.tasks:
                progress.update(progress.task_ids[-1], total=1, completed=1)

        paths = pull_models(settings, report)
        finish_stage()
    for path in paths:
        typer.echo(f"ready: {path} ({path.stat().st_size / 1e6:.0f} MB)")
