"""Changes to a resume: proposed, judged, offered and accepted."""

from collections import Counter
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import Field, computed_field

from earned.domain.base import Model
from earned.domain.word_diff import Piece, word_diff

MAX_EDITS = 8
MAX_PASSAGE_CHARACTERS = 2000

EditPath = Annotated[
    str, Field(pattern=r"^(summary|(experience|projects)/[A-Za-z0-9_-]+)/[A-Za-z0-9_-]+$")
]
"""`summary/PASSAGE`, `experience/ENTRY/PASSAGE` or `projects/ENTRY/PASSAGE`, by permanent ids."""

OneLine = Annotated[
    str, Field(pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]+$", max_length=MAX_PASSAGE_CHARACTERS)
]
"""A line break would be a way to add a bullet."""


class Proposal(Model):
    """New wording for one existing passage. Nothing else can be proposed in this form."""

    path: EditPath
    before: str
    after: OneLine
    rationale: str


class Offer(Model):
    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        """From its content, so that accepting it later cannot accept something else."""
        return sha256(self.model_dump_json(round_trip=True).encode()).hexdigest()[:6]


class Edit(Proposal, Offer):
    """A proposal that passed every guard, or the user's own wording."""

    place: str = ""
    typed_by_user: bool = False
    """The verifier flags such wording, but cannot veto it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def diff(self) -> tuple[Piece, ...]:
        return word_diff(self.before, self.after)


class Reorder(Offer):
    entry_id: str
    place: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    """The same bullet ids as `before`."""
    rationale: str


class Hide(Offer):
    path: EditPath
    place: str
    before: str
    rationale: str


Change = Edit | Reorder | Hide


class Guard(StrEnum):
    """In the order they are tried."""

    INVALID_PATH = "invalid_path"
    STALE_BEFORE = "stale_before"
    NO_OP = "no_op"
    FABRICATED_DATE = "fabricated_date"
    FABRICATED_NUMBER = "fabricated_number"
    FABRICATED_PROPER_NOUN = "fabricated_proper_noun"
    UNSUPPORTED = "unsupported"


class Rejection(Model):
    path: str
    before: str
    after: str
    guard: Guard
    reasons: tuple[str, ...]


class ImpactPart(Model):
    name: str
    points: int
    out_of: int
    reason: str


class Impact(Model):
    passage_id: str
    place: str
    text: str
    parts: tuple[ImpactPart, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> int:
        return sum(part.points for part in self.parts)


class Tailoring(Model):
    """What is offered for one job. None of it is applied until it is accepted."""

    edits: tuple[Edit, ...] = Field(default=(), max_length=MAX_EDITS)
    arrangements: tuple[Reorder | Hide, ...] = ()
    rejected: tuple[Rejection, ...] = ()
    proposer: str = "rules"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def rejected_by_guard(self) -> dict[Guard, int]:
        counts = Counter(rejection.guard for rejection in self.rejected)
        return {guard: counts[guard] for guard in Guard}

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.edits, *self.arrangements)
