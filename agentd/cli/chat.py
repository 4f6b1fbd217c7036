"""A conversation in the terminal, with slash commands."""

import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agentd.cli.client import Client, Line
from agentd.cli.report import show_calls, show_reply
from agentd.cli.terminal import complain, show
from agentd.errors import AgentdError, BadTurn, suggest

PROMPT = "you> "
PIPE_WAIT_S = 0.5


@dataclass(frozen=True, slots=True)
class Speaker:
    session: str
    user: str
    area: str | None = None

    def turn(self, text: str) -> Line:
        meta = {"user_id": self.user, "area": self.area}
        return {"session_id": self.session, "text": text, "meta": meta}


@dataclass(frozen=True, slots=True)
class Command:
    arguments: str
    help: str
    run: Callable[[str], None]


class Chat:
    """`explain` prints what led to a Reply, just before the Reply itself."""

    def __init__(
        self, socket: Path, speaker: Speaker, explain: Callable[[Line], None] = show_calls
    ) -> None:
        self.speaker = speaker
        self.commands = {"help": Command("", "this list", self._help)}
        self._explain = explain
        self._client = Client(socket)
        # Unprompted Replies have a connection of their own, so that none is taken for an answer.
        self._unprompted = Client(socket)
        self._unprompted.send({"type": "subscribe"})
        self._printing = threading.Condition()
        self._printed = 0
        self._at_prompt = False
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def play(self, lines: Iterable[str] | None) -> None:
        """Take `lines`, or with None whatever is typed, until they end or one is /quit."""
        for line in self._typed() if lines is None else _echoed(lines):
            if line in ("/quit", "/exit"):
                return
            if line.startswith("/"):
                self._command(line)
            elif line:
                self._say(line)

    @contextmanager
    def expecting_reply(self, timeout_s: float) -> Iterator[None]:
        """After the block, wait until the unprompted Reply that it provokes is printed."""
        before = self._printed
        yield
        with self._printing:
            if not self._printing.wait_for(lambda: self._printed > before, timeout_s):
                raise AgentdError("the daemon did not answer")

    def close(self) -> None:
        self._unprompted.hang_up()
        self._listener.join()
        self._unprompted.close()
        self._client.close()

    def _say(self, text: str) -> None:
        try:
            turn = self.speaker.turn(text)
            self._print(
                self._client.request(turn, lambda said: show(f"  working  {said}", dim=True))
            )
        except BadTurn as error:
            complain(error)

    def _command(self, line: str) -> None:
        name, _, rest = line[1:].partition(" ")
        if name not in self.commands:
            complain(f"no command /{name}; {suggest(name, [*self.commands, 'quit'])}")
            return
        try:
            self.commands[name].run(rest.strip())
        except AgentdError as error:
            complain(error)

    def _help(self, _: str) -> None:
        for name, command in self.commands.items():
            show(f"  {f'/{name} {command.arguments}':<24}{command.help}")
        show(f"  {'/quit':<24}leave; so does Ctrl-D")

    def _print(self, reply: Line) -> None:
        with self._printing:
            self._explain(reply)
            show_reply(reply, "agentd> ")
            self._printed += 1
            self._printing.notify_all()

    def _listen(self) -> None:
        with suppress(AgentdError):  # the daemon has gone; the next thing said will tell
            for reply in self._unprompted.lines():
                if not self._at_prompt:
                    self._print(reply)
                elif reply["text"] or reply["steps"]:
                    print("\r\033[K", end="", flush=True)
                    self._print(reply)
                    print(PROMPT + _half_typed(), end="", flush=True)

    def _typed(self) -> Iterator[str]:
        _half_typed()  # loads readline, which gives `input` editing and history
        while True:
            self._at_prompt = True
            try:
                line = _read_line()
            except (EOFError, KeyboardInterrupt):
                show("")
                return
            finally:
                self._at_prompt = False
            yield line.strip()


def input_lines() -> Iterable[str] | None:
    """Standard input's lines, or None when it is a terminal and they will be typed."""
    if sys.stdin is None:
        return []
    if sys.stdin.isatty():
        return None
    return (raw.decode(errors="replace") for raw in sys.stdin.buffer)


def input_is_waiting() -> bool:
    """Whether lines were piped in. A pipe that is open and empty must not be waited for."""
    if sys.stdin is None or not select.select([sys.stdin], [], [], PIPE_WAIT_S)[0]:
        return False
    return bool(sys.stdin.buffer.peek(1))  # type: ignore[union-attr]


def _echoed(lines: Iterable[str]) -> Iterator[str]:
    for line in map(str.strip, lines):
        if line.startswith("#"):
            show(f"\n{line}", "yellow")
        elif line:
            show(PROMPT + line)
            yield line


def _read_line() -> str:
    """readline sleeps through a signal that lands as it draws the prompt, so keep waking it."""
    signal.signal(signal.SIGALRM, lambda _number, _frame: None)
    signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
    try:
        return input(PROMPT)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _half_typed() -> str:
    try:
        import readline
    except ImportError:
        return ""
    typed = readline.get_line_buffer()
    return "" if typed.endswith("\n") else typed
