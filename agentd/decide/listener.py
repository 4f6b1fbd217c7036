"""From a user's words to a move: the cheapest decider that is sure, else a question."""

import time

from agentd.decide import flows, prompt, wording
from agentd.decide.context import Context, Decision
from agentd.decide.request import Request
from agentd.decide.team import Team
from agentd.language.clauses import starts_with_verb
from agentd.language.lexicon import phrase
from agentd.language.mood import answer, mood
from agentd.language.words import search, split, without, written
from agentd.sop.format import changes_nothing
from agentd.sop.sop import NONE
from agentd.state.agenda import Ask, Calls, Decline, Entry, Intent, Matter, Utterance, Wish
from agentd.state.records import StepRecord
from agentd.state.session import Pending

_WORTH_ASKING = 0.5
"""Below the confidence to act but above this, agentd asks whether it guessed right."""
_SURELY_NONE = 0.9


class Listener:
    def __init__(self, team: Team) -> None:
        self._team = team
        self._tools = team.sop.spec.tools

    async def hear(self, utterance: Utterance, context: Context) -> Decision:
        team, text = self._team, utterance.text
        if context.question and (decision := await self._answer(context.question, text, context)):
            return decision
        if team.flows and (stages := flows.match(team.sop.spec, text, context)):
            return Decision(stages, [StepRecord("flows", "flow")])
        if answer(split(text)) in ("yes", "no"):
            return Decision([Decline(text=phrase("nothing_pending"))], [team.code("decline")])
        if follows := search("follow_up", split(text)):
            rest = written(split(text)[follows[1] :])
            if team.flows and (wish := team.grounding.amended(rest, context)):
                return Decision([wish], [StepRecord("flows", "amend")])
            if starts_with_verb(split(rest), team.reader.vocabulary.verbs) and split(text)[
                0
            ].text in ("no", "nope", "sorry", "wait", "oops"):
                text = rest
        clauses = team.reader.clauses(text, context.inventory)
        return Decision([Wish(text=clause, partial=len(clauses) > 1) for clause in clauses])

    async def grant(self, wish: Wish, context: Context) -> Decision:
        team = self._team
        request = team.reader.read(wish.text, context.inventory)
        steps: list[StepRecord] = []
        intent = wish.intent or await self._understand(request, context, steps)
        fresh = wish.intent is None
        unsure = intent.confidence < (
            _WORTH_ASKING if changes_nothing(intent.tool) else team.confidence
        )
        refusal = (
            team.grounding.refusal(request, intent.tool) if fresh and intent.tool != NONE else None
        )
        move: Entry
        if intent.tool == NONE or refusal or intent.confidence < _WORTH_ASKING * team.confidence:
            left = phrase("left_part", words=wish.text) if wish.partial else phrase("declined")
            move = Decline(text=refusal or left)
        else:
            wish = wish.model_copy(update={"intent": intent.model_copy(update={"confidence": 1.0})})
            move = team.grounding.ground(wish, intent, context)
        if unsure and isinstance(move, Calls):
            action = wording.proposal(move.tool, self._tools[move.tool], move.args, context)
            move = Ask(wants="consent", text=phrase("guess", action=action), resume=wish)
        elif unsure and isinstance(move, Ask) and intent.confidence < _WORTH_ASKING:
            move = Decline(text=phrase("declined"))
        elif unsure and isinstance(move, Ask) and isinstance(move.resume, Wish):
            # Naming a device does not show that the tool was guessed right.
            move = move.model_copy(
                update={"resume": move.resume.model_copy(update={"intent": intent})}
            )
        if not wish.cleared and (
            matter := await self._scripted(wish, request, move, fresh, context)
        ):
            return Decision([matter], steps)
        return Decision([move], steps)

    async def _understand(
        self, request: Request, context: Context, steps: list[StepRecord]
    ) -> Intent:
        team, proposal = self._team, None
        if team.examples:
            started = time.perf_counter()
            proposal = await team.worker.run(team.examples.propose, request)
            intent, ms = proposal.intent, (time.perf_counter() - started) * 1000
            needed = _SURELY_NONE if intent.tool == NONE else team.confidence
            decides = not team.model or (proposal.complete and intent.confidence >= needed)
            steps.append(
                StepRecord(
                    "examples",
                    intent.tool if decides else f"propose {intent.tool}",
                    intent.confidence,
                    ms=ms,
                )
            )
            if decides:
                return intent
        if not team.model:
            steps.append(team.code("decline"))
            return Intent(tool=NONE, by="flows")
        history = [(each.heard, each.tool) for each in context.history[-2:]]
        scene = prompt.Scene(f"user: {request.general}", facts=team.facts(context), history=history)
        intent, step = await team.worker.run(
            team.model.understand, request, scene, proposal, context.deadline
        )
        steps.append(step)
        return intent

    async def _scripted(
        self, wish: Wish, request: Request, move: Entry, fresh: bool, context: Context
    ) -> Matter | None:
        """The matter for the model, if a sentence of the script bears on this request."""
        team, playbook = self._team, self._team.playbook
        cued = (
            await team.worker.run(playbook.overheard, wish.text)
            if playbook.topics and fresh
            else []
        )
        if isinstance(move, Calls):
            cued += playbook.cued("request", move.tool, context, move.args)
        wanted = wish.model_copy(update={"cleared": True}) if isinstance(move, Calls) else None
        matter = Matter(heard=f"user: {request.general}", wish=wanted)
        matter = playbook.open(matter, set(cued), context)
        speaks = wanted or matter.options or matter.wording
        return matter if matter.rules and speaks else None

    async def _answer(self, pending: Pending, text: str, context: Context) -> Decision | None:
        """None if the words are a new request, which voids the question."""
        team, ask, words = self._team, pending.ask, split(text)
        said = answer(words)
        if said in ("no", "cancel"):
            others = [e for e in pending.rest if isinstance(e, Wish) and said == "no" and e.partial]
            return Decision([Decline(text=phrase("cancelled")), *others], [team.code(said)])
        if ask.wants != "value":
            if said != "yes":
                hedges = (
                    any(answer([each]) for each in words)
                    or (len(words) < 3
                    and not starts_with_verb(words, team.reader.vocabulary.verbs))
                )
                return (
                    Decision([Decline(text=phrase("unclear"))], [team.code("unclear")])
                    if hedges and not search("follow_up", words)
                    else None
                )
            resume = ask.resume
            if isinstance(resume, Calls):
                by = "flows" if team.flows else resume.by
                resume = resume.model_copy(update={"confirmed": ask.digest, "by": by})
            return Decision([resume, *pending.rest], [team.code("yes")], answers=True)
        if said == "yes" and len(ask.among) == 1 and isinstance(ask.resume, Wish) and ask.param:
            settled = ask.resume.settled | {ask.param: [*ask.among]}
            return Decision(
                [ask.resume.model_copy(update={"settled": settled}), *pending.rest],
                [team.code("yes")],
                answers=True,
            )
        if (
            said == "yes"
            or mood(words) != "command"
            or await self._is_new_request(ask, text, context)
        ):
            return None
        entry = team.grounding.answer(ask, written(without("follow_up", words)) or text, context)
        return entry and Decision([entry, *pending.rest], [team.code("answer")], answers=True)

    async def _is_new_request(self, ask: Ask, text: str, context: Context) -> bool:
        """ "Turn on the hall light" is no answer to "which one shall I turn off?"."""
        team, words = self._team, split(text)
        particle = words and words[-1].text in ("on", "off", "up", "down") and len(words) > 1
        if not (isinstance(ask.resume, Wish) and ask.resume.intent):
            return True
        if not (particle or starts_with_verb(words, team.reader.vocabulary.verbs)):
            return False
        intent = await self._understand(team.reader.read(text, context.inventory), context, [])
        asked = ask.resume.intent.tool
        free_text = self._tools[asked].params[ask.param or ""].free_text
        return (
            intent.tool != asked
            and (intent.tool != NONE or not (free_text or ask.among == ()))
            and (intent.confidence >= _WORTH_ASKING or bool(ask.among))
        )
