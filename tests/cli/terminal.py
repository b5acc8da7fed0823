"""Runs the command line in this process, as a user in a folder with a resume and a posting."""

import io
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from earned.cli import main
from earned.inference import models
from earned.workflow import serving  # noqa: F401  (it extends LocalModels, which is replaced below)
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT

_shared_models = cache(models.LocalModels)


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Keyboard(io.StringIO):
    def isatty(self) -> bool:
        return True


class Terminal:
    def __init__(self, folder: Path, patch: pytest.MonkeyPatch, capture: pytest.CaptureFixture):
        self._patch, self._capture = patch, capture
        patch.chdir(folder)
        patch.setenv("COLUMNS", "200")
        patch.setattr(models, "LocalModels", lambda *_: _shared_models())  # Loaded once.
        Path("resume.txt").write_text(RESUME_TEXT, "utf-8")
        Path("job.txt").write_text(JOB_TEXT, "utf-8")

    def __call__(self, *arguments: str, typing: str | None = None) -> Result:
        with self._patch.context() as patch:
            patch.setattr(sys, "argv", ["earned", *arguments])
            if typing is not None:
                patch.setattr(sys, "stdin", Keyboard(typing))
                patch.setattr(sys.stderr, "isatty", lambda: True)
            with pytest.raises(SystemExit) as stop:
                main()
        return Result(stop.value.code, *self._capture.readouterr())

    def json(self, *arguments: str) -> Any:
        result = self(*arguments, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)
