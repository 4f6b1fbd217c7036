"""A progress bar for long work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives `update(stage, done, total)`. With no terminal it prints a line now and then."""
    import time

    from rich.console import Console
    from rich.progress import Progress

    console, printed = Console(stderr=True, markup=False, highlight=False), time.monotonic()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("loading", total=None)

        def update(stage: str, done: int, total: int) -> None:
            nonlocal printed
            bar.update(task, description=stage, completed=done, total=total)
            if not console.is_terminal and time.monotonic() - printed > 15:
                printed = time.monotonic()
                console.print(f"{stage}: {done} of {total}")

        yield update
