"""The MQTT client against a real broker, and through a link that can be cut."""

import asyncio
import signal
from contextlib import asynccontextmanager, suppress

import pytest

from agentd.authoring.broker import HOST, embedded_broker
from agentd.config import MqttConfig
from agentd.errors import AgentdError
from agentd.transport import mqtt, mqtt_connection
from agentd.transport.mqtt import MqttClient
from agentd.transport.mqtt_connection import Identity, Subscription
from agentd.transport.mqtt_login import read_login
from agentd.transport.publisher import BrokerError
from tests.rig import BASE, PATIENCE_S, eventually

COMMAND = f"{BASE}/command/lamp"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(mqtt_connection, "ANSWER_TIMEOUT_S", PATIENCE_S)


@asynccontextmanager
async def client_of(port, receive=lambda _: None, name="agentd-test", **settings):
    login = read_login(MqttConfig(host=HOST, port=port, **settings))
    identity = Identity(name, f"{BASE}/status", keep_session=True)
    client = MqttClient(login, identity, f"{BASE}/marker", lasting={f"{BASE}/in/lasting"})
    client.start([Subscription(f"{BASE}/in/#")], receive)
    try:
        await client.tried()
        yield client
    finally:
        await client.close()


class Link:
    """A TCP relay that can swallow what the client sends, or drop its connections."""

    def __init__(self):
        self.swallowing = False
        self.swallowed = b""
        self.connections = 0
        self._writers = []

    @asynccontextmanager
    async def to(self, port):
        async def relay(reader, writer):
            self.connections += 1
            far_reader, far_writer = await asyncio.open_connection(HOST, port)
            self._writers += [writer, far_writer]
            with suppress(asyncio.CancelledError):
                await asyncio.gather(
                    self._copy(reader, far_writer, True), self._copy(far_reader, writer, False)
                )

        async with await asyncio.start_server(relay, HOST, 0) as server:
            yield server.sockets[0].getsockname()[1]
            self.cut()

    def cut(self):
        self.swallowing = False
        while self._writers:
            self._writers.pop().close()

    async def _copy(self, reader, writer, outgoing):
        with suppress(OSError):
            while data := await reader.read(65536):
                if outgoing and self.swallowing:
                    self.swallowed += data
                else:
                    writer.write(data)
        writer.close()


async def test_a_command_reaches_the_broker_and_is_not_retained(broker, spy, new_spy):
    async with client_of(broker.port) as client:
        await client.publish(COMMAND, b"on")
        assert client.status()["protocol"] == "5"
    assert spy.wait("command/lamp")[0].payload == b"on"
    latecomer = new_spy()
    latecomer.flush()
    assert latecomer.on("command/lamp") == []


async def test_the_bytes_leave_before_the_first_await(broker, spy):
    async with client_of(broker.port) as client:
        publishing = client.publish(COMMAND, b"on")
        publishing.send(None)
        spy.wait("command/lamp")  # blocks the loop, so nothing else can have written them
        publishing.close()


async def test_offline_fails_at_once_and_nothing_fires_later(stopped_broker, new_spy):
    async with client_of(stopped_broker.port) as client:
        with pytest.raises(BrokerError, match="not connected") as failure:
            client.publish(COMMAND, b"on").send(None)
        assert not failure.value.maybe_sent
        stopped_broker.start()
        spy = new_spy()
        await client.live()
    spy.flush()
    assert spy.on("command/") == []


async def test_an_unacknowledged_command_is_not_sent_again(broker, spy):
    link = Link()
    async with link.to(broker.port) as port, client_of(port) as client:
        link.swallowing = True
        publishing = asyncio.create_task(client.publish(COMMAND, b"unlock"))
        await eventually(lambda: b"unlock" in link.swallowed)
        link.cut()
        with pytest.raises(BrokerError) as failure:
            await publishing
        assert failure.value.maybe_sent
        await eventually(lambda: link.connections > 1 and client.status()["connected"])
        await client.publish(COMMAND, b"later")
    assert [seen.payload for seen in spy.wait("command/lamp")] == [b"later"]


