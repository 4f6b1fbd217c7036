"""Asking devices for fresher state. The wait suspends one Turn alone."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from agentd.transport.publisher import BrokerError, Publisher


class Freshness:
    def __init__(self, publisher: Publisher, topic: str, wait_s: float) -> None:
        self._publisher, self._topic, self._wait_s = publisher, topic, wait_s
        self._waiting: set[asyncio.Event] = set()

    def notify(self) -> None:
        """State has arrived."""
        for event in self._waiting:
            event.set()

    @asynccontextmanager
    async def request(
        self, paths: Sequence[str], deadline: float
    ) -> AsyncIterator[Callable[[], Awaitable[bool]]]:
        """Gives a function that waits for the next state, and is false once time is up."""
        event, until = asyncio.Event(), min(time.monotonic() + self._wait_s, deadline)

        async def arrival() -> bool:
            try:
                if not event.is_set():
                    await asyncio.wait_for(event.wait(), until - time.monotonic())
            except TimeoutError:
                return False
            event.clear()
            return True

        self._waiting.add(event)
        try:
            try:
                payload = json.dumps({"paths": paths}).encode()
                await self._publisher.publish(f"{self._topic}/snapshot/request", payload)
            except BrokerError:
                until = 0.0
            yield arrival
        finally:
            self._waiting.discard(event)
