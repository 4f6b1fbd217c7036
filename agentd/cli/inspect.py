"""`agentd status` and `agentd trace`: what the daemon knows, and why it did what it did."""

from typing import Annotated

import typer

from agentd.cli.client import NotRunning, ask_status, ask_traces
from agentd.cli.options import AsJson, ConfigFile
from agentd.cli.report import show_status, show_trace
from agentd.cli.terminal import show, show_json
from agentd.errors import AgentdError


def status(config: ConfigFile = None, as_json: AsJson = False) -> None:
    """Show the daemon's SOPs, model, broker, counters and state."""
    from agentd.config import load_config

    found = ask_status(load_config(config).state_dir)
    if as_json:
        show_json(found)
    else:
        show_status(found)


def trace(
    turn_id: Annotated[str | None, typer.Argument(help="One Turn. Default: the latest.")] = None,
    config: ConfigFile = None,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Only this session.")] = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=10_000, help="How many Turns.")
    ] = 5,
    prompts: Annotated[bool, typer.Option("--prompts", help="Show the model's prompts.")] = False,
    as_json: AsJson = False,
) -> None:
    """Explain recent Turns step by step, even if the daemon is stopped."""
    from agentd.config import load_config

    state_dir = load_config(config).state_dir
    try:
        traces = ask_traces(state_dir, turn_id=turn_id, session_id=session, limit=limit)
    except NotRunning:
        from agentd.state.store import read_traces

        traces = read_traces(state_dir, turn_id=turn_id, session_id=session, limit=limit)
    if turn_id is not None and not traces:
        raise AgentdError(f"no Turn `{turn_id}` in {state_dir}; `agentd trace` lists recent ones")
    if as_json:
        show_json(traces)
        return
    for each in traces:
        show_trace(each, prompts=prompts)
    if not traces:
        show(f"No Turns are recorded{f' for session {session}' if session else ''}.")
