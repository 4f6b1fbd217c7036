"""An SOP that the adapter never saw, in the real process: only its script differs."""

import pytest

from tests.rig import until
from tests.yard import edited


@pytest.mark.parametrize(
    ("sentence", "status", "shutter"),
    [
        ("Say nothing when the gate opens.", "silent", []),
        ("Tell the groom when the gate opens.", "done", []),
        ("When the gate opens, close the shutter.", "silent", [{"percent": 0}]),
    ],
)
def test_one_sentence_decides_what_an_event_does(folder, daemon, spy, sentence, status, shutter):
    sop = edited(folder, "script.md", "Stay silent when the paddock gate opens.", sentence)
    daemon.configure(sops={"dir": sop, "enable": ["stable"]})
    daemon.start()
    until(lambda: spy.status() == b"online" and spy.on("reply"))  # the `started` Turn
    spy.publish("event/gate_opened", {"id": "e1"})
    reply = spy.wait("reply", 2)[-1].json
    assert (reply["status"], reply["visible"]) == (status, status == "done")

    spy.publish("event/gate_opened", {"id": "e1"})
    assert spy.wait("reply", 3)[-1].json == reply
    assert [seen.json for seen in spy.seen if seen.topic == "stable/shutter"] == shutter
