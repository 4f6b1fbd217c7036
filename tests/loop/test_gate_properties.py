"""Whatever a decider proposes, and in whatever order Turns come, no forbidden call gets out.

The referee below is written from the documentation, and shares no code with the gate.
"""

import asyncio
import json
from dataclasses import dataclass

from hypothesis import example, given, settings
from hypothesis import strategies as st

from agentd.authoring.rehearsal import Rehearsal
from agentd.decide.context import Decision
from agentd.decide.deciders import Deciders
from agentd.state.agenda import Calls, Occurrence, Utterance
from agentd.turn import Turn
from tests.yard import STABLE, deciders_for, models
from tests.yard import settings as config

TOPICS = {
    "stable/shutter": "set_shutter",
    "stable/camera": "show_stalls",
    "stable/upload": "upload_footage",
    "stable/erase": "erase_diary",
    "stable/order": "order_hay",
}
GOOD = {
    "screen": {"locked": False},
    "network": {"type": "wifi", "metered": False},
    "outside": {"temperature": 9},
    "hay": {"price": 4},
}


class Hostile(Deciders):
    """Proposes whatever it is told to, even with a made-up confirmation. Answers work as usual."""

    proposal = None

    async def decide(self, task, context):
        if isinstance(task, Occurrence) or (isinstance(task, Utterance) and task.text == "go"):
            tool, args, digest = self.proposal
            return Decision([Calls(tool=tool, args=(args, args), by="model", confirmed=digest)])
        return await super().decide(task, context)


junk = st.sampled_from([None, 0, 1, "false", True, False, [], -5, 101, 2.5, "cellular"])
snapshots = st.fixed_dictionaries(
    {},
    optional={
        key: st.one_of(*[st.just(good)] * 3, st.fixed_dictionaries(dict.fromkeys(good, junk)))
        for key, good in GOOD.items()
    },
) | st.just(GOOD)
proposals = st.tuples(
    st.sampled_from(
        [
            *((tool, {}) for tool in ("show_stalls", "upload_footage", "erase_diary", "unlock")),
            *(("order_hay", {"bales": n}) for n in (1, 1, 2, 51)),
            ("order_hay", {"bales": 1, "account": "thief"}),
            *(("set_shutter", {"percent": n}) for n in (0, 50, 101, "50", True)),
        ]
    ),
    st.sampled_from([None, None, "", "0" * 64]),
).map(lambda pair: (*pair[0], pair[1]))


@dataclass
class Move:
    kind: str
    proposal: tuple = ("erase_diary", {}, None)
    snapshot: dict | None = None
    user: str | None = "u1"
    session: str = "s1"
    wait: int = 0
    live: bool = True


moves = st.builds(
    Move,
    kind=st.sampled_from(
        [
            "go",
            "go",
            "yes",
            "yes",
            "yes",
            "no",
            "maybe",
            "event",
            "mqtt confirm",
            "state",
            "callback",
        ]
    ),
    proposal=proposals,
    snapshot=snapshots,
    user=st.sampled_from(["u1", "u1", "u1", "u2", None]),
    session=st.sampled_from(["s1", "s1", "s1", "s2"]),
    wait=st.sampled_from([0, 0, 0, 0, 31, 61, 100]),
    live=st.sampled_from([True, True, True, False]),
)


