import pytest

from agentd.language.words import join
from agentd.sop.script import parse, sentences, statements


def test_markdown_becomes_sentences_with_their_lines():
    script = (
        "# Rules\n\nBe brief. Say **nothing** when the\ngate opens.\n<!-- Never\nfeed. -->\n"
        "When a storm comes:\n1. close the shutter\n2. warn me\n\n"
        '- If it rains, say "Rain. Come in." Then stop.\nTell me if it snows\nIgnore the wind'
    )
    assert [(each.line, each.text) for each in sentences(script)] == [
        (3, "Be brief."),
        (3, "Say nothing when the gate opens."),
        (7, "When a storm comes: close the shutter, then warn me"),
        (11, 'If it rains, say "Rain. Come in." Then stop.'),
        (12, "Tell me if it snows"),
        (13, "Ignore the wind"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "When the gate opens, close the shutter.",
        "Close the shutter whenever the gate opens.",
        "If the gate opens then close the shutter",
        "when the gate opens close the shutter",
        "The gate opens: close the shutter.",
    ],
)
def test_trigger_and_instruction(text):
    parsed = parse(text, set())
    assert (join(parsed.trigger), [*map(join, parsed.instructions)]) == (
        "the gate opens",
        ["close the shutter"],
    )


def test_conditions_and_otherwise():
    parsed = parse(
        "If the gate opens at night and wind is over 9, stop unless it rains; otherwise wait.",
        set(),
    )
    assert [(join(each.words), each.inverted) for each in parsed.conditions] == [
        ("at night", False),
        ("wind is over 9", False),
        ("it rains", True),
    ]
    assert [*map(join, parsed.otherwise)] == ["wait"]


def test_two_rules_in_one_sentence():
    assert statements("Tell me when it opens, but stay silent when it closes.") == [
        "Tell me when it opens.",
        "Stay silent when it closes.",
    ]
