"""The acting user and the services that a use case runs with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date

from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.inference.models import LocalModels
from earned.verify.verifier import Verifier

LOCAL_USER = "local"


@dataclass(frozen=True)
class Context:
    models: LocalModels
    user: str = LOCAL_USER
    today: date = field(default_factory=date.today)
    progress: Callable[[str], None] = lambda stage: None

    def verifier(
        self,
        resume: Resume,
        job: Job | None = None,
        sources: Sequence[str] = (),
        confirmed: Sequence[ConfirmedFact] = (),
    ) -> Verifier:
        return Verifier(resume, job, sources, confirmed, today=self.today, models=self.models)
