"""The frontends' socket: a Turn in, progress and one Reply out."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from agentd.errors import BadTurn
from agentd.ports.lines import LineServer, Peer
from agentd.ports.payload import validate
from agentd.turn import JsonObject, Turn

if TYPE_CHECKING:  # a port needs no model library to load
    from agentd.loop.agent import Agent

MODE = 0o660


def serve_frontends(agent: "Agent", path: Path) -> LineServer:
    return LineServer(path, MODE, partial(_answer, agent), '{"text": "hello"}')


async def _answer(agent: "Agent", line: JsonObject, peer: Peer) -> None:
    if "type" not in line:
        reply = await agent.handle(
            validate(Turn, line),
            "socket",
            lambda text: peer.send({"type": "progress", "text": text}),
        )
        peer.send(reply.to_json())
    elif line["type"] != "subscribe":
        raise BadTurn("bad_type", 'the only `type` to send is "subscribe"; a Turn has none')
    elif peer.unsubscribe is None:
        peer.unsubscribe = agent.subscribe(lambda reply: peer.send(reply.to_json()), "socket")
