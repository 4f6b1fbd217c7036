"""Stopping llama.cpp in the middle of a forward pass."""

import ctypes
import math
import threading
import time
from dataclasses import dataclass

import llama_cpp

from agentd.llm.native import LIBC


class Alarm:
    """A flag that llama.cpp reads after every graph node, and a thread that raises it on time.

    A Python callback would take the GIL a thousand times a pass. So the callback is strlen, and the
    flag is a string that is either empty or not.
    """

    def __init__(self) -> None:
        self.aborts = 0
        self._flag = ctypes.create_string_buffer(2)
        self._due = math.inf
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._watch, name="llm-deadline", daemon=True)
        self._thread.start()

    def attach(self, params: llama_cpp.llama_context_params) -> None:
        params.abort_callback = ctypes.cast(LIBC.strlen, llama_cpp.ggml_abort_callback)
        params.abort_callback_data = ctypes.cast(self._flag, ctypes.c_void_p)

    def deadline(self, due: float) -> "Deadline":
        return Deadline(self, due, self.aborts)

    def abort(self) -> None:
        """Expire every Deadline that exists now."""
        with self._changed:
            self.aborts += 1
            self._flag.value = b"!"

    def arm(self, deadline: "Deadline") -> None:
        """Call before each forward pass."""
        with self._changed:
            deadline.check()
            self._flag.value = b""
            if deadline.due != self._due:
                self._due = deadline.due
                self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _watch(self) -> None:
        with self._changed:
            while not self._closed:
                left = self._due - time.monotonic()
                if left <= 0:
                    self._flag.value = b"!"
                self._changed.wait(min(left, threading.TIMEOUT_MAX) if left > 0 else None)


@dataclass(frozen=True, slots=True)
class Deadline:
    alarm: Alarm
    due: float
    aborts_before: int

    def check(self) -> None:
        if self.alarm.aborts != self.aborts_before:
            raise TimeoutError("the model was stopped")
        if time.monotonic() >= self.due:
            raise TimeoutError("the model did not finish before the deadline")
