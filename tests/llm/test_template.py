import pytest

from agentd.llm.template import Frame, frame

TURNS = "{% for m in messages %}[{{ m.role }}]{{ m.content | trim }}{{ eos_token }}{% endfor %}"
NO_SYSTEM = Frame("[user]", "\n\n", "</s>")


def framed(source):
    return frame(source, bos="<s>", eos="</s>")


def test_the_text_around_the_messages_is_found():
    source = "{{ bos_token }}" + TURNS + "{% if add_generation_prompt %}[bot]{% endif %}"
    assert framed(source) == Frame("<s>[system]", "</s>[user]", "</s>[bot]")


def test_a_template_that_refuses_a_system_role_gets_the_text_from_the_user():
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    assert framed(refusal + TURNS) == NO_SYSTEM


def test_so_does_one_that_drops_it():
    assert framed(TURNS.replace("in messages", "in messages if m.role == 'user'")) == NO_SYSTEM


def test_thinking_is_off():
    asks = "{% if enable_thinking is defined and enable_thinking is false %}off{% endif %}"
    assert framed(TURNS + asks).tail == "</s>off"
    assert framed(TURNS + "<think>").tail.rstrip().endswith("</think>")


def test_tags_for_training_are_passed_over():
    assert framed(TURNS + "{% generation %}x{%- endgeneration %}").tail == "</s>x"


@pytest.mark.parametrize("source", ["{% if %}", "no messages", TURNS + "{{ ''.__class__.mro() }}"])
def test_a_broken_template_or_one_that_leaves_the_sandbox_is_refused(source):
    with pytest.raises(ValueError):
        framed(source)
