"""The work behind each node of `apply`, and behind a stored application's background steps.

Each stage runs once in a process, and asks for the stages it rests on. So a resumed run rebuilds
what its finished nodes made, from the run's folder and the stored model replies, and sends nothing.
"""

from asyncio import Lock, Task, create_task, to_thread
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar, TypeVarTuple

from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.letter import Wishes
from earned.domain.source import Approved, Findings, Lookups, Research, SourceKind
from earned.domain.writing import BUILT_IN
from earned.workflow import tailor, writing
from earned.workflow.analyze import fit_of
from earned.workflow.applicant import Applicant
from earned.workflow.context import Context
from earned.workflow.desk.keeping import Written
from earned.workflow.model_fit import assess
from earned.workflow.runs import RunFolder
from earned.workflow.sources import find_proofs, find_sources

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Ids = tuple[str, ...]


def once(
    stage: Callable[["Stages", *Arguments], Coroutine[None, None, Result]],
) -> Callable[["Stages", *Arguments], Awaitable[Result]]:
    def shared(self: "Stages", *arguments: *Arguments) -> Awaitable[Result]:
        key = (stage, *arguments)
        if key not in self.tasks:
            self.tasks[key] = create_task(stage(self, *arguments))
        return self.tasks[key]

    return shared


@dataclass
class Stages:
    context: Context
    applicant: Applicant
    job: Job
    lookups: Lookups
    wishes: Wishes
    folder: RunFolder | None = None
    """Where the graph keeps what was looked up."""
    application_id: str = ""
    known_fit: Fit | None = None
    known_findings: Findings | None = None
    """These three are what a stored application has already."""
    tasks: dict[object, Task[Any]] = field(default_factory=dict)
    _turn: Lock = field(default_factory=Lock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """When one stage fails, those beside it stop too."""
        for task in self.tasks.values():
            task.cancel()

    @once
    async def fit(self) -> Fit:
        if self.known_fit:
            return self.known_fit
        confirmed = writing.with_answers(self.applicant, self.wishes)
        return await assess(self.context, self.applicant.resume, self.job, confirmed)

    @once
    async def sources(self) -> Findings:
        return await self._kept(
            "sources", lambda: find_sources(self.context, self.job, self.lookups)
        )

    @once
    async def proofs(self) -> Findings:
        resume = self.applicant.resume
        return await self._kept("proofs", lambda: find_proofs(self.context, resume, self.lookups))

    async def findings(self) -> Findings:
        return self.known_findings or await self.sources() + await self.proofs()

    @once
    async def letter(self, ids: Ids) -> writing.Drafted:
        fit, approved = await self.fit(), await self._approved(ids)
        async with self._local_models():
            return await writing.draft(
                self.context, self.applicant, self.job, fit, self.wishes, approved
            )

    @once
    async def edits(self) -> tailor.Workspace:
        fit = await self.fit()
        async with self._local_models():
            return await tailor.draft_edits(
                self.context, self.applicant, self.job, fit, application_id=self.application_id
            )

    @once
    async def research(self, ids: Ids) -> Research:
        research, pages = (await self.findings()).research(ids), (await self._approved(ids)).pages
        if not self.lookups.research:
            return research
        from earned.workflow.summary import summarise

        async with self._local_models():
            lines = await summarise(self.context, self.job, pages, self.applicant.resume.contact)
        return research.model_copy(update={"summary": lines})

    @once
    async def checked(self, ids: Ids) -> tuple[writing.CheckedLetter, tailor.Workspace]:
        drafted, workspace = await self.letter(ids), await self.edits()
        has_proofs = any(each.kind is SourceKind.PROOF for each in (await self.findings()).sources)
        if has_proofs and workspace.fit.reader == BUILT_IN:
            # The first fit was made before the gate, where public work is approved.
            documents = (self.applicant.resume, self.job, drafted.confirmed)
            workspace = replace(workspace, fit=await to_thread(fit_of, self.context, *documents))
        return await writing.conclude(self.context, drafted, workspace)

    async def written(self, ids: Ids) -> Written:
        letter, workspace = await self.checked(ids)
        findings, research, llm = await self.findings(), await self.research(ids), self.context.llm
        return Written(
            letter, workspace, self.wishes, self.lookups, findings, research, llm.usage, llm.notices
        )

    async def _approved(self, ids: Ids) -> Approved:
        return (await self.findings()).approve(ids)

    async def _kept(self, name: str, look_up: Callable[[], Awaitable[Findings]]) -> Findings:
        if self.folder is None:
            return await look_up()
        if (found := self.folder.find(name, Findings)) is None:
            self.folder.keep(name, found := await look_up())
        return found

    @asynccontextmanager
    async def _local_models(self) -> AsyncIterator[None]:
        """Stages overlap only to wait for a language model. Two must not load ours at once."""
        async with self._turn:
            if not self.context.llm.tiers:
                yield
                return
            await to_thread(lambda: self.context.models.entailment)
        yield
