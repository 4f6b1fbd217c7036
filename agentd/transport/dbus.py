"""The system bus, as far as agentd needs it. Nothing else imports dbus-next."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from dbus_next.aio.message_bus import MessageBus
from dbus_next.constants import BusType, MessageFlag, MessageType
from dbus_next.message import Message

TIMEOUT_S = 3.0
_BUS = "org.freedesktop.DBus"
_PROPERTIES = "org.freedesktop.DBus.Properties"


class BusError(Exception):
    """The bus is absent or has gone away."""


class _Bus(MessageBus):
    async def _auth_readline(self) -> str:
        # dbus-next's own version spins for ever if the bus hangs up during the handshake.
        line = b""
        while not line.endswith(b"\r\n"):
            if not (byte := await self._loop.sock_recv(self._sock, 1)):
                raise EOFError
            line += byte
        return line[:-2].decode()

    def send(self, msg: Message) -> asyncio.Future[None]:  # type: ignore[override]
        # Nobody awaits this inside dbus-next, so a failed write would be logged as a traceback.
        sent: asyncio.Future[None] = super().send(msg)
        sent.add_done_callback(asyncio.Future.exception)
        return sent

    def on_activity(self, notify: Callable[[], None]) -> None:
        """Call `notify` for each signal, and when the bus hangs up."""

        def received(message: Message) -> None:
            if message.message_type == MessageType.SIGNAL:
                notify()

        self.add_message_handler(received)
        self._disconnect_future.add_done_callback(lambda _: notify())

    def release(self) -> None:
        """Close the socket, which dbus-next's `disconnect` leaves open."""
        if self._disconnect_future.done():
            self._disconnect_future.exception()  # expected, so not to be logged
        self._loop.remove_reader(self._fd)
        self._loop.remove_writer(self._fd)
        with suppress(OSError):
            self._stream.close()
        self._sock.close()


class SystemBus:
    def __init__(self, bus: _Bus) -> None:
        self._bus = bus
        self._changed = asyncio.Event()
        bus.on_activity(self._changed.set)

    async def watch(self, service: str, paths: str) -> None:
        """Have `changed` return when `service` starts or stops, or a property changes.

        `paths` is the part of a match rule that selects the objects.
        """
        for rule in (
            f"sender='{service}',interface='{_PROPERTIES}',member='PropertiesChanged',{paths}",
            f"sender='{_BUS}',member='NameOwnerChanged',arg0='{service}'",
        ):
            await self._call(
                _BUS, "/org/freedesktop/DBus", _BUS, "AddMatch", f"type='signal',{rule}"
            )

    async def changed(self, at_most_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most_s):
                await self._changed.wait()
        self._changed.clear()

    async def get(self, service: str, path: str, interface: str, name: str) -> object:
        """A property's value; None if the service, object or property is not there."""
        reply = await self._call(service, path, _PROPERTIES, "Get", interface, name)
        return getattr(reply.body[0], "value", None) if reply and reply.body else None

    async def _call(
        self, service: str, path: str, interface: str, member: str, *strings: str
    ) -> Message | None:
        if not self._bus.connected:  # dbus-next would wait for an answer all the same
            raise BusError("the bus hung up")
        request = Message(
            destination=service,
            path=path,
            interface=interface,
            member=member,
            signature="s" * len(strings),
            body=list(strings),
            flags=MessageFlag.NO_AUTOSTART,  # asking about a service must not start it
        )
        try:
            async with asyncio.timeout(TIMEOUT_S):
                reply = await self._bus.call(request)
        except TimeoutError:
            return None
        except (OSError, EOFError) as error:
            raise BusError("the bus hung up") from error
        return reply if reply and reply.message_type == MessageType.METHOD_RETURN else None


@asynccontextmanager
async def system_bus() -> AsyncIterator[SystemBus]:
    """Connect to $DBUS_SYSTEM_BUS_ADDRESS, or else to the usual socket."""
    try:
        connection = _Bus(bus_type=BusType.SYSTEM)
    except Exception as error:  # OSError, or one of dbus-next's own for a bad address
        raise BusError(str(error)) from error
    try:
        try:
            async with asyncio.timeout(TIMEOUT_S):
                await connection.connect()
        except Exception as error:
            raise BusError(f"the handshake failed: {error!r}") from error
        yield SystemBus(connection)
    finally:
        connection.release()
