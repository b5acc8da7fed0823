"""The applicant's facts as a model is shown them, and the way back from its quotes."""

from collections.abc import Iterable, Sequence

from earned.domain.fact import ConfirmedFact, Fact, Origin, applicant_facts
from earned.domain.resume import Resume
from earned.language.words import find_phrase, keys


def shown_facts(resume: Resume, confirmed: Iterable[ConfirmedFact]) -> list[Fact]:
    """Where the applicant lives is nothing that a model needs."""
    return [fact for fact in applicant_facts(resume, confirmed) if fact.id != "location"]


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {' '.join(line.split())}" for number, line in enumerate(lines, 1))


def numbered_facts(facts: Iterable[Fact]) -> str:
    """Under the name of their place, since a fact is true only there."""
    rows, place = [], ""
    for number, fact in enumerate(facts, start=1):
        own = " (the applicant's own words)" * (fact.origin is Origin.CONFIRMED)
        if fact.place + own != place:
            rows.append(f"# {(place := fact.place + own)}")
        rows.append(f"{number}. {' '.join(fact.quote.split())}")
    return "\n".join(rows)


def quoted_fact(quote: str, facts: Sequence[Fact]) -> Fact | None:
    """The fact that holds these very words, in order."""
    holders = (fact for fact in facts if keys(quote) and find_phrase(quote, fact.quote))
    return next(holders, None)
