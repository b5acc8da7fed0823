"""The main job, as a graph that stops twice for the user and can be resumed.

    fit ───────┐           ┌─ letter ────┐
    research ──┼── gate ───┼─ tailoring ─┼── opinion ── review ── documents
    proofs ────┘           └─ summary ───┘

The state holds ids and nothing else, so neither a checkpoint nor a trace can hold a document.
"""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, interrupt
from langsmith import tracing_context

from earned.domain.design import Design
from earned.domain.edits import Change
from earned.domain.errors import EarnedError
from earned.domain.history import content_digest
from earned.domain.job import Job
from earned.domain.letter import Wishes
from earned.domain.source import Lookups, Source
from earned.workflow import tailor
from earned.workflow.applicant import Applicant
from earned.workflow.checkpoints import checkpointer
from earned.workflow.context import Context
from earned.workflow.desk.files import set_design
from earned.workflow.desk.keeping import keep_written
from earned.workflow.documents import Application, Request, make_documents
from earned.workflow.facts import require_own_answers
from earned.workflow.runs import RunFolder, run_folder
from earned.workflow.sources import require_known
from earned.workflow.stages import Ids, Stages
from earned.workflow.writing import CheckedLetter, require_possible

BEFORE_GATE = ["fit", "research", "proofs"]
AFTER_GATE = ["letter", "tailoring", "summary"]
RETIRED_TRACING = ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER")
"""With tracing off, LangChain refuses to run while one of these is set."""


class State(TypedDict, total=False):
    run: str
    approved: list[str]


Graph = CompiledStateGraph[State, None, State, State]


@dataclass(frozen=True)
class Gate:
    sources: tuple[Source, ...]
    on: frozenset[str]
    """Where the switches start: as the user last left them, or else as recommended."""
    notices: tuple[str, ...]


@contextmanager
def open_run(context: Context, applicant: Applicant, job: Job, lookups: Lookups) -> Iterator["Run"]:
    """A new run, or the unfinished one for the same resume, posting and lookups."""
    key = repr((context.user, content_digest(applicant.resume), job, lookups))
    with run_folder(context, sha256(key.encode()).hexdigest()[:24]) as folder:
        wishes = folder.find("wishes", Wishes) or Wishes()
        yield Run(Stages(context, applicant, job, lookups, wishes, folder), folder)


class Run:
    """Call `start`, `approve` and `finish` in turn, from one process or several."""

    def __init__(self, stages: Stages, folder: RunFolder) -> None:
        self._stages, self._context, self._folder = stages, stages.context, folder
        self._config: RunnableConfig = {"configurable": {"thread_id": folder.path.name}}
        self._choices: tuple[Sequence[Change], Design]
        self._application: Application

    @property
    def wishes(self) -> Wishes:
        """As last given, so that a resumed run need not ask again."""
        return self._stages.wishes

    async def start(self, wishes: Wishes) -> Gate:
        """Runs up to the gate. A run that was past it goes back, so a choice can be undone."""
        require_possible(self._context, wishes)
        if self._context.has_store:
            await self._context.read(require_own_answers, wishes.answers, self.wishes.answers)
        self._stages.wishes = wishes
        self._stages.tasks.clear()
        self._folder.keep("wishes", wishes)
        async with self._graph() as graph:
            state = await graph.aget_state(self._config)
            if state.next:
                self._context.progress("Resuming the unfinished run")
            is_underway = state.next and set(state.next) <= {*BEFORE_GATE, "gate"}
            await self._advance(graph, None if is_underway else State(run=self._folder.path.name))
        findings = await self._stages.findings()
        recommended = [source.id for source in findings.sources if source.is_recommended]
        on = frozenset(state.values.get("approved", recommended))
        return Gate(findings.sources, on, findings.notices)

    async def approve(self, ids: Collection[str]) -> tuple[CheckedLetter, tailor.Workspace]:
        """Passes the gate with these sources alone. Gives the letter and the edits on offer."""
        approved = list(require_known(await self._stages.findings(), ids))
        async with self._graph() as graph:
            await self._waiting_at("gate", graph)
            await self._advance(graph, Command(resume={"approved": approved}))
        return await self._stages.checked(tuple(approved))

    async def finish(self, changes: Sequence[Change], design: Design) -> Application:
        """Applies the accepted changes to the resume, makes the documents and forgets the run."""
        self._choices = changes, design  # They may hold the user's words, so not in the state.
        async with self._graph() as graph:
            await self._waiting_at("review", graph)
            await self._advance(graph, Command(resume=True))
        self._folder.discard()
        return self._application

    async def _waiting_at(self, node: str, graph: Graph) -> None:
        if (await graph.aget_state(self._config)).next != (node,):
            raise EarnedError(f"This application is not waiting at its {node}; start it again.")

    async def _advance(self, graph: Graph, given: State | Command[Any] | None) -> None:
        for variable in RETIRED_TRACING:
            os.environ.pop(variable, None)
        with tracing_context(enabled=False):  # LANGSMITH_TRACING in a shell is not consent.
            await graph.ainvoke(given, self._config, durability="sync")

    @asynccontextmanager
    async def _graph(self) -> AsyncIterator[Graph]:
        stages, graph = self._stages, StateGraph(State)
        work: dict[str, Callable[[Ids], Awaitable[object]]] = {
            "fit": lambda _: stages.fit(),
            "research": lambda _: stages.sources(),
            "proofs": lambda _: stages.proofs(),
            "letter": stages.letter,
            "tailoring": lambda _: stages.edits(),
            "summary": stages.research,
            "opinion": stages.checked,
            "documents": self._documents,
        }
        for name, stage in work.items():
            graph.add_node(name, _node(stage))
        graph.add_node("gate", _gate)
        graph.add_node("review", _review)
        for name in BEFORE_GATE:
            graph.add_edge(START, name)
        graph.add_edge(BEFORE_GATE, "gate")
        for name in AFTER_GATE:
            graph.add_edge("gate", name)
        graph.add_edge(AFTER_GATE, "opinion")
        graph.add_edge("opinion", "review")
        graph.add_edge("review", "documents")
        with checkpointer(self._folder) as saver:
            yield graph.compile(saver)

    async def _documents(self, approved: Ids) -> None:
        context, (changes, design) = self._context, self._choices
        written = await self._stages.written(approved)
        workspace = await tailor.accept(context, written.workspace, changes)
        await context.write(keep_written, written)
        await set_design(context, workspace.application.id, design)
        notices = (*written.findings.notices, *written.notices)
        request = Request(
            workspace, written.letter, design, written.research, notices, written.usage
        )
        self._application = await make_documents(self._context, request)


def _node(stage: Callable[[Ids], Awaitable[object]]) -> Any:
    async def node(state: State) -> None:
        await stage(tuple(state.get("approved", ())))

    return node


async def _gate(state: State) -> State:
    return State(approved=interrupt("gate")["approved"])


async def _review(state: State) -> None:
    interrupt("review")
