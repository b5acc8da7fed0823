"""What a screen or an API reply shows. None of it is stored."""

from datetime import datetime
from typing import Literal

from earned.domain.base import Model
from earned.domain.design import Design
from earned.domain.desk import Decision, Progress, Receipts, Stage
from earned.domain.edits import Impact, Rejection
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.history import Difference, Status
from earned.domain.job import Job
from earned.domain.letter import Wishes
from earned.domain.resume import Resume
from earned.domain.review import AtsCheck
from earned.domain.source import Source, SummaryLine
from earned.domain.word_diff import Piece
from earned.domain.writing import Authorship, FormAnswer, Usage


class Step(Model):
    """One version in a history."""

    id: str
    name: str
    created_at: datetime
    is_current: bool


class ResumeSummary(Model):
    id: str
    file_name: str
    name: str
    """The applicant's."""
    is_example: bool
    created_at: datetime


class FactView(Model):
    id: str
    text: str
    role: str
    """Empty for a fact that is tied to no role."""


class ResumeView(ResumeSummary):
    version_id: str
    content: Resume
    is_pdf: bool
    impacts: tuple[Impact, ...]
    facts: tuple[FactView, ...]
    history: tuple[Step, ...]
    """Newest first."""
    notices: tuple[str, ...]


class ApplicationSummary(Model):
    id: str
    resume_id: str
    title: str
    company: str
    status: Status
    stage: Stage
    score: int | None
    notes: str
    created_at: datetime


class ApplicationList(Model):
    items: tuple[ApplicationSummary, ...]
    total: int
    """That match the filter."""
    page: int
    pages: int
    counts: dict[Status, int]
    """Of all applications."""


class SourceSwitch(Source):
    on: bool


class GateView(Model):
    sources: tuple[SourceSwitch, ...] = ()
    notices: tuple[str, ...] = ()
    research: bool = False
    website: str = ""
    github: bool = False
    hugging_face: bool = False


class SourceText(Model):
    place: str
    """As evidence names it: "Source 1"."""
    title: str
    url: str
    text: str


class CheckedText(Receipts):
    """A text with its receipts, and the documents that they point into."""

    text: str
    resume: Resume
    confirmed: tuple[ConfirmedFact, ...]
    posting: str
    sources: tuple[SourceText, ...]
    notices: tuple[str, ...]


class LetterView(CheckedText):
    revision: int
    """Send it back with a change. It is refused if the letter has been saved since."""
    is_edited: bool
    earlier: tuple[str, ...]
    authorship: Authorship
    usage: Usage | None
    summary: tuple[SummaryLine, ...]
    """Of the approved pages about the employer."""


class OfferView(Model):
    id: str
    kind: Literal["edit", "reorder", "hide"]
    place: str
    rationale: str
    before: str
    """A reorder has one bullet a line, here and in `after`."""
    after: str
    diff: tuple[Piece, ...]
    decision: Decision
    typed_by_user: bool
    objections: tuple[str, ...]
    """To the user's own wording."""


class TailoringView(Model):
    offers: tuple[OfferView, ...]
    """Those that fit the resume as it stands: applied ones go, and come back on a restore."""
    accepted: int
    rejected: tuple[Rejection, ...]
    """Proposals that the guards stopped."""
    proposer: str
    """Empty until edits have been proposed."""
    content: Resume
    differences: tuple[Difference, ...]
    """From the master."""
    history: tuple[Step, ...]
    """Newest first."""


class FileSet(Model):
    number: int
    created_at: datetime
    names: tuple[str, ...]
    is_sent: bool


class ApplicationView(ApplicationSummary):
    progress: Progress
    job: Job
    wishes: Wishes
    design: Design
    fit: Fit | None
    gate: GateView
    letter: LetterView | None
    tailoring: TailoringView
    ats: tuple[AtsCheck, ...]
    answers: tuple[FormAnswer, ...]
    downloads: tuple[str, ...]
    """The names of the files that can be downloaded now."""
    file_sets: tuple[FileSet, ...]
    """Newest first."""
    notices: tuple[str, ...]


class Readiness(Model):
    """Of the checking models that run on this machine."""

    state: Literal["loading", "ready", "unavailable"]
    message: str


class ModelView(Model):
    name: str
    setting: str
    """As it is given when choosing models."""
    is_hosted: bool
    problem: str


class KeyView(Model):
    name: str
    """Such as GEMINI_API_KEY."""
    service: str
    source: Literal["saved", "environment"] | None
    """None if it is not set. The key itself is never shown."""


class SettingsView(Model):
    can_change: bool
    """False on a hosted server, where models and keys are the operator's."""
    is_outranked: bool
    """EARNED_MODELS is set, so a choice made here has no effect."""
    models: tuple[ModelView, ...]
    suggested: tuple[str, ...]
    keys: tuple[KeyView, ...]
    leaves_machine: tuple[str, ...]
    stored: dict[str, int]
    """How many resumes, applications, facts and files are kept."""