async def test_a_quiet_broker_is_dropped_even_if_the_sender_gave_up(broker, monkeypatch):
    async with client_of(broker.port) as client:
        monkeypatch.setattr(mqtt_connection, "ANSWER_TIMEOUT_S", 0.2)
        broker.process.send_signal(signal.SIGSTOP)
        publishing = asyncio.create_task(client.publish(COMMAND, b"on"))
        await asyncio.sleep(0)
        publishing.cancel()
        await eventually(lambda: not client.status()["connected"])


async def test_a_command_expires_while_its_device_is_away(broker, monkeypatch):
    async with client_of(broker.port, name="device"):
        pass
    async with client_of(broker.port) as client:
        monkeypatch.setattr(mqtt, "EXPIRY_S", 1)
        await client.publish(f"{BASE}/in/command", b"late")
        await client.publish(f"{BASE}/in/lasting", b"kept")
        monkeypatch.setattr(mqtt, "EXPIRY_S", 60)
    await asyncio.sleep(2.1)
    got = []
    async with client_of(broker.port, got.append, name="device"):
        assert [message.payload for message in got] == [b"kept"]


async def test_only_what_follows_the_marker_is_live(broker, spy):
    async with client_of(broker.port):
        pass
    spy.publish("in/queued", b"1")
    spy.publish("in/retained", b"2", retain=True)
    got = []
    async with client_of(broker.port, got.append):
        spy.publish("in/fresh", b"3")
        await eventually(lambda: any(message.payload == b"3" for message in got))
    assert {(m.payload, m.live) for m in got} == {(b"1", False), (b"2", False), (b"3", True)}
    assert [m.payload for m in got if m.retained] == [b"2"]


async def test_a_backlog_that_fills_the_brokers_queue_still_ends(stopped_broker, new_spy):
    stopped_broker.start("allow_anonymous true", "max_queued_messages 5")
    spy = new_spy()
    async with client_of(stopped_broker.port):
        pass
    for _ in range(40):
        spy.publish("in/queued")
    async with client_of(stopped_broker.port) as client:
        assert client.status()["connected"]


async def test_a_message_that_was_not_stored_comes_again(broker, spy):
    got = []

    def never_stored(message):
        got.append(message)
        return asyncio.get_running_loop().create_future()

    async with client_of(broker.port, never_stored):
        spy.publish("in/callback", b"paid")
        await eventually(lambda: got)
    async with client_of(broker.port, got.append):
        pass
    async with client_of(broker.port, got.append):
        assert [(m.payload, m.live) for m in got] == [(b"paid", True), (b"paid", False)]


async def test_a_receiver_that_raises_leaves_the_client_listening(broker, spy):
    got = []

    def fragile(message):
        got.append(message)
        raise RuntimeError

    async with client_of(broker.port, fragile):
        spy.publish("in/a")
        spy.publish("in/b")
        await eventually(lambda: len(got) == 2)


async def test_status_is_online_once_announced_and_offline_after_a_clean_stop(broker, spy, new_spy):
    async with client_of(broker.port) as client:
        spy.flush()
        assert spy.status() is None
        client.announce()
        await eventually(lambda: spy.status() == b"online")
    [status] = new_spy().wait("status")
    assert (status.payload, status.retained) == (b"offline", True)


async def test_the_will_says_offline_and_a_reconnect_says_online_again(broker, spy):
    link = Link()
    async with link.to(broker.port) as port, client_of(port) as client:
        client.announce()
        await eventually(spy.status)
        link.cut()
        await eventually(lambda: len(spy.on("status")) == 3)
        assert [seen.payload for seen in spy.on("status")] == [b"online", b"offline", b"online"]


