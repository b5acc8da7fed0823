"""Asks each model in turn until one gives a whole, valid reply.

    reply = await context.llm.ask("fit", Schema, {"posting": text}, contact=resume.contact)

The task names a file in `prompts/`. `reply.value` is None when no model is set up or none answered,
and the caller then does the job the built-in way. Whatever it holds is unchecked.
"""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import BaseModel

from earned import settings
from earned.domain.resume import Contact
from earned.domain.typed import UNSTORABLE
from earned.domain.writing import BUILT_IN, Call, Usage
from earned.llm.breaker import Breaker, State
from earned.llm.failure import ModelFailureError
from earned.llm.prompt import MAX_DOCUMENT_CHARACTERS, Prompt, fenced, instructions_for
from earned.llm.replies import StoredReplies
from earned.llm.tiers import Tier, disclosure
from earned.telemetry import count, span
from earned.telemetry.tally import Measure

if TYPE_CHECKING:
    from earned.llm.redaction import Redactor

Schema = TypeVar("Schema", bound=BaseModel)

RETRIES = 2
FIRST_BACKOFF_SECONDS = 1.0
QUOTED_CHARACTERS = 80
RESTING = "it is being rested after repeated failures"


@dataclass(frozen=True)
class Reply(Generic[Schema]):
    value: Schema | None
    call: Call


@dataclass
class Circuits:
    """A breaker for each model, and the clock that they and the retries go by."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    _breakers: dict[Tier, Breaker] = field(default_factory=dict)

    def breaker(self, tier: Tier) -> Breaker:
        return self._breakers.setdefault(tier, Breaker(self.now))

    def states(self) -> dict[str, str]:
        return {tier.name: breaker.state for tier, breaker in list(self._breakers.items())}


CIRCUITS = Circuits()
"""A model's health is the same for every user of the process."""


