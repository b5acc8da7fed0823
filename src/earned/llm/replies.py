"""Whole, valid replies, kept so that an unchanged request is never paid for twice."""

import json
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

from pydantic import BaseModel

from earned import settings
from earned.domain.writing import Call

Schema = TypeVar("Schema", bound=BaseModel)


class StoredReplies:
    """In the user's folder, with placeholders still in place. Losing one only costs a call."""

    def __init__(self, user: str) -> None:
        self._folder = settings.user_folder(user) / "replies"

    def find(self, digest: str, schema: type[Schema]) -> tuple[Schema, Call] | None:
        with suppress(OSError, ValueError, TypeError):
            value, call = json.loads(self.read(digest))
            return schema.model_validate(value), Call.model_validate(call)
        return None

    def keep(self, digest: str, value: BaseModel, call: Call) -> None:
        reused = Call(task=call.task, tier=call.tier, failures=call.failures, reused=True)
        self.write(digest, json.dumps([each.model_dump(mode="json") for each in (value, reused)]))

    def read(self, digest: str) -> str:
        return (self._folder / f"{digest}.json").read_text("utf-8")

    def write(self, digest: str, content: str) -> None:
        with suppress(OSError):
            settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(content.encode())
            Path(file.name).replace(self._folder / f"{digest}.json")