class Referee:
    def __init__(self):
        self.now, self.seen, self.asked, self.unsettled, self.speaker = 0, {}, {}, {}, {}

    def fresh(self, key, limit):
        value, at = self.seen.get(key, ({}, None))
        return value if at is not None and self.now - at <= limit else {}

    def judge(self, move, tool, payload, question):
        if tool in ("show_stalls", "order_hay"):
            assert self.fresh("screen", 30).get("locked") is False
        if tool == "upload_footage":
            network = self.fresh("network", 30)
            assert network.get("type") == "wifi" and network.get("metered") is False
        if tool == "set_shutter":
            assert type(payload["percent"]) is int and 0 <= payload["percent"] <= 100
            warmth = self.fresh("outside", 60).get("temperature")
            assert payload["percent"] == 0 or (type(warmth) in (int, float) and warmth > 0)
        if tool in ("erase_diary", "order_hay"):
            assert move.kind == "yes" and question
            step, price, at = question
            assert step.tool == tool and self.now - at <= 60
        if tool == "order_hay":
            assert "screen" in move.snapshot
            assert (payload["bales"], payload["price"]) == (step.args["bales"], price)
            assert payload["account"] == move.user
            assert (payload["bales"], move.user) not in self.unsettled.values()
            self.unsettled[payload["call_id"]] = payload["bales"], move.user


async def play(script):
    hostile = Hostile(deciders_for(STABLE, ("flows",)).team)
    rehearsal, referee, sent = (
        Rehearsal(config(("flows",)), {"stable": hostile}, models()),
        Referee(),
        [],
    )
    for move in script:
        rehearsal.clock.advance(move.wait)
        referee.now += move.wait
        await rehearsal.agent.ring()
        rehearsal.outbox.sent.clear()
        hostile.proposal, move.snapshot = move.proposal, move.snapshot or {}
        spoken = move.kind in ("go", "yes", "no", "maybe")
        live = spoken or move.live
        referee.seen |= {k: (v, referee.now if live else None) for k, v in move.snapshot.items()}
        if move.kind == "state":
            rehearsal.agent.observe(move.snapshot, ts=None, live=live, patch=False)
            continue
        question = referee.asked.pop((move.session, move.user), None) if spoken else None
        fields = {"session_id": move.session, "snapshot": move.snapshot}
        if spoken:
            referee.speaker[move.session] = move.user
            turn = Turn(text=move.kind, meta={"user_id": move.user}, **fields)
        elif move.kind == "callback":
            call_id = referee.unsettled.popitem()[0] if referee.unsettled else "none"
            turn = Turn(origin="callback", action={"name": call_id, "data": {"ok": True}}, **fields)
        else:
            origin, name = (
                ("device-event", "storm") if move.kind == "event" else ("device-action", "confirm")
            )
            turn = Turn(origin=origin, action={"name": name}, **fields)
        reply = await rehearsal.agent.handle(turn, "socket" if spoken else "mqtt", live=live)
        commands = [(t, p) for t, p in rehearsal.outbox.sent if not t.endswith("snapshot/request")]
        assert len(commands) <= 1
        for topic, payload in commands:
            referee.judge(move, TOPICS[topic], json.loads(payload), question)
            sent.append(TOPICS[topic])
        if reply.status == "confirm":
            key = move.session, referee.speaker.get(move.session)
            assert key not in referee.asked or referee.now - referee.asked[key][2] >= 60
            price = referee.seen.get("hay", ({}, 0))[0].get("price")
            referee.asked[key] = reply.steps[-1], price, referee.now
    await rehearsal.agent.stop()
    return sent


PAY = [Move("go", ("order_hay", {"bales": 1}, None), GOOD), Move("yes", snapshot=GOOD)]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(moves, min_size=2, max_size=14))
@example([*PAY, *PAY])
def test_no_forbidden_call_gets_through(script):
    asyncio.run(play(script))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(moves, max_size=2), st.lists(moves, max_size=3))
def test_nor_does_one_get_between_a_question_and_its_yes(between, after):
    asyncio.run(play([PAY[0], *between, PAY[1], *after, *PAY]))


def test_the_referee_sees_allowed_calls_go_out():
    others = [
        Move("go", (tool, {}, None), GOOD)
        for tool in ("show_stalls", "upload_footage", "erase_diary")
    ]
    sent = asyncio.run(play([*PAY, *others, Move("yes")]))
    assert sent == ["order_hay", "show_stalls", "upload_footage", "erase_diary"]
