"""Events, callbacks and fresh state over a real broker, with an SOP made of flows."""

import time

import pytest

from tests.rig import until

GATE = """
name: gate
description: Works a gate.
tools:
  swing:
    description: Swing the gate.
    mqtt: {topic: agentd/test/command/gate, payload: {by: "{by}", call_id: "{call_id}"}}
    params: {by: {type: integer}}
    callback: {timeout_s: 3600, ok: The gate has swung.}
    say: Swinging.
redlines:
  - name: clear
    tools: [swing]
    when: {args.by: {gt: 90}}
    require: {state.drive.clear: true}
    fresh: turn
    reason: The drive may not be clear.
flows:
  - on: {origin: device-action, name: press}
    steps: [{call: swing, args: {by: "{action.data}"}}]
"""


@pytest.fixture
def gate(daemon, folder):
    (folder / "gate").mkdir()
    (folder / "gate" / "sop.yaml").write_text(GATE)
    daemon.configure(
        deciders=["flows"],
        sops={"dir": folder / "gate", "enable": None},
        loop={"snapshot_wait_s": 50},
    )
    return daemon


def start(daemon):
    daemon.start()
    until(lambda: daemon.status()["mqtt"]["connected"])


def test_only_a_fresh_press_is_acted_on_and_only_once(gate, spy):
    spy.publish("action/press", {"ts": time.time(), "data": 1}, retain=True)
    start(gate)
    gate.stop()
    spy.publish("action/press", 2)  # queued at the broker, so of unknown age
    start(gate)
    spy.publish("action/press", {"ts": time.time() - 3600, "data": 3})
    spy.publish("action/press", {"ts": time.time() + 3600, "data": 4})
    spy.publish("action/press", {"id": "once", "data": 5})
    spy.publish("action/press", {"id": "once", "data": 5})
    spy.publish("action/press", 6)
    until(lambda: 6 in [seen.json["by"] for seen in spy.on("command/gate")])
    assert [seen.json["by"] for seen in spy.on("command/gate")] == [5, 6]


def test_a_redline_asks_for_fresh_state_and_subscribers_hear_the_reply(gate, spy):
    start(gate)
    listener = gate.connect()
    listener.subscribe()
    spy.publish("action/press", {"id": "wide", "data": 120})
    assert spy.wait("snapshot/request")[0].json == {"paths": ["drive.clear"]}
    assert spy.on("command/") == []
    spy.publish("snapshot/delta", {"state": {"drive": {"clear": True}}})
    heard = listener.read()
    assert (heard["turn_id"], heard["status"]) == ("wide", "pending")
    assert {"priority", "expires_at"} <= heard.keys()
    assert spy.wait("reply")[0].json == heard


def test_a_callback_sent_during_a_restart_is_not_lost(gate, spy):
    start(gate)
    spy.publish("action/press", 10)
    spy.wait("reply")
    gate.stop()
    spy.publish("callback", {"call_id": spy.wait("command/gate")[0].json["call_id"], "ok": True})
    start(gate)
    assert spy.wait("reply", 2)[1].json["text"] == "The gate has swung."
