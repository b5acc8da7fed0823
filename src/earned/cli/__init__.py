"""The command line. Commands import what they need when run, so that `--help` is quick."""

import gc
import io
import sys


def main() -> None:
    gc.set_threshold(50_000)  # Imports make many lasting objects: this saves `apply` half a second.
    from earned.cli.app import app
    from earned.cli.console import show_error
    from earned.domain.errors import EarnedError

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Pipes on Windows are not.
    try:
        app(prog_name="earned")
    except EarnedError as error:
        show_error(str(error))
        sys.exit(2)
