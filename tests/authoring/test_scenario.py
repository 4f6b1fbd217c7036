"""demo.yaml, and what it makes a command do to a simulated device."""

import pytest

from agentd.authoring.scenario import Effect, load_scenario
from agentd.errors import AgentdError
from agentd.paths import shipped
from agentd.sop.format import changes_nothing
from agentd.sop.load import load_sop

HOME = shipped("sops") / "home"


def test_an_effect_sets_steps_within_bounds_and_appends():
    effect = Effect(
        when={"action": "go"}, set={"level": "{percent}"}, add={"n": 25}, append={"log": "{who}"}
    )
    device = {"n": 90, "log": ["a"]}
    changes = effect.changes(device, {"action": "go", "percent": 5, "who": "b"})
    assert changes == {"level": 5, "n": 100, "log": ["a", "b"]}
    assert effect.changes(device, {"action": "stop"}) == {}


def test_every_home_command_does_something_in_the_demo():
    sop = load_sop(HOME)
    simulated = {effect.when["action"] for effect in load_scenario(sop, HOME).effects}
    tools = sop.spec.tools.items()
    assert simulated == {name for name, tool in tools if tool.command and not changes_nothing(name)}


def test_with_no_demo_yaml_the_tour_comes_from_the_sop(tmp_path):
    sop = load_sop(HOME)
    tour = load_scenario(sop, tmp_path).tour
    assert sop.examples[0].text in tour
    assert "/event doorbell" in tour


def test_a_fault_in_demo_yaml_has_its_line(tmp_path):
    (tmp_path / "demo.yaml").write_text("area: Hall\neffects:\n  - {set: {a: 1}}\n")
    with pytest.raises(AgentdError, match=r"demo\.yaml:3: .*`when` is missing"):
        load_scenario(load_sop(HOME), tmp_path)
