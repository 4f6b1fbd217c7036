"""What the host itself knows: logind's screen lock, and NetworkManager's link."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from agentd.transport.dbus import BusError, SystemBus, system_bus
from agentd.turn import Json, JsonObject

log = logging.getLogger(__name__)

RETRY_S = 2.0
REREAD_S = 10.0  # signals do the work; this mends a read that timed out

LOGIND = "org.freedesktop.login1"
NETWORK_MANAGER = "org.freedesktop.NetworkManager"
_LOGIND_PATH = "/org/freedesktop/login1"
_NETWORK_PATH = "/org/freedesktop/NetworkManager"

_SENSED = ("screen.locked", "network.type", "network.metered")
_LINKS: dict[object, str] = {
    "802-11-wireless": "wifi",
    "802-3-ethernet": "ethernet",
    "gsm": "cellular",
    "cdma": "cellular",
    "bluetooth": "cellular",  # tethered to a phone
    "": "none",
}
_METERED: dict[object, bool] = {1: True, 2: False, 3: True, 4: False}  # 3 and 4 are guesses


class DbusPort:
    def __init__(self, sense: Callable[[str, Json], None]) -> None:
        self._sense = sense
        self._known: JsonObject = {}
        self._tried = asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected())

    async def tried(self) -> None:
        """Wait for the first reading, so that no Turn is judged before a lock is known."""
        await self._tried.wait()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        while True:
            try:
                async with system_bus() as bus:
                    await self._follow(bus)
            except BusError as error:
                log.debug("no system bus: %s", error)
            except Exception:
                log.exception("reading the system bus failed")
            self._report(dict.fromkeys(_SENSED))
            await asyncio.sleep(RETRY_S)

    async def _follow(self, bus: SystemBus) -> None:
        await bus.watch(LOGIND, f"path_namespace='{_LOGIND_PATH}'")
        await bus.watch(NETWORK_MANAGER, f"path='{_NETWORK_PATH}'")
        while True:
            self._report({"screen.locked": await _locked(bus), **await _network(bus)})
            await bus.changed(REREAD_S)

    def _report(self, readings: JsonObject) -> None:
        for path, value in readings.items():
            if value is not None or self._known.get(path) is not None:
                self._sense(path, value)
        self._known = readings
        self._tried.set()


async def _locked(bus: SystemBus) -> bool | None:
    """A system service has no session of its own, so follow the one in front on seat0."""
    active = await bus.get(LOGIND, f"{_LOGIND_PATH}/seat/seat0", f"{LOGIND}.Seat", "ActiveSession")
    match active:
        case [_, str(path)] if path != "/":
            session = partial(bus.get, LOGIND, path, f"{LOGIND}.Session")
        case _:
            return None
    hint, kind = await session("LockedHint"), await session("Class")
    if hint is True or kind == "lock-screen":
        return True
    return False if hint is False and kind != "greeter" else None


async def _network(bus: SystemBus) -> JsonObject:
    manager = partial(bus.get, NETWORK_MANAGER, _NETWORK_PATH, NETWORK_MANAGER)
    return {
        "network.type": _LINKS.get(await manager("PrimaryConnectionType")),
        "network.metered": _METERED.get(await manager("Metered")),
    }
