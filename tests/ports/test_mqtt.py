"""Messages into Turns and state, over a real broker, with a fake agent."""

import time
from contextlib import asynccontextmanager

import pytest

from agentd.authoring.broker import HOST
from agentd.ports import mqtt
from agentd.ports.mqtt import MqttPort
from agentd.transport import mqtt_connection
from agentd.transport.mqtt import MqttClient
from agentd.transport.mqtt_connection import Identity
from agentd.transport.mqtt_login import Login
from tests.ports.fake_agent import FakeAgent, reply_with
from tests.rig import BASE, PATIENCE_S, eventually


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(mqtt_connection, "ANSWER_TIMEOUT_S", PATIENCE_S)


@asynccontextmanager
async def port_on(broker):
    agent = FakeAgent()
    identity = Identity("agentd-test", keep_session=True)
    client = MqttClient(Login(HOST, broker.port), identity, f"{BASE}/marker")
    port = MqttPort(agent, client, BASE)
    try:
        await client.tried()
        yield agent, port, client
    finally:
        await port.close(0)
        await client.close()


async def test_the_topic_fixes_the_origin_and_each_reply_is_published_once(broker, spy):
    async with port_on(broker) as (agent, _, client):
        agent.release.set()
        spy.publish("event/hall/motion", {"id": "e1", "session_id": "s", "snapshot": {"a": 1}})
        spy.publish("action/tap", b"double")
        spy.publish("webhook/parcel")
        spy.publish("callback", {"call_id": "c1", "ok": True, "action": "echoed"})
        await eventually(lambda: len(spy.on("reply")) >= 4)
        await client.catch_up()
    turns = [turn for turn, *_ in agent.started]
    assert [(turn.origin, turn.action.name, turn.action.data) for turn in turns] == [
        ("device-event", "hall/motion", None),
        ("device-action", "tap", "double"),
        ("webhook", "parcel", None),
        ("callback", "c1", {"ok": True, "data": None}),
    ]
    assert (turns[0].meta.id, turns[0].session_id, turns[0].snapshot) == ("e1", "s", {"a": 1})
    spy.flush()
    assert [seen.json["text"] for seen in spy.on("reply")] == agent.finished


async def test_snapshots_apply_in_order_and_start_no_turn(broker, spy):
    spy.publish("snapshot", {"state": {"n": -1}}, retain=True)
    async with port_on(broker) as (agent, _, client):
        for n in range(30):
            spy.publish("snapshot/delta" if n % 2 else "snapshot", {"ts": n, "state": {"n": n}})
        await client.catch_up()
    expected = [({"n": n}, n, True, bool(n % 2)) for n in range(30)]
    assert agent.observed == [({"n": -1}, None, False, False), *expected]
    assert agent.started == []


async def test_a_retained_event_is_marked_however_it_arrives(broker, spy):
    async with port_on(broker):
        pass
    spy.publish("action/press", {"ts": time.time()}, retain=True)
    async with port_on(broker) as (agent, _, client):
        spy.publish("action/press", b"again", retain=True)
        spy.publish("action/press", b"", retain=True)  # clearing it is no press
        await client.catch_up()
    assert [(live, retained) for *_, live, retained in agent.started] == [(False, True)] * 3


@pytest.mark.parametrize(
    ("name", "payload", "cause"),
    [
        ("snapshot", b"{oops", "not JSON"),
        ("snapshot", b'{"screen": {"locked": false}}', "state: Field required"),
        ("snapshot/delta", b'{"state": {"a": NaN}}', "NaN"),
        ("event/door", b"\xff", "UTF-8"),
        ("event/", b"", "needs a name"),
        ("event/refuse", b"", "not on this channel"),
        ("event/crash", b"", "a secret detail"),
        ("callback", b'{"ok": true}', "call_id"),
    ],
)
async def test_a_bad_message_is_logged_and_harms_nothing(broker, spy, caplog, name, payload, cause):
    async with port_on(broker) as (agent, _, _client):
        spy.publish(name, payload)
        spy.publish("event/fine")
        await eventually(lambda: agent.finished == ["fine"])
    assert cause in caplog.text
    assert name in caplog.text
    assert agent.observed == []


async def test_a_flood_is_shed_by_name_and_loses_no_state(broker, spy, caplog, monkeypatch):
    monkeypatch.setitem(mqtt.PER_TOPIC, "event", 3)
    async with port_on(broker) as (agent, port, _):
        for n in range(10):
            spy.publish("event/slow", {"snapshot": {"n": n}})
        spy.publish("event/smoke")
        await eventually(lambda: agent.finished == ["smoke"])
        assert (port.status()["shed"], port.status()["in_flight"]) in ((7, 3), (7, 4))
    assert agent.observed[-1][0] == {"n": 9}
    assert caplog.text.count("dropping") == 1


async def test_a_callback_cut_short_by_a_stop_comes_again(broker, spy):
    async with port_on(broker) as (agent, *_):
        spy.publish("callback", {"call_id": "c1", "ok": True})
        await eventually(lambda: agent.started)
    async with port_on(broker) as (agent, *_):
        await eventually(lambda: agent.started)


async def test_a_reply_waits_for_the_broker_until_it_expires(stopped_broker, new_spy):
    async with port_on(stopped_broker) as (agent, *_):
        agent.tell(reply_with("stale", expires_at=time.time() - 1))
        agent.tell(reply_with("tea is ready", expires_at=time.time() + 3600))
        stopped_broker.start()
        spy = new_spy()
        await eventually(lambda: spy.on("reply"))
    assert [seen.json["text"] for seen in spy.on("reply")] == ["tea is ready"]
