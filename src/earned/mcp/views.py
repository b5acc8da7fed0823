"""Results as a model reads them: short, and without empty fields."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import (
    BaseModel,
    Field,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
)

from earned.domain.claim import Claim, Verdict
from earned.domain.fact import Fact, Origin
from earned.workflow.messages import shown_notices

MOST_QUOTES = 3
LONGEST_QUOTE = 400


class View(BaseModel):
    @model_serializer(mode="wrap")
    def _without_empty_fields(self, serialize: SerializerFunctionWrapHandler) -> Any:
        fields = type(self).model_fields
        return {
            name: value
            for name, value in serialize(self).items()
            if fields[name].is_required() or value not in ("", None, [], ())
        }


class Result(View):
    notices: list[str] = Field([], description="Pass these on to the person.")
    next_step: str = ""

    @field_validator("notices")
    @classmethod
    def _for_the_person(cls, notices: list[str]) -> list[str]:
        return list(shown_notices(*notices))


class Quote(View):
    quote: str
    origin: Origin
    place: str = ""


def quotes(facts: Sequence[Fact]) -> list[Quote]:
    """A role's heading says nothing that the place of one of its bullets does not."""
    placed = {fact.entry_id for fact in facts if not fact.is_heading}
    telling = [fact for fact in facts if not (fact.is_heading and fact.entry_id in placed)]
    return [
        Quote(quote=_clipped(fact.quote), origin=fact.origin, place=fact.place)
        for fact in telling[:MOST_QUOTES]
    ]


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


class Sentence(View):
    text: str
    verdict: Verdict = Field(description="Partial and unsupported are blocked.")
    reasons: list[str] = Field([], description="Why it would be left out of a document.")
    evidence: list[Quote] = Field(
        [], description="What proves it or, if it is blocked, the nearest that the documents say."
    )

    @classmethod
    def of(cls, claim: Claim) -> Self:
        return cls(
            text=claim.text,
            verdict=claim.verdict,
            reasons=list(claim.reasons),
            evidence=quotes(claim.evidence),
        )
