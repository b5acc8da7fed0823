from dataclasses import dataclass, field
from enum import StrEnum

from earned.domain.base import Model


class Length(StrEnum):
    SHORT = "short"
    STANDARD = "standard"
    LONG = "long"


class Tone(StrEnum):
    PLAIN = "plain"
    WARM = "warm"
    FORMAL = "formal"


class Answers(Model):
    """The user's replies to the skippable questions, as typed."""

    why: str = ""
    proud_of: str = ""
    addressee: str = ""
    referrer: str = ""


class LetterOptions(Model):
    length: Length = Length.STANDARD
    tone: Tone = Tone.PLAIN
    name_gap: bool = False
    """Name one missing skill honestly."""


@dataclass(frozen=True)
class Wishes:
    """What the user asked of the letter."""

    answers: Answers = field(default_factory=Answers)
    options: LetterOptions = field(default_factory=LetterOptions)
    voice: str = ""
    """A writing sample. Only the writer sees it, so it can never be evidence."""


class Letter(Model):
    greeting: str = ""
    paragraphs: tuple[str, ...]
    closing: str = ""
    signature: str = ""

    @property
    def text(self) -> str:
        """The letter as `letter.txt` holds it; a claim's offsets point into this."""
        farewell = "\n".join(filter(None, (self.closing, self.signature)))
        return "\n\n".join(filter(None, (self.greeting, *self.paragraphs, farewell))) + "\n"
