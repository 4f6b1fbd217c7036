"""Time that a clock step cannot bend."""

import time
from functools import cache
from pathlib import Path

FUTURE_SKEW_S = 2.0


class Clock:
    """The boot clock, which never steps and counts suspended time, beside the wall clock."""

    def __init__(self) -> None:
        self._ahead = 0.0

    def now(self) -> float:
        return time.clock_gettime(time.CLOCK_BOOTTIME) + self._ahead

    def wall(self) -> float:
        return time.time() + self._ahead

    def advance(self, seconds: float) -> None:
        """Skip time, as evaluation cases do."""
        self._ahead += seconds

    def observed_at(self, ts: float | None, *, live: bool) -> float | None:
        """When, on the boot clock, a message was true; None if that cannot be known."""
        if ts is None:
            return self.now() if live else None
        age = self.wall() - ts
        return None if age < -FUTURE_SKEW_S else self.now() - max(age, 0.0)


@cache
def boot_id() -> str:
    """Boot-clock times compare only under the same boot id."""
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
