"""A model's own chat template, reduced to the fixed text around one system and one user message."""

import re
import time
from dataclasses import dataclass
from typing import NoReturn

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

# The template sees only these marks, so nothing in a real message can be taken for its markup.
_SYSTEM, _USER = "AGENTD0SYSTEM0MARK", "AGENTD0USER0MARK"


@dataclass(frozen=True, slots=True)
class Frame:
    """A prompt is `opening`, the system text, `middle`, the user's text, and `tail`."""

    opening: str
    middle: str
    tail: str


def frame(source: str, *, bos: str, eos: str) -> Frame:
    """Raises ValueError if the template cannot be rendered, or leaves a message out."""
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.globals.update(
        bos_token=bos, eos_token=eos, raise_exception=_refuse, strftime_now=time.strftime
    )
    # transformers' own tag, which marks text for training and renders as nothing.
    source = re.sub(r"(\{%-?\s*(?:end)?)generation(\s*-?%\})", r"\1with\2", source)
    try:
        template = environment.from_string(source)
    except TemplateError as error:
        raise ValueError(str(error)) from None
    try:
        return _render(template, {"system": _SYSTEM, "user": _USER})
    except ValueError:  # it has no system role
        return _render(template, {"user": f"{_SYSTEM}\n\n{_USER}"})


def _render(template: Template, messages: dict[str, str]) -> Frame:
    try:
        text = template.render(
            messages=[{"role": role, "content": content} for role, content in messages.items()],
            add_generation_prompt=True,
            enable_thinking=False,
            thinking=False,
        )
    except Exception as error:  # a template is a program, and can fail in any way
        raise ValueError(str(error)) from None
    parts = re.fullmatch(f"(.*?){_SYSTEM}(.*?){_USER}(.*)", text, re.DOTALL)
    if not parts:
        raise ValueError("it leaves a message out")
    opening, middle, tail = parts.groups()
    if tail.rstrip().endswith("<think>"):  # some open a thought whatever they are told
        tail += "\n</think>\n\n"
    return Frame(opening, middle, tail)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)
