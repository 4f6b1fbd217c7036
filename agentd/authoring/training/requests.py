"""Lessons in understanding a user: pick the tool, fill what is implied, or decline."""

from collections.abc import Mapping
from random import Random

from agentd.authoring.training.corpus import Domain, Phrasings
from agentd.authoring.training.lesson import Lesson, Question
from agentd.decide import prompt
from agentd.language.clauses import starts_with_verb
from agentd.language.words import search, split
from agentd.sop.sop import NONE, Example
from agentd.turn import Json


def some_facts(domain: Domain, rng: Random, chance: float) -> list[tuple[str, Json]]:
    if rng.random() > chance:
        return []
    return [(gauge.path, rng.randrange(100)) for gauge in domain.gauges if rng.random() < 0.8]


def request_lesson(
    domain: Domain,
    example: Example,
    names: Mapping[str, str],
    phrasings: Phrasings,
    rng: Random,
    *,
    vary: bool = True,
) -> Lesson:
    """`names` are the tools on offer, under the names that they have in this prefix."""
    arguments = domain.arguments
    tool = example.tool if example.tool in names else NONE
    history = []
    if rng.random() < 0.25:
        earlier, its = rng.choice(arguments.examples)
        history = [(earlier.general, names.get(its.tool, NONE))]
    request = arguments.reader.read(_varied(example.text, phrasings, rng) if vary else example.text)
    heard, repeats = request.general, vary and bool(history) and rng.random() < 0.03
    if repeats:
        heard = rng.choice(phrasings["again"])
    scene = prompt.Scene(f"user: {heard}", facts=some_facts(domain, rng, 0.2), history=history)
    options = tuple(map(prompt.option, [*names.values(), NONE]))
    answer = history[0][1] if repeats else names.get(tool, NONE)
    questions = [Question(prompt.NEXT, prompt.option(answer), options)]
    if tool != NONE and not repeats:
        for name, choices in arguments.unstated(request, tool).items():
            value = example.args.get(name)
            known = value in choices if choices else f" {value} ".lower() in f" {heard} "
            right = (
                prompt.MISSING
                if value is None or not known
                else value
                if choices
                else str(value).lower()
            )
            offered = tuple(map(prompt.option, [*choices, prompt.MISSING])) if choices else ()
            questions.append(Question(prompt.asking_for(name), prompt.option(right), offered))
    return Lesson("request", prompt.render(scene), tuple(questions))


def copy_lesson(domain: Domain, example: Example, names: Mapping[str, str]) -> Lesson | None:
    """Free text, as the model must copy it when no example's frame fits the sentence."""
    tool = domain.sop.spec.tools.get(example.tool)
    free = [name for name in example.args if tool and tool.params[name].free_text]
    if not free or example.tool not in names:
        return None
    heard = " ".join(each.text for each in split(example.text))
    value = " ".join(each.text for each in split(str(example.args[free[0]])))
    options = tuple(map(prompt.option, [*names.values(), NONE]))
    questions = (
        Question(prompt.NEXT, prompt.option(names[example.tool]), options),
        Question(prompt.asking_for(free[0]), f" {value};", ()),
    )
    return Lesson("request", prompt.render(prompt.Scene(f"user: {heard}")), questions)


def _varied(text: str, phrasings: Phrasings, rng: Random) -> str:
    words = split(text)
    if search("politeness", words) or not starts_with_verb(words, frozenset()):
        return text
    if rng.random() < 0.3:
        text = f"{rng.choice(phrasings['before'])} {text}"
    return f"{text} {rng.choice(phrasings['after'])}" if rng.random() < 0.15 else text
