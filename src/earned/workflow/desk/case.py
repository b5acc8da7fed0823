"""All that is stored for one application, read in one transaction."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from pydantic_core import to_json

from earned.domain.desk import Desk, Progress, Sheet
from earned.domain.errors import ConflictError
from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.history import Application, Version
from earned.domain.job import Job
from earned.domain.letter import Wishes
from earned.letter.answers import achievement
from earned.store.applications import get_application
from earned.store.desks import change_desk, get_desk, get_progress
from earned.store.records import Records
from earned.store.versions import current_version
from earned.workflow.applicant import Applicant, stored_applicant


@dataclass(frozen=True)
class Case:
    application: Application
    applicant: Applicant
    version: Version
    """The resume as it would be sent."""
    desk: Desk
    progress: Progress

    @property
    def id(self) -> str:
        return self.application.id

    @property
    def job(self) -> Job:
        return self.application.job

    @property
    def sheet(self) -> Sheet:
        if self.desk.sheet is None:
            raise ConflictError("This application has no letter yet; write one first.")
        return self.desk.sheet

    @property
    def confirmed(self) -> tuple[ConfirmedFact, ...]:
        """All that counts as evidence for the letter, besides the resume."""
        return (*self.applicant.confirmed, *self.sheet.confirmed)

    @property
    def fit_basis(self) -> str:
        return fit_basis(self.applicant, self.job, self.desk.wishes)

    @property
    def fresh_fit(self) -> Fit | None:
        return self.desk.fit if self.is_fresh("fit", self.fit_basis) else None

    def is_fresh(self, part: str, basis: str) -> bool:
        return self.desk.made_from.get(part) == basis


def open_case(records: Records, application_id: str) -> Case:
    application = get_application(records, application_id)
    return Case(
        application,
        stored_applicant(records, application.master_id),
        current_version(records, application),
        get_desk(records, application_id),
        get_progress(records, application_id),
    )


def keep_derived(
    records: Records, application_id: str, bases: dict[str, str], parts: dict[str, Any]
) -> Desk:
    """A part is saved with what it was made from, so one that arrives late is only made again."""
    made_from = get_desk(records, application_id).made_from | bases
    return change_desk(records, application_id, made_from=made_from, **parts)


def fit_basis(applicant: Applicant, job: Job, wishes: Wishes) -> str:
    return digest(applicant.resume, applicant.confirmed, job, achievement(wishes.answers.proud_of))


def digest(*inputs: object) -> str:
    return sha256(to_json(inputs)).hexdigest()[:24]
