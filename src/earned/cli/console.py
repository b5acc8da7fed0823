"""The terminal: results on stdout; progress, notices and errors on stderr."""

import json
import re
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

if TYPE_CHECKING:
    from rich.console import Console
    from rich.status import Status

    from earned.workflow.context import Context

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    # Users' text is printed as it is, never as markup.
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """Without the control characters by which a document could command the terminal."""
    return CONTROL_CHARACTERS.sub("", text)


def show_error(message: str) -> None:
    console(stderr=True).print(printable(message), style="red", soft_wrap=True)


def show_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        console(stderr=True).print(f"Note: {printable(notice)}", style="yellow", soft_wrap=True)


def show_model_use(context: "Context") -> None:
    show_notices(context.llm.notices)
    if usage := context.llm.usage:
        tiers = ", ".join(dict.fromkeys(call.tier for call in usage.log))
        console(stderr=True).print(f"By {tiers}: {usage.summary}.", style="dim", soft_wrap=True)


def show_json(value: object) -> None:
    from pydantic_core import to_jsonable_python

    print(json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False))


@contextmanager
def working() -> Iterator["Context"]:
    """The local user's context, with progress shown as a spinner or, in a pipe, as lines."""
    from rich.text import Text

    from earned.inference.models import LocalModels
    from earned.telemetry import span
    from earned.workflow.context import Context

    errors = console(stderr=True)
    _spinner().update("Starting")
    with span(" ".join(["earned", *sys.argv[1:2]])), _spinner() as spinner:

        def progress(stage: str) -> None:
            if errors.is_terminal:
                spinner.update(Text(stage))
            else:
                errors.print(f"{stage}...")

        yield Context(LocalModels(progress), progress=progress)


@contextmanager
def paused() -> Iterator[None]:
    """Inside `working`, stops the spinner so that the user can be asked something."""
    _spinner().stop()
    yield
    _spinner().start()


@cache
def _spinner() -> "Status":
    return console(stderr=True).status("")


def run(
    use_case: "Callable[[Context, *Arguments], Coroutine[None, None, Result]]",
    *arguments: *Arguments,
) -> Result:
    """One workflow function, as the local user."""
    import asyncio

    with working() as context:
        return asyncio.run(use_case(context, *arguments))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
