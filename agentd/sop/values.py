"""Whether a value fits its parameter."""

import re

from agentd.language.lexicon import listing, phrase
from agentd.language.quantities import spoken_duration
from agentd.sop.conditions import is_number
from agentd.sop.format import Param, plain_name
from agentd.sop.template import as_text
from agentd.turn import MAX_TEXT, Json


def has_type(value: Json, kind: str) -> bool:
    if kind in ("integer", "number"):
        return is_number(value) and (kind == "number" or isinstance(value, int))
    return isinstance(value, bool if kind == "boolean" else str)


def objection(name: str, param: Param, value: Json) -> str | None:
    """What to tell the user about a value that does not fit; None if it does."""
    label = param.description or plain_name(name)
    if param.enum:
        if any(value == each and type(value) is type(each) for each in param.enum):
            return None
        return phrase("one_of", param=label, options=listing([*map(as_text, param.enum)], "or"))
    if param.numeric and is_number(value):
        return _out_of_range(name, label, param, value)
    if not has_type(value, param.type):
        return phrase("invalid", param=label)
    if isinstance(value, str) and not (
        0 < len(value) <= MAX_TEXT and re.fullmatch(param.pattern or "(?s).*", value)
    ):
        return phrase("invalid", param=label)
    return None


def _out_of_range(name: str, label: str, param: Param, value: float) -> str | None:
    low, high = param.minimum, param.maximum
    if (low is None or value >= low) and (high is None or value <= high):
        return None if has_type(value, param.type) else phrase("whole", param=label)
    show = spoken_duration if param.unit_for(name) == "seconds" else as_text
    key = "at_most" if low is None else "at_least" if high is None else "between"
    return phrase(key, param=label, minimum=show(low or 0), maximum=show(high or 0))
