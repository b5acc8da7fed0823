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
