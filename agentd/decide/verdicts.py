"""Code works out a script's conditions, because a small model cannot compare numbers."""

from collections.abc import Collection, Mapping

from agentd.language.lexicon import COMPARISONS, DAYS, HOURS, READINGS, STOPWORDS, TIMES
from agentd.language.quantities import quantities
from agentd.language.words import Words, content, join, opposed, search, split
from agentd.sop.conditions import ORDERINGS, is_number
from agentd.sop.format import plain_name
from agentd.sop.script import Condition
from agentd.turn import Json

TIME_PATHS = ("time.hour", "time.minute", "time.weekday")


def subject(words: Words, paths: Collection[str]) -> str | None:
    """The one path that a clause speaks of."""
    said = {each.stem for each in words if each.text not in STOPWORDS}

    def score(path: str) -> tuple[int, int]:
        names = plain_name(path)
        hints = " ".join(READINGS.get(name, "") for name in names.split())
        return len(said & content(names)), len(said & content(hints))

    ranked = sorted(((score(path), path) for path in paths if path not in TIME_PATHS), reverse=True)
    clear = ranked and any(ranked[0][0]) and (len(ranked) == 1 or ranked[0][0] > ranked[1][0])
    return ranked[0][1] if clear else None


def verdict(
    condition: Condition, facts: Mapping[str, Json], news: Mapping[str, Json]
) -> bool | None:
    """`news` is the result or event data at hand, which is what "it" means. None if unknown."""
    words = condition.words
    if search("clock", words) or join(words) in TIMES:
        holds = _in_time(words, facts)
    else:
        known = {**facts, **news}
        path = subject(words, news) or subject(words, facts)
        if path is None and len(news) == 1 and (search("anaphor", words) or search("reads", words)):
            path = next(iter(news))
        holds = None if path is None else _matches(words, path, known[path])
    return None if holds is None else holds != condition.inverted


def _matches(words: Words, path: str, value: Json) -> bool | None:
    text, numbers = join(words), [quantity.value for quantity in quantities(words)]
    operator = next((name for name, pattern in COMPARISONS.items() if pattern.search(text)), None)
    denied = bool(search("not", split(COMPARISONS[operator].sub("", text)) if operator else words))
    holds: bool | None = None
    if is_number(value) and numbers:
        if "between" in text and len(numbers) == 2:
            holds = min(numbers) <= value <= max(numbers)
        else:
            holds = ORDERINGS[operator](value, numbers[-1]) if operator else value == numbers[-1]
    elif isinstance(value, bool):
        field = split(plain_name(path.rpartition(".")[2]))
        if opposed(words, field) or opposed(words, split("on")):
            holds = not value
        elif {each.stem for each in (*field, *split("on"))} & {each.stem for each in words}:
            holds = value
    elif isinstance(value, str) and not numbers:
        holds = {each.stem for each in split(plain_name(value))} <= {each.stem for each in words}
    return None if holds is None else holds != denied


def _in_time(words: Words, facts: Mapping[str, Json]) -> bool | None:
    hour, minute, weekday = (facts.get(path) for path in TIME_PATHS)
    texts = [each.text for each in words]
    if days := next(
        (DAYS[t.removesuffix("s")] for t in texts if t.removesuffix("s") in DAYS), None
    ):
        return weekday in days if is_number(weekday) else None
    if not is_number(hour):
        return None
    span: list[float] = [*next((TIMES[text] for text in texts if text in TIMES), [])] or _hours(
        texts
    )
    if len(span) == 1:  # "after 10 pm" lasts until morning, and "before 7 am" starts at midnight
        dawn = TIMES["morning"][0] if span[0] >= TIMES["evening"][0] or span[0] == 0 else 24
        span = [0, span[0] or 24] if texts[0] in ("before", "until") else [span[0], dawn]
    now = hour + (minute / 60 if is_number(minute) else 0)
    return span[0] <= now < span[1] if span[0] < span[1] else not span[1] <= now < span[0]


def _hours(texts: list[str]) -> list[float]:
    hours: list[float] = []
    for at, text in enumerate(texts):
        if text in HOURS:
            hours.append(HOURS[text])
        elif text[0].isdecimal():
            whole, _, minutes = text.partition(":")
            half = next((later for later in texts[at:] if later in ("am", "pm")), None)
            hour = float(whole) % 12 + 12 * (half == "pm") if half else float(whole)
            hours.append(hour + int(minutes or 0) / 60)
    return hours
