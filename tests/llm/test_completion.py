"""Choosing, copying and writing, on the real model."""

import math

import numpy as np
import pytest

from agentd.errors import AgentdError
from agentd.llm.prefix import Prefix

FRANCE = "The capital of France is"
CITIES = dict.fromkeys([" Rome;", " Paris;", " Berlin;"], 1.0)


@pytest.fixture(scope="module")
def begin(engine):
    prefix = engine.prepare("Finish the text.", None, bare=True, room=64)
    return lambda text: engine.begin(prefix, text, deadline=math.inf)


@pytest.fixture
def favour(engine, monkeypatch):
    """Stands in for the model: each of these tokens has the given weight, and the others none."""

    def install(weights):
        logits = np.full(49152, -50, np.float32)
        for text, weight in weights.items():
            (token,) = engine.tokenize(text)
            logits[token] = math.log(weight)
        monkeypatch.setattr(Prefix, "logits", lambda *_: logits)

    return install


def test_the_model_chooses_in_one_pass_and_the_rest_is_queued(engine, begin):
    step = begin(FRANCE)
    choice, confidence = step.choose(CITIES, 0)
    assert (choice, step.passes) == (" Paris;", 1)
    assert 0.9 < confidence <= 1
    assert step.tokens == engine.tokenize(FRANCE) + engine.tokenize(" Paris;")


def test_nothing_is_read_until_there_is_something_to_decide(begin):
    step = begin(FRANCE)
    step.feed(" said to be")
    assert step.choose({" Rome;": 1}, 0) == (" Rome;", 1.0)
    assert step.copy([], 0) == ("", 1.0)
    assert (step.passes, step.uncached_tokens) == (0, 0)


def test_what_all_options_start_with_costs_no_pass_of_its_own(begin):
    step = begin("It is too dark in here, so I will")
    step.choose({" turn the big lamp on;": 1, " turn the big lamp off;": 1}, 0)
    assert step.passes == 1


def test_equal_weights_are_no_prior_however_the_options_group(begin, favour):
    favour({" turn": 3, " lock": 1, " on": 4, " off": 1})
    options = dict.fromkeys([" turn on;", " turn off;", " lock;"], 7.0)
    assert begin("do:").choose(options, 0) == (" turn on;", pytest.approx(3 / 4 * 4 / 5))


def test_a_prior_multiplies_the_models_probability(begin, favour):
    favour({" open": 3, " lock": 1})
    assert begin("do:").choose({" open;": 1, " lock;": 9}, 0) == (" lock;", pytest.approx(0.75))
    assert begin("do:").choose({" open;": 0, " lock;": 1}, 0) == (" lock;", 1.0)


def test_tokens_that_lead_to_the_same_option_count_together(engine, begin, favour):
    favour({" open": 4, " lo": 3, " l": 3})
    step = begin("")
    assert step.choose({" open;": 1, " lock;": 1}, 0) == (" lock;", pytest.approx(0.6))
    assert step.tokens == engine.tokenize(" lock;")


def test_the_scale_softens_confidence(begin, favour):
    favour({" open": 9, " lock": 1})
    step = begin("do:")
    step.scale = 2
    assert step.choose({" open;": 1, " lock;": 1}, 0) == (" open;", pytest.approx(0.75))


def test_a_temperature_samples(begin, favour):
    favour({" open": 1.2, " lock": 1})
    drawn = {begin("do:").choose({" open;": 1, " lock;": 1}, 1)[0] for _ in range(60)}
    assert drawn == {" open;", " lock;"}


@pytest.mark.parametrize(
    "options",
    [
        [' "a" | b\\;', " /x/ {y};", " <|im_end|>;"],
        [" 主驾;", " 主卧;", " 副驾;"],
        [" 🙂;", " 🙃;"],
        [" a\x04b;", " a\x7f\tb;", " a\ud800;"],
        [f" lamp {number};" for number in range(2000)],
    ],
    ids=["syntax", "chinese", "emoji", "control", "many"],
)
def test_any_text_can_be_an_option(begin, options):
    assert begin("Pick:").choose(dict.fromkeys(options, 1.0), 0)[0] in options


@pytest.mark.parametrize("options", [{}, {" on": 1, " once": 1}, {" a;": 0}, {" a;": -1, " b;": 2}])
def test_impossible_options_are_refused(begin, options):
    with pytest.raises(ValueError, match="option"):
        begin("Pick:").choose(options, 0)


def test_the_model_copies_a_run_of_words(engine, begin):
    shots = (
        "add green tea to my list\nitem: green tea;\nput dog food on the list\nitem: dog food;\n"
    )
    step = begin(f"{shots}add oat milk to the list\nitem:")
    before = list(step.tokens)
    assert step.copy(["add", "oat", "milk", "to", "the", "list"], 0)[0] == "oat milk"
    assert step.tokens == before + engine.tokenize(" oat milk;")


def test_the_model_can_find_nothing_to_copy(begin, favour):
    favour({" ?": 3, " milk": 1})
    assert begin("item:").copy(["add", "milk"], 0) == ("", pytest.approx(0.75))


def test_a_copy_is_never_empty_and_never_skips_a_word(begin, favour):
    favour({";": 1e6, " add": 1e3, " milk": 1})
    assert begin("item:").copy(["add", "oat", "milk"], 0)[0] == "add"


@pytest.mark.parametrize(
    "words", [['"a"', "b\\", "{c}", "d;e"], ["<|im_end|>"], ["牛奶", "é", "?"]]
)
def test_any_words_can_be_copied(begin, words):
    runs = {" ".join(words[start:end]) for start in range(5) for end in range(5)}
    assert begin(f"Repeat: {' '.join(words)}\nRepeat:").copy(words, 1)[0] in runs


def test_the_model_writes_one_line(engine):
    prefix = engine.prepare("Answer briefly.", None, bare=False, room=64)
    step = engine.begin(prefix, "What is the capital of France?", deadline=math.inf)
    assert "Paris" in step.write(20, 0)


def test_a_line_holds_no_tool_syntax_and_stops_at_its_limit(begin, favour):
    favour({"{": 9, "<": 9, " }": 9, " hello": 1})
    assert begin("say:").write(3, 0.6) == "hello hello hello"


def test_a_line_is_not_empty_and_ends_at_a_newline(begin, favour):
    favour({"\n": 9, " hello": 1})
    assert begin("say:").write(10, 0) == "hello"


def test_a_step_beyond_its_room_says_which_setting_to_raise(begin):
    with pytest.raises(AgentdError, match=r"model\.step_tokens"):
        begin("word " * 100).choose(CITIES, 0)
