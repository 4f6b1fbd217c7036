import json

import pytest

from agentd.authoring.cases import Expectation, load_cases, meets, wrong_actions
from agentd.errors import AgentdError
from agentd.turn import Step
from tests.rig import agentd
from tests.yard import HOME, STABLE, edited


def step(tool, **args):
    return Step(by="flows", tool=tool, args=args, outcome="ok")


WANTED = Expectation(calls=[{"tool": "feed", "args": {"horse": "bella"}}, {"tool": "start_fan"}])
BOTH = [step("start_fan"), step("feed", horse="bella", scoops=2)]


@pytest.mark.parametrize(
    ("ran", "right", "wrong"),
    [
        (BOTH, True, 0),
        ([*BOTH, step("read_trough")], True, 0),
        (BOTH[:1], False, 0),
        ([*BOTH, step("erase_diary")], False, 1),
        ([step("start_fan"), step("feed", horse="jasper")], False, 1),
    ],
)
def test_grading(ran, right, wrong):
    assert (meets(WANTED, ran, "done", ""), len(wrong_actions([WANTED], ran))) == (right, wrong)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{", "not JSON"), ("[]", "one JSON object"), ('{"turns": [{"txt": "x"}]}', "txt")],
)
def test_a_bad_case_gives_its_line(tmp_path, line, cause):
    (tmp_path / "c.jsonl").write_text(
        f'{{"turns": [{{"text": "x"}}]}}\r\n\r\n{line}', encoding="utf-8-sig"
    )
    with pytest.raises(AgentdError, match=f"c.jsonl:3: .*{cause}"):
        load_cases(tmp_path / "c.jsonl")


def test_eval_lists_failures_and_fails_below_a_threshold(tmp_path):
    expectations = {"good": [{"tool": "start_fan"}], "bad": []}
    cases = [
        {"id": k, "turns": [{"text": "start the fan", "expect": [{"calls": v}]}]}
        for k, v in expectations.items()
    ]
    (tmp_path / "c.jsonl").write_text("\n".join(map(json.dumps, cases)))
    done = agentd("eval", tmp_path / "c.jsonl", "--sops", STABLE, "--json", "--min-accuracy", 0.6)
    report = json.loads(done.stdout)
    assert (done.returncode, report["accuracy"], report["wrong_actions"]) == (1, 0.5, 1)
    assert [failure["id"] for failure in report["failures"]] == ["bad"]
    assert report["deciders"]["examples"]["share"] == 1


def test_home_passes_its_own_cases():
    done = agentd("eval", HOME / "tests.jsonl", "--min-accuracy", 0.95, "--max-wrong", 0)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_new_sop_checks_clean_and_passes_its_cases(tmp_path):
    folder = tmp_path / "My Shed"
    assert agentd("sop", "new", folder).returncode == 0
    checked = agentd("sop", "check", folder)
    assert "ok: my_shed" in checked.stdout
    assert "warning" not in checked.stdout
    done = agentd("eval", folder / "tests.jsonl", "--min-accuracy", 1)
    assert done.returncode == 0, done.stdout
    assert "exists already" in agentd("sop", "new", folder).stderr


def test_check_shows_links_and_warns_of_what_has_no_effect(tmp_path):
    more = "Be brief.\n\nWhen a comet lands, start the fan.\nIf the gate closes, start the tractor."
    output = agentd(
        "sop", "check", edited(tmp_path, "script.md", "Keep replies short.", more)
    ).stdout
    assert "-> on the event heater_fault" in output
    assert "script.md:3: linked to no event" in output
    assert 'script.md:4: "start the tractor" matches no tool' in output
