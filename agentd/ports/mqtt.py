"""Devices' side of agentd: state, events and callbacks in, Replies out."""

import asyncio
import logging
import time
from collections import Counter, deque
from typing import TYPE_CHECKING

from agentd.errors import BadTurn
from agentd.ports.mqtt_messages import ORIGINS, read_callback, read_event, read_snapshot
from agentd.transport.mqtt import Incoming, MqttClient
from agentd.transport.mqtt_connection import Subscription
from agentd.transport.publisher import BrokerError
from agentd.turn import JsonObject, Reply, Turn

if TYPE_CHECKING:  # a port needs no model library to load
    from agentd.loop.agent import Agent

log = logging.getLogger(__name__)

# Turns in flight on one topic. A sensor's hundredth report says little; a press is a person's.
PER_TOPIC = {"event": 64, "webhook": 64, "action": 256, "callback": 1024}
# Beyond BUSY, only a topic with nothing in flight gets in: noise cannot crowd out a smoke alarm.
BUSY = 512
FULL = 2048
WAITING_REPLIES = 1024


class MqttPort:
    def __init__(self, agent: "Agent", client: MqttClient, topic: str) -> None:
        self._agent = agent
        self._client = client
        self._base = f"{topic}/"
        self._turns: set[asyncio.Task[None]] = set()
        self._in_flight: Counter[str] = Counter()
        self._shedding: set[str] = set()
        self._counters = dict.fromkeys(("received", "refused", "shed"), 0)
        self._replies: deque[Reply] = deque(maxlen=WAITING_REPLIES)
        self._sender: asyncio.Task[None] | None = None
        self._closing = False
        self._unsubscribe = agent.subscribe(self._queue, "mqtt")
        plain = ("snapshot", "snapshot/delta", "callback")
        client.start(
            [Subscription(self._base + name) for name in plain]
            + [Subscription(f"{self._base}{kind}/#", keep_retain_flag=True) for kind in ORIGINS],
            self._receive,
        )

    def status(self) -> JsonObject:
        return {**self._client.status(), **self._counters, "in_flight": len(self._turns)}

    async def close(self, grace_s: float) -> None:
        """Start no more Turns, and give those in flight and their Replies a moment to finish."""
        self._closing = True
        if self._turns:
            await asyncio.wait(self._turns, timeout=grace_s)
        self._unsubscribe()
        if self._sender is not None and self._client.status()["connected"]:
            await asyncio.wait([self._sender], timeout=1.0)
        left = [*self._turns, self._sender] if self._sender else [*self._turns]
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)

    def _receive(self, message: Incoming) -> asyncio.Future[None] | None:
        self._counters["received"] += 1
        try:
            return self._dispatch(message)
        except BadTurn as error:
            self._refuse(message, error)
            return None

    def _dispatch(self, message: Incoming) -> asyncio.Future[None] | None:
        kind, _, name = message.topic.removeprefix(self._base).partition("/")
        if not message.payload and (message.retained or kind not in ORIGINS):
            return None  # someone is clearing a retained message
        if kind == "snapshot":
            snapshot = read_snapshot(message.payload)
            patch = name == "delta"
            self._agent.observe(snapshot.state, ts=snapshot.ts, live=message.live, patch=patch)
        elif self._closing:
            return asyncio.get_running_loop().create_future()  # left with the broker for next time
        elif kind == "callback":
            # An answer may be the only word of a payment: the broker keeps it until it is stored.
            return self._start(kind, read_callback(message.payload), message)
        elif kind in ORIGINS:
            self._start(kind, read_event(kind, name, message.payload), message)
        return None

    def _start(self, kind: str, turn: Turn, message: Incoming) -> asyncio.Task[None] | None:
        running = self._in_flight[message.topic]
        room = BUSY if running and kind != "callback" else FULL
        if running >= PER_TOPIC[kind] or len(self._turns) >= room:
            self._shed(turn, message)
            return None
        self._in_flight[message.topic] += 1
        task = asyncio.create_task(self._handle(turn, message))
        self._turns.add(task)
        task.add_done_callback(self._turns.discard)
        return task

    def _shed(self, turn: Turn, message: Incoming) -> None:
        self._counters["shed"] += 1
        if message.topic not in self._shedding and len(self._shedding) < BUSY:
            self._shedding.add(message.topic)
            log.warning("%r comes faster than it is handled; dropping some", message.topic)
        if turn.snapshot:
            self._agent.observe(turn.snapshot, ts=turn.meta.ts, live=message.live, patch=False)

    async def _handle(self, turn: Turn, message: Incoming) -> None:
        try:
            # The Reply comes through the subscription, like those of timers.
            await self._agent.handle(turn, "mqtt", live=message.live, retained=message.retained)
        except BadTurn as error:
            self._refuse(message, error)
        except Exception:
            log.exception("the Turn from %r failed", message.topic)
        finally:
            self._in_flight[message.topic] -= 1
            if not self._in_flight[message.topic]:
                del self._in_flight[message.topic]
            if not self._in_flight:
                self._shedding.clear()

    def _refuse(self, message: Incoming, error: BadTurn) -> None:
        self._counters["refused"] += 1
        log.warning("ignored a message on %r: %s", message.topic[:300], error)

    def _queue(self, reply: Reply) -> None:
        self._replies.append(reply)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_replies())

    async def _send_replies(self) -> None:
        """A Reply moves nothing, so unlike a command it may wait for the broker."""
        while self._replies:
            await self._client.live()
            reply = self._replies.popleft()
            if reply.expires_at is not None and reply.expires_at < time.time():
                continue
            try:
                await self._client.publish(f"{self._base}reply", reply.to_json().encode())
            except BrokerError as error:
                log.warning("the Reply to %r was not delivered: %s", reply.turn_id, error)
                await asyncio.sleep(0.1)  # let the client notice, or the whole queue fails too
