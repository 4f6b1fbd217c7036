"""script.md as sentences, and each sentence as a trigger, conditions and instructions."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from agentd.language.clauses import parts, starts_with_verb
from agentd.language.lexicon import COMPARISONS, STOPWORDS, WORDS
from agentd.language.words import Word, Words, bare, join, search, split, without

_ITEM = re.compile(r"\s*(?:[-*+\u2022]|\d+[.)])\s+")
_END = re.compile(
    r"""(?: (?<![ap]\.m\.) (?<!e\.g\.) (?:(?<=[.!?]) | (?<=[.!?]")) \s+
          | (?<=[a-z]) \s+ (?=(?:If|When|Whenever)\s)  # a forgotten full stop
        ) (?=(?:[^"]*"[^"]*")*[^"]*$)  # and not inside quotes
    """,
    re.VERBOSE,
)
_QUOTE = re.compile(r'"([^"]+)"')
_MARKUP = str.maketrans({"\u201c": '"', "\u201d": '"', "*": None, "`": None})


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    line: int
    paragraph: int


@dataclass(frozen=True, slots=True)
class Condition:
    words: tuple[Word, ...]
    inverted: bool = False
    """It follows "unless"."""


@dataclass(frozen=True, slots=True)
class Parsed:
    marker: str
    """The word that brings in the trigger: "when", "before" and the like, or none."""
    trigger: tuple[Word, ...]
    conditions: tuple[Condition, ...]
    instructions: tuple[tuple[Word, ...], ...]
    otherwise: tuple[tuple[Word, ...], ...]
    quote: str | None
    """Words that the sentence gives to be said."""
    with_consent: bool
    """It holds "only if they agree", or the like."""


def sentences(markdown: str) -> tuple[Sentence, ...]:
    """A sentence that only continues the last ("Then ...", "Otherwise ...") is joined to it."""
    found: list[Sentence] = []
    for paragraph, (line, block) in enumerate(_blocks(markdown)):
        offset = 0
        for piece in _END.split(block):
            offset = block.index(piece, offset)
            text = " ".join(piece.split())
            if found and found[-1].paragraph == paragraph and _continues(split(text)):
                found[-1] = replace(found[-1], text=f"{found[-1].text} {text}")
            elif bare(split(text)):
                found.append(Sentence(text, line + block.count("\n", 0, offset), paragraph))
    return tuple(found)


def _continues(words: Words) -> bool:
    sequel = search("sequel", words)
    return sequel is not None and not search("trigger", words[sequel[1] :])


def _blocks(markdown: str) -> Iterator[tuple[int, str]]:
    """Paragraphs and list items. Steps listed under a line ending in a colon make one sentence."""
    markdown = re.sub(r"(?s)<!--.*?-->", lambda m: "\n" * m[0].count("\n"), markdown)
    start, block, listing = 0, "", False
    for number, raw in enumerate([*markdown.translate(_MARKUP).splitlines(), "#"], 1):
        item = _ITEM.match(raw)
        text = raw[item.end() :].strip() if item else raw.strip().lstrip("> ")
        leads = block.endswith(":") and bool(search("trigger", split(block)))
        if item and (leads or listing):
            block, listing = f"{block.rstrip('.;,')}{' ' if leads else ', then '}{text}", True
        elif text or not leads:
            # People often write one rule a line, with no full stop.
            new_line = text[:1].isupper() and not block.endswith((".", "!", "?", ",", ":", '"'))
            if block and (item or not text or text.startswith("#") or new_line):
                yield start, block
                block, listing = "", False
            if text and not text.startswith("#"):
                start, block = (start, f"{block}\n{text}") if block else (number, text)


def statements(text: str) -> list[str]:
    """A sentence like "speak when A, but stay silent when B" makes two rules."""
    for joint in re.finditer(r"\s*(?:;|,? but|,? and|,? whereas)\s+", text):
        halves = text[: joint.start()], text[joint.end() :]
        if all(_is_rule(split(half)) for half in halves):
            return [f"{halves[0]}.", *statements(halves[1][0].upper() + halves[1][1:])]
    return [text]


def _is_rule(words: Words) -> bool:
    marker, trigger, body = _cut_trigger(words, frozenset())
    return bool(marker and trigger) and starts_with_verb(bare(body), frozenset())


def parse(text: str, verbs: Set[str]) -> Parsed:
    quote = None
    for match in _QUOTE.finditer(text):
        clause = parts(split(text[: match.start()].rstrip(" :,")))[-1:]
        if clause and search("speech", without("politeness", clause[0][1])):
            quote, text = match[1], text.replace(match[0], "so")
    words, otherwise = split(text), tuple[Word, ...]()
    if (span := search("otherwise", words)) and span[0]:
        words, otherwise = words[: span[0]], words[span[1] :]
    conditions: list[Condition] = []
    if span := search("clock", words):
        words, timing = _cut_time(words, *span)
        conditions.append(timing)
    marker, trigger, body = _cut_trigger(words, verbs)
    trigger, more = _cut_conditions(trigger, verbs, ("and", "but"))
    body, rest = _cut_conditions(body, verbs, ())
    consent = [each for each in rest if search("on_their_word", each.words)]
    return Parsed(
        marker,
        bare(trigger),
        (*conditions, *more, *(each for each in rest if each not in consent)),
        _instructions(body, verbs),
        _instructions(otherwise, verbs),
        quote,
        any(not each.inverted for each in consent),
    )


def _cut_time(words: Words, start: int, end: int) -> tuple[tuple[Word, ...], Condition]:
    """Take out "at night" or "unless it is after 10 pm", wherever it stands."""
    lead = start
    while lead and words[lead - 1].text in _LEADS_TO_TIME:
        lead -= 1
    inverted = any(each.text in ("unless", "except", "not") for each in words[lead:start])
    rest = (*words[:lead], *words[end:])
    return rest[1:] if rest[:1] and rest[0].text == "," else rest, Condition(
        tuple(words[start:end]), inverted
    )


_LEADS_TO_TIME = {"it", "its", "is", "if", "when", "and", "but", "only", "unless", "except", "not"}


def _cut_trigger(words: Words, verbs: Set[str]) -> tuple[str, Words, Words]:
    if words and words[0].text in ("but", "and", "only"):
        words = words[1:]
    span = search("trigger", words)
    if span and span[0] == 0:
        end = _clause_end(words, span[1], verbs)
        return join(words[: span[1]]), words[span[1] : end], words[end:]
    colon = next((at for at, each in enumerate(words) if each.text == ":"), None)
    if colon and not span:
        return "when", words[:colon], words[colon + 1 :]
    # The "if" of "ask if they want ..." is no trigger, nor need the "before" of "ask before" be.
    if span and (offer := search("offer", words)) and span[0] < offer[1]:
        later = search("trigger", words[offer[1] :])
        if later or words[span[0]].text == "if":
            span = later and (later[0] + offer[1], later[1] + offer[1])
    if not span:
        return "", (), words
    end = _clause_end(words, span[1], verbs, comma_only=True)
    return join(words[span[0] : span[1]]), words[span[1] : end], (*words[: span[0]], *words[end:])


def _clause_end(words: Words, start: int, verbs: Set[str], *, comma_only: bool = False) -> int:
    """Where a subordinate clause gives way to an instruction."""
    later = range(start + 1, len(words))
    pauses = [at for at in later if words[at].text in (",", ":", ";", ".", "then")]
    orders = [at for at in pauses if starts_with_verb(words[at + 1 :], verbs)]
    if comma_only:
        joined = [
            at for at in later if words[at].text == "and" and search("speech", words[at + 1 :])
        ]
        return min([*orders, *joined, len(words)])
    if inner := [at for at in pauses if at < len(words) - 1]:
        return min(orders or inner)
    unpunctuated = (
        at
        for at in later[1:]
        if words[at - 1].text not in STOPWORDS - WORDS["particles"]
        and (words[at].text in verbs or words[at].text in WORDS["verbs"])
    )
    return next(unpunctuated, len(words))


def _cut_conditions(
    words: Words, verbs: Set[str], joiners: tuple[str, ...]
) -> tuple[Words, list[Condition]]:
    conditions: list[Condition] = []
    kept: list[Word] = []
    while span := _next_condition(words, joiners):
        start, after = span
        kept += words[:start]
        if _is_complement(kept, words[start]):
            kept, words = [*kept, *words[start:after]], words[after:]
            continue
        end = _clause_end(words, after, verbs, comma_only=True)
        clause, more = _cut_conditions(words[after:end], verbs, ("and",))
        inverted = bool(search("inverted", words[start:]))
        conditions += [Condition(bare(clause), inverted), *more]
        words = words[end:]
    return (*kept, *words), [each for each in conditions if each.words]


def _is_complement(before: Words, marker: Word) -> bool:
    """The "if" of "ask if ..." or "check if ..." is no condition."""
    recent = {each.stem for each in before[-4:]}
    return marker.text == "if" and bool(recent & {"ask", "check", "see", "find"})


def _next_condition(words: Words, joiners: tuple[str, ...]) -> tuple[int, int] | None:
    spans = [search("condition", words)]
    between = next((at for at, each in enumerate(words) if each.text == "between"), None)
    for at, each in enumerate(words):
        if (each.text in joiners and at != (-1 if between is None else between + 2)) or (
            joiners and each.text == "with" and compares(words[at:])
        ):
            spans.append((at, at + 1))
    return min((span for span in spans if span), key=lambda span: (span[0], -span[1]), default=None)


def compares(words: Words) -> bool:
    text = join(words)
    has_number = any(each.number is not None for each in words)
    return has_number and ("between" in text or any(p.search(text) for p in COMPARISONS.values()))


def _instructions(words: Words, verbs: Set[str]) -> tuple[tuple[Word, ...], ...]:
    """A part that is only a noun ("... and the fan") belongs to the instruction before it."""
    found: list[tuple[Word, ...]] = []
    for joiner, part in parts(words):
        noun = part[0].text in WORDS["determiners"] or len(part) == 1
        if found and noun and not starts_with_verb(bare(part), verbs):
            found[-1] += joiner + part
        elif bare(part):
            found.append(part)
    return tuple(filter(None, (without("politeness", bare(each)) for each in found)))
