"""What `sop check` finds beyond the faults that stop an SOP from loading."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from agentd.authoring.cases import load_cases
from agentd.config import Config
from agentd.decide.adapters import candidates
from agentd.decide.arguments import Arguments
from agentd.decide.head import Head
from agentd.decide.links import Linker
from agentd.decide.request import Reader
from agentd.decide.rules import Cue, Instruction, Rule
from agentd.decide.verdicts import subject
from agentd.language.words import search, written
from agentd.llm.models import Models
from agentd.sop.load import load_sop
from agentd.sop.sop import Sop
from agentd.sop.template import as_text

_CUES = {
    "event": "the event {}",
    "words": 'words like "{}"',
    "question": 'a question like "{}"',
    "request": "a request for {}",
    "ok": "the result of {}",
    "blocked": "a block of {}",
    "error": "an error of {}",
    "answer": "the answer to {}",
    "failure": "a failed answer to {}",
    "timeout": "no answer to {}",
}


@dataclass(frozen=True, slots=True)
class Findings:
    links: list[str]
    warnings: list[str]
    summary: str


def check(folder: Path, config: Config) -> Findings:
    sop = load_sop(folder)
    if (folder / "tests.jsonl").exists():
        load_cases(folder / "tests.jsonl")
    rules: Sequence[Rule] = ()
    with closing(Models(config.model, config.model.cache_dir)) as models:
        warnings = [f"adapter not used: {why}" for _, why in candidates(sop, models.files) if why]
        if models.files.encoder.exists():
            arguments = Arguments(Reader(sop))
            rules = Linker(arguments, Head(arguments, models.encoder), models.encoder).rules()
            warnings += _silent_events(sop, rules, folder / "sop.yaml")
        else:
            warnings.append("the script was not checked; run `agentd models pull` first")
    links = []
    for rule in rules:
        where = f"{folder / 'script.md'}:{rule.sentence.line}"
        links += [f"{where}: {rule.text}", f"    {_described(rule)}"]
        warnings += [f"{where}: {doubt}" for doubt in _doubts(sop, rule)]
    warnings += _unexampled(sop, folder / "examples.yaml")
    counts = (
        f"{len(sop.spec.tools)} tools, {len(sop.examples)} examples, {len(sop.script)} sentences"
    )
    return Findings(links, warnings, f"{sop.name}, {counts}")


def _described(rule: Rule) -> str:
    if not rule.cues:
        return "-> not linked" if rule.conditional else "-> general guidance"
    parts = [f"on {' or '.join(map(_cue, rule.cues))}"]
    parts += [f"{'unless' if c.inverted else 'if'} {written(c.words)}" for c in rule.conditions]
    parts += ["forbids it"] * rule.forbids
    parts += [f"may {_call(each)}" for each in rule.calls]
    parts += [f"otherwise may {_call(each)}" for each in rule.otherwise or ()]
    return f"-> {'; '.join(parts)}"


def _cue(cue: Cue) -> str:
    return _CUES[cue.kind].format(cue.name)


def _call(instruction: Instruction) -> str:
    intent = instruction.wish.intent
    implied = f" ({as_text(intent.implied)})" if intent and intent.implied else ""
    return f"{'offer' if instruction.offer else 'call'} {intent.tool if intent else ''}{implied}"


def _doubts(sop: Sop, rule: Rule) -> Iterator[str]:
    spec = sop.spec
    if rule.conditional and not rule.cues:
        yield "linked to no event, tool or result, so it has no effect; use a description's words"
    if rule.loose:
        yield "only loosely like its event, so any call is just offered; use the event's own words"
    for clause in rule.unlinked:
        yield f'"{clause}" matches no tool; use the words of one of its examples'
    paths = [
        *spec.context_needs,
        *spec.slots,
        *(p for tool in spec.tools.values() for p in tool.read),
    ]
    for condition in rule.conditions if rule.cues else ():
        words = condition.words
        if not (subject(words, paths) or search("clock", words) or search("anaphor", words)):
            yield (
                f'"{written(words)}" names nothing in context_needs or slots; '
                "unless the event's data has it, the sentence will not apply"
            )
    for flow in spec.flows:
        if any(cue.kind == "event" and cue.name == flow.on.name for cue in rule.cues):
            when = " when its conditions hold" * bool(flow.when)
            yield f"the flow on {flow.on.name} shadows this sentence{when}"


def _silent_events(sop: Sop, rules: Sequence[Rule], path: Path) -> Iterator[str]:
    covered = {cue.name for rule in rules for cue in rule.cues if cue.kind == "event"}
    for name in sorted(
        sop.spec.events.keys() - covered - {flow.on.name for flow in sop.spec.flows}
    ):
        yield f"{path}: no sentence or flow speaks of the event {name}, so it is always silent"


def _unexampled(sop: Sop, path: Path) -> Iterator[str]:
    used = {example.tool for example in sop.examples}
    used |= {step.call for flow in sop.spec.flows for step in flow.steps if step.call}
    for name in sorted(sop.spec.tools.keys() - used):
        yield f"{path}: {name} has no examples, so only its description says how to ask for it"
