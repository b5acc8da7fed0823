"""The acting user and the services that a use case runs with."""

import os
from asyncio import to_thread
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property, lru_cache
from operator import call
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from earned import settings
from earned.domain.account import ACCOUNT_PREFIX
from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.inference.models import LocalModels

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from earned.llm.cascade import Cascade
    from earned.net.fetcher import Fetcher
    from earned.store.database import Store
    from earned.store.records import Records
    from earned.verify.verifier import Verifier

LOCAL_USER = "local"

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Context:
    models: LocalModels
    user: str = LOCAL_USER
    today: date = field(default_factory=date.today)
    progress: Callable[[str], None] = lambda stage: None
    database_url: str = field(default_factory=settings.database_url)
    language_models: bool | None = None
    """Whether to use those that are set up. By default the local user does, and an account not."""
    parser: Callable[..., Any] = call
    """Calls a function that reads a file or a page. A server's can be killed."""

    @property
    def is_account(self) -> bool:
        return self.user.startswith(ACCOUNT_PREFIX)

    def with_language_models(self, wanted: bool) -> "Context":
        return replace(self, language_models=wanted)

    def verifier(
        self,
        resume: Resume,
        job: Job | None = None,
        sources: Sequence[str] = (),
        confirmed: Sequence[ConfirmedFact] = (),
    ) -> "Verifier":
        return shared_verifier(
            resume, job, tuple(sources), tuple(confirmed), self.today, self.models
        )

    async def parse(self, read: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        result: Result = await to_thread(self.parser, read, *arguments)
        return result

    @cached_property
    def llm(self) -> "Cascade":
        """The language models that the user named, often none, and this context's calls to them."""
        from earned.llm.cascade import Cascade
        from earned.llm.replies import StoredReplies
        from earned.llm.tiers import parse_tiers

        wanted = not self.is_account if self.language_models is None else self.language_models
        tiers = parse_tiers(settings.language_models() if wanted else "")
        if not self.is_account:
            return Cascade(tiers, StoredReplies(self.user))
        from earned.workflow.account_replies import AccountReplies

        return Cascade(tiers, AccountReplies(self.store, self.user))

    @cached_property
    def fetcher(self) -> "Fetcher":
        """Its cache is the user's own, since what someone looked up says where they applied."""
        from earned.net.fetcher import Fetcher

        # An account has none: deleting its data could not reach every replica's disk.
        folder = None if self.is_account else settings.user_folder(self.user) / "pages"
        return Fetcher(folder, self.parser)

    @property
    def store(self) -> "Store":
        return _shared_store(self.database_url)

    @property
    def has_store(self) -> bool:
        """False until something is stored, which spares a first `check` the database altogether."""
        file = settings.sqlite_file(self.database_url)
        return file is None or os.path.exists(file)  # noqa: PTH110  (Path.exists may raise)

    async def read(
        self, query: "Callable[[Records, *Arguments], Result]", *arguments: *Arguments
    ) -> Result:
        def transaction() -> Result:
            with self.store.reading(self.user) as records:
                return query(records, *arguments)

        return await to_thread(transaction)

    async def write(
        self, change: "Callable[[Records, *Arguments], Result]", *arguments: *Arguments
    ) -> Result:
        """One transaction over the acting user's rows."""

        def transaction() -> Result:
            with self.store.writing(self.user) as records:
                if self.is_account:
                    from earned.store.accounts import require_profile

                    require_profile(records)
                return change(records, *arguments)

        return await to_thread(transaction)

    async def read_shared(
        self, query: "Callable[[Connection, *Arguments], Result]", *arguments: *Arguments
    ) -> Result:
        return await to_thread(self._shared, False, lambda link: query(link, *arguments))

    async def write_shared(
        self, change: "Callable[[Connection, *Arguments], Result]", *arguments: *Arguments
    ) -> Result:
        """One transaction over rows that are no user's own, such as accounts and credits."""
        return await to_thread(self._shared, True, lambda link: change(link, *arguments))

    def _shared(self, writes: bool, work: "Callable[[Connection], Result]") -> Result:
        with self.store.shared(writes) as connection:
            return work(connection)


@lru_cache(maxsize=8)
def shared_verifier(
    resume: Resume,
    job: Job | None,
    sources: tuple[str, ...],
    confirmed: tuple[ConfirmedFact, ...],
    today: date,
    models: LocalModels,
) -> "Verifier":
    """Someone editing a letter asks for the same one every second."""
    from earned.verify.verifier import Verifier

    return Verifier(resume, job, sources, confirmed, today=today, models=models)


@cache
def _shared_store(url: str) -> "Store":
    from earned.store.database import Store

    return Store(url)
