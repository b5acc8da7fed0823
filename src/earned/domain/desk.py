"""An application's desk: all that is in progress for it. It lives in the store and nowhere else."""

from enum import StrEnum
from hashlib import sha256

from pydantic import Field, computed_field

from earned.domain.base import Model
from earned.domain.claim import CheckReport, Claim
from earned.domain.design import Design
from earned.domain.edits import Tailoring
from earned.domain.errors import ConflictError
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.letter import Wishes
from earned.domain.review import AtsCheck, InterviewPrep
from earned.domain.source import Findings, Lookups, Research
from earned.domain.writing import Authorship, FormAnswer, Usage


class Stage(StrEnum):
    PREPARING = "preparing"
    """The fit, research and proofs."""
    GATE = "gate"
    WRITING = "writing"
    TAILORING = "tailoring"
    READY = "ready"
    FAILED = "failed"


WORKING = (Stage.PREPARING, Stage.WRITING, Stage.TAILORING)


class Progress(Model):
    stage: Stage = Stage.READY
    steps: tuple[str, ...] = ()
    """What has been started so far, in words. The last is under way."""
    error: str = ""
    failed_at: Stage | None = None
    run_id: str = ""
    """New each time the user starts something, and the same when that is resumed."""
    attempts: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_working(self) -> bool:
        return self.stage in WORKING

    def require_idle(self) -> None:
        if self.is_working:
            raise ConflictError(
                "This application is still being worked on; wait for that to finish."
            )


class BlockedSentence(Model):
    claim: Claim
    in_letter: bool
    """True for what the user typed, which is flagged; false for a draft that was left out."""
    honest: str = ""
    """A verified sentence to use instead, if there is one."""
    entry_id: str | None = None
    """The role that it seems to be about."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        return sha256(f"{self.claim.start} {self.claim.text}".encode()).hexdigest()[:8]


class Receipts(Model):
    """What the verifier made of one text."""

    check: CheckReport
    blocked: tuple[BlockedSentence, ...] = ()
    interview: InterviewPrep = InterviewPrep()


class Sheet(Model):
    """The letter as it stands, with what its writer had to go on."""

    text: str
    revision: int = 1
    is_edited: bool = False
    earlier: tuple[str, ...] = ()
    """Edited letters that a new draft replaced, newest first."""
    confirmed: tuple[ConfirmedFact, ...] = ()
    """Answers and approved public work. Stored facts are read afresh."""
    research: Research = Research()
    left_out: tuple[Claim, ...] = ()
    questions: dict[str, str] = Field(default_factory=dict)
    """A language model's interview questions, by sentence."""
    authorship: Authorship = Authorship()
    usage: Usage | None = None
    notices: tuple[str, ...] = ()


class Decision(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Choice(Model):
    decision: Decision = Decision.OPEN
    wording: str = ""
    """The user's own, in place of the proposed one."""
    objections: tuple[str, ...] = ()


class Desk(Model):
    wishes: Wishes = Wishes()
    lookups: Lookups = Lookups()
    design: Design = Design()
    built_in: bool = False
    """The user chose to do without a language model."""
    findings: Findings | None = None
    approved: tuple[str, ...] | None = None
    """None until there are findings."""
    is_gate_open: bool = False
    """The user has yet to decide, so what is switched on is only suggested."""
    stops_at_gate: bool = False
    """Even with nothing to decide, because the user only asked for sources."""
    fit: Fit | None = None
    sheet: Sheet | None = None
    receipts: Receipts | None = None
    tailoring: Tailoring | None = None
    choices: dict[str, Choice] = Field(default_factory=dict)
    ats: tuple[AtsCheck, ...] = ()
    resume_notices: tuple[str, ...] = ()
    file_notices: tuple[str, ...] = ()
    """From printing the newest files, such as a letter that takes two pages."""
    answers: tuple[FormAnswer, ...] = ()
    sent_set: int | None = None
    """The set of files that was the newest when the application left the draft status."""
    made_from: dict[str, str] = Field(default_factory=dict)
    """A digest of the inputs of each derived part, so that a stale one is made again."""

    @property
    def on(self) -> tuple[str, ...]:
        """The ids of the sources that are switched on."""
        return self.approved or ()

    @property
    def decided(self) -> tuple[str, ...]:
        """The ids of the sources that the user has approved."""
        if not self.is_gate_open:
            return self.on
        return self.sheet.research.approved if self.sheet else ()
