"""What a long-running server shares between its requests."""

from asyncio import sleep
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING

from earned import settings
from earned.domain.errors import without_commands
from earned.domain.views import Readiness
from earned.inference.models import LocalModels
from earned.ingest.isolation import shared_parsers
from earned.workflow.context import Context

if TYPE_CHECKING:
    from earned.inference.embeddings import Embedder
    from earned.inference.entailment import Entailment

LOADING = "Loading the checking model"
ON_RULES = "This server is running on rules alone, which pass only close restatements."


class SharedModels(LocalModels):
    """Loaded once, however many threads ask at the same time."""

    def __init__(self) -> None:
        super().__init__(self._say)
        self._embedder_lock, self._entailment_lock = Lock(), Lock()
        self._tell: Callable[[str], None] = lambda message: None
        self._is_warming = False
        self._say(LOADING)

    @property
    def embedder(self) -> "Embedder | None":
        with self._embedder_lock:
            return super().embedder

    @property
    def entailment(self) -> "Entailment | None":
        with self._entailment_lock:
            return super().entailment

    @property
    def notices(self) -> tuple[str, ...]:
        """The cause names this machine's folders, so a hosted server keeps it for its log."""
        return (ON_RULES,) if self.problem and settings.is_hosted() else super().notices

    def warm(self, tell: Callable[[str], None] = lambda message: None) -> None:
        """Blocks, for minutes if they have to be downloaded. `tell` hears how that goes."""
        self._tell, self._is_warming = tell, True
        try:
            is_ready = self.entailment is not None
        finally:
            self._is_warming = False
        if is_ready:
            self.readiness = Readiness(state="ready", message="The checking model is ready.")
        else:
            cause = f"{without_commands(super().notices[0])} Restart Earned to try again."
            shown = ON_RULES if settings.is_hosted() else cause
            self.readiness = Readiness(state="unavailable", message=shown)
        tell(self.readiness.message if is_ready else cause)

    async def warmed(self) -> None:
        """A thread that waited out a download could not be stopped, and Ctrl+C would hang."""
        while self._is_warming:
            await sleep(0.1)

    def _say(self, message: str) -> None:
        shown = LOADING if settings.is_hosted() else message
        self.readiness = Readiness(state="loading", message=shown)
        self._tell(message)


def server_context(models: LocalModels) -> Context:
    """The local user's. Make one for each request: it holds the date and counts model calls."""
    return Context(models, parser=shared_parsers().run)


def rehearse(models: SharedModels) -> None:
    """Takes the example through every stage, storing nothing, so that no user waits for imports."""
    from earned.domain.design import Design
    from earned.domain.letter import Answers, LetterOptions
    from earned.ingest.job import parse_job
    from earned.ingest.resume import resume_from_bytes
    from earned.letter.brief import Brief
    from earned.letter.builtin import write_letter
    from earned.review.ats import ats_checks
    from earned.workflow import example
    from earned.workflow.analyze import fit_of
    from earned.workflow.documents import letter_files
    from earned.workflow.models import load_clients

    context = server_context(models)
    load_clients(context.llm.tiers)
    resume = context.parser(resume_from_bytes, example.resume().data)
    job = parse_job(example.posting())
    fit, check = fit_of(context, resume, job), context.verifier(resume, job).check
    brief = Brief(resume, job, fit, (), Answers(), LetterOptions(), context.today, models.embedder)
    draft = write_letter(brief, check)
    files, _ = letter_files(context, draft.letter, resume, job, Design())
    ats_checks(resume, fit, files["letter.pdf"], 1)
