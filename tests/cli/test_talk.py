"""`say` and `chat`, against a socket that echoes what it is told."""

import json
import socketserver
import threading

import pytest

from tests.rig import agentd


@pytest.fixture
def echo(folder):
    heard = []

    class Echo(socketserver.StreamRequestHandler):
        def handle(self):
            for turn in map(json.loads, self.rfile):
                if "text" in turn:
                    heard.append(turn)
                    for line in answer(turn["text"]):
                        self.wfile.write(json.dumps(line).encode() + b"\n")

    def answer(text):
        if text == "bad":
            return [{"type": "error", "code": "bad_turn", "message": "no good"}]
        status = "failed" if text == "fail" else "done"
        reply = {"type": "reply", "turn_id": "t", "status": status, "text": text, "steps": []}
        return [{"type": "progress", "text": "working"}, reply]

    with socketserver.ThreadingUnixStreamServer(str(folder / "s"), Echo) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield lambda *words, **more: (agentd(*words, "--socket", folder / "s", **more), heard)
        server.shutdown()


def test_say_prints_the_reply_as_text_never_as_markup(echo):
    result, _ = echo("say", "[bold]x[/oops]", "\x1b[2J")
    assert (result.returncode, result.stdout) == (0, "[bold]x[/oops] \ufffd[2J\n")
    assert result.stderr == "working\n"


def test_two_says_share_a_session_and_a_user(echo):
    echo("say", "unlock the door")
    _, (first, second) = echo("say", "yes")
    assert (first["session_id"], first["meta"]) == (second["session_id"], second["meta"])


def test_say_passes_on_who_and_where_and_prints_json(echo):
    result, [turn] = echo("say", "hi", "--session", "s", "--user", "u", "--area", "Hall", "--json")
    assert turn == {"session_id": "s", "text": "hi", "meta": {"user_id": "u", "area": "Hall"}}
    assert json.loads(result.stdout)["text"] == "hi"


@pytest.mark.parametrize("text", ["bad", "fail"])
def test_say_exits_1_on_an_error_or_a_failure(echo, text):
    assert echo("say", text)[0].returncode == 1


def test_chat_outlives_mistakes_and_stops_at_quit(echo):
    result, heard = echo("chat", input="one\n\nbad\n/hlep\n/help\ntwo\n/quit\nthree\n")
    assert result.returncode == 0
    assert [turn["text"] for turn in heard] == ["one", "bad", "two"]
    assert "agentd> two" in result.stdout
    assert "no good" in result.stderr
    assert "did you mean `help`" in result.stderr
