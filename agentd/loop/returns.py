"""Calls that come back: by a callback, a timeout or a timer."""

from dataclasses import replace

from agentd.language.lexicon import phrase
from agentd.loop.run import Run
from agentd.sop.template import speak
from agentd.state.agenda import Say
from agentd.state.fields import descend
from agentd.state.records import CallRecord
from agentd.turn import Turn


def take_up(run: Run, turn: Turn, call: CallRecord) -> bool:
    """Put what follows on the agenda, and settle the call. False if the Turn tells nothing new.

    A callback after the timeout is still told; a second one is not.
    """
    tool = run.deciders.sop.spec.tools.get(call.tool)
    timed_out = turn.origin == "timer"
    if call.state not in ("pending", "unknown") or (timed_out and call.state != "pending"):
        return False
    if tool is None:
        call.state = "cancelled"
        return True
    data = turn.action.data if turn.action else None
    run.scope = run.scope.of_call(tool, call.args, descend(data, ["data"]))
    context = run.context()
    if tool.timer:
        call.state = "ok" if timed_out else call.state
        run.agenda += [
            Say(text=speak(tool.timer.done, context.scope, context.language))
        ] * timed_out
        return timed_out
    if tool.callback is None:
        return False
    outcome = "timeout" if timed_out else "ok" if descend(data, ["ok"]) is True else "failed"
    call.state = "unknown" if timed_out else "ok" if outcome == "ok" else "error"
    if outcome == "ok":
        run.set_slots(tool.callback.set, context.scope)
    else:
        run.marks.add("failed")
    run.record.private = tool.private and not timed_out
    own = getattr(tool.callback, outcome)
    said = speak(own, context.scope, context.language) if own else phrase(f"callback_{outcome}")
    run.agenda.append(run.deciders.answered(call.tool, outcome, said, run.context()))
    run.scope = replace(run.scope, args={}, device_id=None)
    return True
