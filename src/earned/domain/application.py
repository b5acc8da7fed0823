from datetime import date

from earned.domain.base import Model
from earned.domain.claim import CheckReport, Claim
from earned.domain.design import Design
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.history import TailoringReport
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.domain.review import AtsCheck, InterviewPrep
from earned.domain.source import Research
from earned.domain.writing import Authorship, Usage


class ApplicationReport(Model):
    """Everything `apply` found and wrote: the content of `report.json` and `report.html`."""

    written_on: date
    resume: Resume
    job: Job
    sources: tuple[str, ...] = ()
    """The text of each approved page."""
    research: Research = Research()
    confirmed: tuple[ConfirmedFact, ...] = ()
    """The user's own words, and approved public work, that counted as evidence."""
    fit: Fit
    letter: Letter
    check: CheckReport
    """The claim ledger of `letter.text`."""
    left_out: tuple[Claim, ...] = ()
    """Drafted sentences that the verifier blocked."""
    ats: tuple[AtsCheck, ...] = ()
    interview: InterviewPrep = InterviewPrep()
    tailoring: TailoringReport | None = None
    """How the exported resume differs from `resume`, which is the master."""
    authorship: Authorship = Authorship()
    usage: Usage | None = None
    """Calls to language models, if any is set up."""
    design: Design = Design()
    notices: tuple[str, ...] = ()