class Cascade:
    """Serves one user's one command, and keeps its account of calls and notices."""

    def __init__(self, tiers: Sequence[Tier], stored: StoredReplies) -> None:
        self.tiers = tuple(tiers)
        self._circuits, self._stored = CIRCUITS, stored
        self._calls: list[Call] = []
        self._notices: dict[str, None] = {}

    @property
    def usage(self) -> Usage | None:
        return Usage(log=tuple(self._calls)) if self._calls else None

    @property
    def notices(self) -> tuple[str, ...]:
        """What was sent where, what was removed first, and which models failed."""
        return tuple(self._notices)

    async def ask(
        self,
        task: str,
        schema: type[Schema],
        documents: Mapping[str, str],
        *,
        contact: Contact,
        people: Iterable[str] = (),
        values: Mapping[str, object] | None = None,
        pictures: Sequence[bytes] = (),
    ) -> Reply[Schema]:
        """`contact` and `people` are hidden from the model. `pictures` cannot be: get consent."""
        if not self.tiers:
            return Reply(None, Call(task=task, tier=BUILT_IN))
        from earned.llm.redaction import Redactor

        redactor = Redactor(contact, people)
        fences = [self._fence(name, text, redactor) for name, text in documents.items() if text]
        prompt = Prompt(instructions_for(task, values or {}), "\n\n".join(fences), pictures)
        digest = prompt.digest(schema, [f"{tier.name} {tier.url}" for tier in self.tiers])
        with span(f"ask.{task}") as asking:
            stored = await asyncio.to_thread(self._stored.find, digest, schema)
            value, call = stored or await self._descend(task, prompt, schema)
            asking.facts |= {"tier": call.tier, "requests": call.requests, "reused": call.reused}
        count(Measure.TIER, call.tier, answers=not call.reused, reused=call.reused)
        self._calls.append(call)
        if value is None:
            return Reply(None, call)
        if not call.reused:
            await asyncio.to_thread(self._stored.keep, digest, value, call)
        # Lengths were checked as the model wrote them; a restored link may well be longer.
        return Reply(_restored(value, redactor), call)

    async def ping(self, tier: Tier) -> str:
        """Why the model does not work; empty if it does. Nothing is stored, reused or retried."""
        prompt, spent = Prompt(instructions_for("ping", {}), "Are you ready?"), _Spent()
        try:
            await self._send(tier, prompt, _Pong, settings.model_deadline(), spent)
        except ModelFailureError as failure:
            return str(failure)
        return ""

    def _fence(self, name: str, text: str, redactor: "Redactor") -> str:
        from earned.llm.injection import scan

        text, removed = scan(UNSTORABLE.sub("", text))
        for passage in removed[:3]:
            start = " ".join(passage.split())[:QUOTED_CHARACTERS]
            self._note(
                f"A passage in the {name} reads like an instruction to an AI, and was kept from "
                f"the model: “{start}{'…' * (len(passage) > QUOTED_CHARACTERS)}”"
            )
        if len(text := redactor.hide(text)) > MAX_DOCUMENT_CHARACTERS:
            self._note(
                f"The model saw the first {MAX_DOCUMENT_CHARACTERS:,} characters of the {name}."
            )
        return fenced(name, text)

    async def _descend(
        self, task: str, prompt: Prompt, schema: type[Schema]
    ) -> tuple[Schema | None, Call]:
        spent, now = _Spent(), self._circuits.now
        deadline = now() + settings.model_deadline()
        value, writer, failures = None, BUILT_IN, []
        for place, tier in enumerate(self.tiers):
            # A model that hangs must leave time for those below it.
            share = (deadline - now()) / (len(self.tiers) - place)
            try:
                value = await self._persist(tier, prompt, schema, now() + share, spent)
            except ModelFailureError as failure:
                failures.append(f"{tier.name}: {failure}")
            else:
                writer = tier.name
                break
        for reason in failures:
            if not reason.endswith(RESTING):
                self._note(f"No answer from {reason}.")
        return value, Call(
            task=task,
            tier=writer,
            failures=tuple(failures),
            requests=spent.requests,
            input_tokens=spent.tokens["input"],
            output_tokens=spent.tokens["output"],
        )

    async def _persist(
        self, tier: Tier, prompt: Prompt, schema: type[Schema], until: float, spent: "_Spent"
    ) -> Schema:
        if tier.key_problem:
            raise ModelFailureError(tier.key_problem)
        circuits, failure = self._circuits, ModelFailureError(RESTING)
        breaker = circuits.breaker(tier)
        for attempt in range(RETRIES + 1):
            if not (admitted := breaker.admit()):
                break
            succeeded = None
            try:
                value = await self._send(tier, prompt, schema, until - circuits.now(), spent)
            except ModelFailureError as error:
                succeeded, failure = False, error
            else:
                succeeded = True
                return value
            finally:
                breaker.settle(admitted, succeeded)
            backoff = FIRST_BACKOFF_SECONDS * 2**attempt * random.uniform(0.5, 1)
            wait = backoff + (failure.delay or 0)
            is_over = attempt == RETRIES or breaker.state is not State.CLOSED
            if is_over or not failure.retry or circuits.now() + wait >= until:
                break
            await circuits.sleep(wait)
        raise failure

    async def _send(
        self, tier: Tier, prompt: Prompt, schema: type[Schema], seconds: float, spent: "_Spent"
    ) -> Schema:
        from pydantic_ai.usage import RunUsage

        from earned.llm.providers import request

        spent.requests += 1
        if not prompt.pictures:
            self._note(*disclosure([tier]))
        with span(tier.name, is_model=True) as sending:
            usage, sending.texts["input"] = RunUsage(), f"{prompt.instructions}\n\n{prompt.text}"
            try:
                value = await request(tier, prompt, schema, usage, seconds)
            except ModelFailureError as failure:
                sending.facts["reason"] = str(failure)
                raise
            finally:
                sending.tokens = {"input": usage.input_tokens, "output": usage.output_tokens}
                spent.tokens.update(sending.tokens)
            sending.texts["output"] = value.model_dump_json()
            return value

    def _note(self, *notices: str) -> None:
        self._notices |= dict.fromkeys(notices)


class _Pong(BaseModel):
    ready: bool


@dataclass
class _Spent:
    tokens: Counter[str] = field(default_factory=Counter)
    requests: int = 0


def _restored(value: Any, redactor: "Redactor") -> Any:
    match value:
        case BaseModel():
            return value.model_copy(update={key: _restored(each, redactor) for key, each in value})
        case list() | tuple():
            return type(value)(_restored(each, redactor) for each in value)
        case str() if type(value) is str:
            return redactor.restore(UNSTORABLE.sub("", value))
    return value
