"""A request as it leaves: our instructions from a file, then each document fenced as data."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from pydantic import BaseModel

MAX_DOCUMENT_CHARACTERS = 24_000


@dataclass(frozen=True)
class Prompt:
    instructions: str
    text: str
    pictures: Sequence[bytes] = ()
    """JPEG files."""

    def digest(self, schema: type[BaseModel], models: Sequence[str]) -> str:
        pictures = [sha256(picture).hexdigest() for picture in self.pictures]
        asked = [self.instructions, self.text, pictures, schema.model_json_schema(), models]
        return sha256(json.dumps(asked).encode()).hexdigest()


def instructions_for(task: str, values: Mapping[str, object]) -> str:
    """`values` fill the file's {fields}. They are ours: a user's text belongs in a document."""
    own, shared = (
        (files("earned.llm") / "prompts" / f"{name}.md").read_text("utf-8")
        for name in (task, "documents")
    )
    return f"{own.format_map(values)}\n{shared}"


def fenced(name: str, text: str) -> str:
    """The scanner has removed any fence that the text brought with it."""
    return f'<document name="{name}">\n{text[:MAX_DOCUMENT_CHARACTERS]}\n</document>'
