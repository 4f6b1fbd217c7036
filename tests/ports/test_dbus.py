"""Fakes of logind and NetworkManager, on a private bus."""

import subprocess
from contextlib import asynccontextmanager

import pytest
from dbus_next.constants import PropertyAccess
from dbus_next.service import ServiceInterface, dbus_property

from agentd.ports import dbus
from agentd.ports.dbus import LOGIND, NETWORK_MANAGER, DbusPort
from agentd.transport import dbus as transport
from tests.rig import PATIENCE_S, eventually, stop

SESSION = "/org/freedesktop/login1/session/"
BUS_CONFIG = """<busconfig><listen>{}</listen><auth>EXTERNAL</auth><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class PrivateBus:
    def __init__(self, folder):
        self.address = f"unix:path={folder / 'bus'}"
        self._config = folder / "bus.conf"
        self._config.write_text(BUS_CONFIG.format(self.address))
        self._process = None
        self.offered = []

    def start(self):
        command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={self._config}"]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE)
        with self._process.stdout as out:
            assert out.readline()

    def stop(self):
        if self._process:
            stop(self._process)

    async def offer(self, name, objects):
        connection = await transport._Bus(bus_address=self.address).connect()
        self.offered.append(connection)
        for path, interface in objects.items():
            connection.export(path, interface)
        await connection.request_name(name)
        return connection


class Fake(ServiceInterface):
    def __init__(self, name, **values):
        super().__init__(name)
        self.values = values

    def change(self, **values):
        self.values |= values
        self.emit_properties_changed(values)


def exported(name, signature):
    def getter(self):
        return self.values[name]

    getter.__name__ = name
    getter.__annotations__["return"] = signature
    return dbus_property(PropertyAccess.READ)(getter)


class Seat(Fake):
    ActiveSession = exported("ActiveSession", "(so)")


class Session(Fake):
    LockedHint = exported("LockedHint", "b")
    Class = exported("Class", "s")


class Network(Fake):
    PrimaryConnectionType = exported("PrimaryConnectionType", "s")
    Metered = exported("Metered", "u")


@pytest.fixture
def bus(folder, monkeypatch):
    bus = PrivateBus(folder)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.address)
    monkeypatch.setattr(dbus, "RETRY_S", 0.05)
    monkeypatch.setattr(dbus, "REREAD_S", 10 * PATIENCE_S)  # so only signals can pass a test
    monkeypatch.setattr(transport, "TIMEOUT_S", PATIENCE_S)
    yield bus
    bus.stop()


@asynccontextmanager
async def sensing(bus):
    sensed = {}
    port = DbusPort(sensed.__setitem__)
    try:
        await port.tried()
        yield sensed
    finally:
        await port.close()
        for connection in bus.offered:
            connection.release()


async def offer_network(bus, link="gsm", metered=3):
    network = Network(NETWORK_MANAGER, PrimaryConnectionType=link, Metered=metered)
    return network, await bus.offer(NETWORK_MANAGER, {"/org/freedesktop/NetworkManager": network})


async def test_the_lock_follows_the_active_session(bus):
    bus.start()
    seat = Seat(f"{LOGIND}.Seat", ActiveSession=["a", f"{SESSION}a"])
    user = Session(f"{LOGIND}.Session", LockedHint=False, Class="user")
    greeter = Session(f"{LOGIND}.Session", LockedHint=False, Class="greeter")
    sessions = {f"{SESSION}a": user, f"{SESSION}g": greeter}
    await bus.offer(LOGIND, {"/org/freedesktop/login1/seat/seat0": seat, **sessions})
    async with sensing(bus) as sensed:
        assert sensed == {"screen.locked": False}
        for fake, change, locked in [
            (user, {"LockedHint": True}, True),
            (seat, {"ActiveSession": ["g", f"{SESSION}g"]}, None),
            (seat, {"ActiveSession": ["a", f"{SESSION}a"]}, True),
            (seat, {"ActiveSession": ["", "/"]}, None),
        ]:
            fake.change(**change)
            await eventually(lambda locked=locked: sensed["screen.locked"] is locked)


async def test_the_link_and_its_metering_are_separate_questions(bus):
    bus.start()
    network, _ = await offer_network(bus)
    async with sensing(bus) as sensed:
        assert sensed == {"network.type": "cellular", "network.metered": True}
        for link, metered, expected in [
            ("802-11-wireless", 1, ["wifi", True]),
            ("802-11-wireless", 2, ["wifi", False]),
            ("802-3-ethernet", 4, ["ethernet", False]),
            ("", 0, ["none", None]),
            ("wireguard", 3, [None, True]),
        ]:
            network.change(PrimaryConnectionType=link, Metered=metered)
            await eventually(lambda expected=expected: [*sensed.values()] == expected)


async def test_a_service_that_comes_and_goes_is_known_only_while_it_is_there(bus):
    bus.start()
    async with sensing(bus) as sensed:
        assert sensed == {}
        _, connection = await offer_network(bus)
        await eventually(lambda: sensed.get("network.metered"))
        await connection.release_name(NETWORK_MANAGER)
        await eventually(lambda: set(sensed.values()) == {None})


async def test_a_bus_that_is_absent_or_restarts_is_quietly_waited_for(bus, caplog):
    async with sensing(bus) as sensed:
        for _ in range(2):
            bus.start()
            await offer_network(bus)
            await eventually(lambda: sensed.get("network.metered"))
            bus.stop()
            await eventually(lambda: set(sensed.values()) == {None})
    assert [record for record in caplog.records if record.name.startswith("agentd")] == []