@pytest.mark.parametrize(
    "topic", ["", "a/+/b", "a/#", "a\nb", "a\x00", pytest.param("x" * 70_000, id="long")]
)
async def test_a_bad_topic_is_refused_and_costs_no_connection(broker, topic):
    async with client_of(broker.port) as client:
        with pytest.raises(BrokerError) as failure:
            await client.publish(topic, b"")
        assert not failure.value.maybe_sent
        await client.publish(COMMAND, b"on")


async def test_a_command_that_the_access_rules_refuse_is_an_error(stopped_broker, folder):
    (folder / "acl").write_text(f"topic readwrite {BASE}/marker\ntopic write {BASE}/status\n")
    stopped_broker.start("allow_anonymous true", f"acl_file {folder / 'acl'}")
    async with client_of(stopped_broker.port) as client:
        with pytest.raises(BrokerError, match="access rules") as failure:
            await client.publish(COMMAND, b"on")
        assert not failure.value.maybe_sent


async def test_a_broker_without_mqtt_5_is_spoken_to_in_3_1_1(monkeypatch):
    monkeypatch.setattr(mqtt_connection, "ANSWER_TIMEOUT_S", 1.0)  # it ignores the first offer
    async with embedded_broker() as login, client_of(login.port) as client:
        monkeypatch.setattr(mqtt_connection, "ANSWER_TIMEOUT_S", PATIENCE_S)
        await client.live()
        await client.publish(COMMAND, b"on")
        assert client.status()["protocol"] == "3.1.1"


async def test_a_wrong_password_is_logged_once(stopped_broker, caplog):
    stopped_broker.start(*stopped_broker.password_settings("pi", "right"))
    link = Link()
    async with (
        link.to(stopped_broker.port) as port,
        client_of(port, username="pi", password="wrong-one"),
    ):
        await eventually(lambda: link.connections > 2)
    assert caplog.text.count("refused the login") == 1
    assert "wrong-one" not in caplog.text


async def test_a_burst_over_tls_arrives_whole(stopped_broker, certificates):
    stopped_broker.start("allow_anonymous true", *certificates.broker_settings())
    files = {"cert_file": certificates.cert, "key_file": certificates.key}
    payloads = [b"x" * size for size in (1, 2, 300_000, 3, 4)] * 10
    got = []
    async with client_of(
        stopped_broker.port, got.append, ca_file=certificates.ca, **files
    ) as client:
        await asyncio.gather(*(client.publish(f"{BASE}/in/lasting", each) for each in payloads))
        await client.catch_up()
    assert [message.payload for message in got] == payloads


async def test_an_untrusted_broker_gets_nothing(stopped_broker, certificates):
    stopped_broker.start("allow_anonymous true", *certificates.broker_settings())
    async with client_of(stopped_broker.port, tls=True) as client:
        assert not client.status()["connected"]
        assert "mqtt.ca_file" in client.status()["fault"]


async def test_a_missing_client_certificate_is_named(stopped_broker, certificates):
    stopped_broker.start("allow_anonymous true", *certificates.broker_settings())
    async with client_of(stopped_broker.port, ca_file=certificates.ca) as client:
        assert "mqtt.cert_file" in client.status()["fault"]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"password": "x"}, "mqtt.username"),
        ({"username": "u", "password": "x", "password_file": "junk"}, "remove one"),
        ({"username": "u", "password_file": "missing"}, "mqtt.password_file"),
        ({"ca_file": "missing"}, "mqtt.ca_file"),
        ({"ca_file": "junk"}, "mqtt.ca_file"),
        ({"cert_file": "junk"}, "mqtt.cert_file"),
        ({"key_file": "junk"}, "mqtt.cert_file"),
    ],
)
def test_a_bad_login_setting_is_named(tmp_path, settings, named):
    (tmp_path / "junk").write_text("not a certificate")
    with pytest.raises(AgentdError, match=named):
        read_login(MqttConfig.model_validate(settings, context=tmp_path))
