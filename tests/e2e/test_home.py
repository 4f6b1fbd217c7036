"""The real process, models and broker, with the home SOP."""

import json
import signal
import stat
from pathlib import Path

import pytest

from agentd.config import ModelConfig
from tests.rig import Daemon, until

HOUSE = {
    "alarm": {"armed": False},
    "devices": {
        "kitchen_light": {"name": "Kitchen Light", "kind": "light", "area": "Kitchen"},
        "hall_light": {"name": "Hall Light", "kind": "light", "area": "Hall"},
        "back_door": {"name": "Back Door", "kind": "lock", "area": "Kitchen", "state": "locked"},
    },
}


def commands(spy):
    spy.flush()
    return [(seen.topic.rpartition("/")[2], seen.json["action"]) for seen in spy.on("command/")]


def online(spy):
    until(lambda: spy.status() == b"online", "the status to be online")


@pytest.fixture
def daemon(daemon):
    """With the cache of `eval`, or each test would embed every example again."""
    (kept := ModelConfig().dir / "cache").mkdir(exist_ok=True)
    daemon.state_dir.mkdir()
    (daemon.state_dir / "cache").symlink_to(kept)
    return daemon


@pytest.fixture
def home(daemon, spy):
    daemon.start()
    online(spy)
    return daemon


def test_one_sentence_reaches_two_devices(home, spy):
    reply = home.connect().say("dim the kitchen light and lock the back door", snapshot=HOUSE)
    assert reply["status"] == "done"
    assert commands(spy) == [("kitchen_light", "adjust_brightness"), ("back_door", "lock")]


def test_the_commands_talk_to_the_daemon_and_explain_it(home, spy):
    spy.publish("snapshot", {"state": HOUSE})
    until(lambda: "devices" in home.status()["state"])
    assert "?" in home.command("say", "unlock the back door").stdout
    reply = json.loads(home.command("say", "yes", "--json").stdout)
    assert commands(spy) == [("back_door", "unlock")]

    chat = home.command("chat", input="turn on the hall light\n/state devices.back_door\n").stdout
    assert 'turn_on(device="hall_light"): ok' in chat
    assert 'name="Back Door"' in chat

    status = json.loads(home.command("status", "--json").stdout)
    assert Path(status["model_path"]).is_file()
    assert "home" in home.command("status").stdout
    assert stat.S_IMODE(home.socket.stat().st_mode) == 0o660
    running = home.command("trace", reply["turn_id"]).stdout
    assert 'unlock(device="back_door"): ok' in running

    assert home.stop() == 0
    assert not home.socket.exists()
    until(lambda: spy.status() == b"offline")
    assert home.command("trace", reply["turn_id"]).stdout == running


def test_unlocking_takes_a_yes_from_the_socket_and_none_from_mqtt(home, spy):
    client = home.connect()
    assert client.say("unlock the back door", snapshot=HOUSE)["status"] == "confirm"
    spy.publish("action/confirm", {"session_id": "s1"})
    spy.wait("reply")
    assert commands(spy) == []
    assert client.say("yes", snapshot=HOUSE)["status"] == "done"
    client.say("yes", snapshot=HOUSE)
    assert commands(spy) == [("back_door", "unlock")]

    armed = {"alarm": {"armed": True}}
    assert client.say("unlock the back door", snapshot=armed)["status"] == "blocked"
    assert client.ask({"origin": "timer", "action": {"name": "x"}})["type"] == "error"
    assert len(commands(spy)) == 1


def test_a_command_due_while_the_broker_is_down_never_fires(daemon, stopped_broker, new_spy):
    daemon.start()
    client = daemon.connect()
    for _ in ("absent at boot", "restarted"):
        assert client.say("turn on the hall light", snapshot=HOUSE)["status"] == "failed"
        stopped_broker.start()
        spy = new_spy()
        online(spy)
        assert client.say("turn on the kitchen light")["status"] == "done"
        assert commands(spy) == [("kitchen_light", "turn_on")]
        stopped_broker.stop()
        until(lambda: not daemon.status()["mqtt"]["connected"])


def test_credentials_and_tls(daemon, stopped_broker, new_spy, certificates, folder):
    login = ("pi", "correct horse")
    stopped_broker.start(*stopped_broker.password_settings(*login), *certificates.broker_settings())
    spy = new_spy(login=login, tls=certificates.client_context())
    (folder / "password").write_text(f"{login[1]}\n")
    files = {
        "ca_file": certificates.ca,
        "cert_file": certificates.cert,
        "key_file": certificates.key,
    }
    daemon.configure(mqtt={"username": "pi", "password_file": "password", "tls": True, **files})
    daemon.start()
    online(spy)
    daemon.connect().say("turn on the hall light", snapshot=HOUSE)
    assert commands(spy) == [("hall_light", "turn_on")]
    assert login[1] not in daemon.log + json.dumps(daemon.status())


def test_sessions_and_turn_ids_outlive_a_crash(home, spy):
    first = {"text": "turn on the hall light", "session_id": "s1", "meta": {"id": "t1"}}
    reply = home.connect().ask({**first, "snapshot": HOUSE})
    assert home.connect().say("unlock the back door", snapshot=HOUSE)["status"] == "confirm"
    home.stop(signal.SIGKILL)
    until(lambda: spy.status() == b"offline", "the will")

    home.start()
    online(spy)
    client = home.connect()
    assert client.ask({**first, "snapshot": HOUSE}) == reply
    client.say("yes", snapshot=HOUSE)
    assert commands(spy) == [("hall_light", "turn_on"), ("back_door", "unlock")]


def test_a_second_daemon_takes_neither_the_state_nor_the_socket(home, broker, spy, folder):
    (folder / "second").mkdir()
    second = Daemon(folder / "second", broker.port)
    for shared in ({"state_dir": home.state_dir}, {"socket": home.socket}):
        second.configure(**shared)
        result = second.command("run")
        assert result.returncode == 1
        assert "another daemon" in result.stderr
    assert home.connect().say("turn on the hall light", snapshot=HOUSE)["status"] == "done"
    assert [seen.payload for seen in spy.on("status")] == [b"online"]
    assert home.stop(signal.SIGINT) == 0
