"""Years and lengths of service agree with the resume's dates."""

import re
from collections.abc import Iterator

from earned.domain.resume import Entry
from earned.language.quantities import Quantity, Unit
from earned.verify.cues import is_claimed
from earned.verify.figures import working
from earned.verify.statement import Figure, Statement
from earned.verify.tenure import could_be_tenure

STARTED = re.compile(r"\b(?:since|from|joined|joining|started|began)\b(?:\W+\w+){0,1}\W+$", re.I)
NOT_SERVICE = re.compile(r"[ -](?:ago|old|later|earlier|from now)\b")
OF_EXPERIENCE = re.compile(r"['’]?(?: of)?(?: [\w-]+){0,3} experience\b")


def reasons(statement: Statement) -> Iterator[str]:
    for figure in statement.figures:
        if figure.quantity.unit is Unit.YEAR:
            yield from _year(figure.quantity, statement)
        elif could_be_tenure(figure.quantity):
            yield from _tenure(figure, statement)


def _year(claimed: Quantity, statement: Statement) -> Iterator[str]:
    evidence, year = statement.evidence, int(claimed.value)
    place = statement.clause_at(claimed.start).place
    is_own = is_claimed(statement, claimed.start)
    if is_own and place:
        entries = [entry for key, entry in evidence.entries.items() if key in statement.place]
        facts = [fact for fact in evidence.applicant if fact.entry_id in (*statement.place, None)]
    else:
        entries = list(evidence.entries.values())
        facts = evidence.applicant if is_own else evidence.facts
    ends = {(iso or "")[:4] for entry in entries for iso in (entry.period.start, entry.period.end)}
    if str(year) in ends or any(working(claimed, fact.quote) for fact in facts):
        return
    if statement.text.startswith("s", claimed.end) or (not is_own and year >= evidence.today.year):
        return
    is_start = STARTED.search(statement.text, max(0, claimed.start - 30), claimed.start)
    if is_start or statement.edited or not any(_spans(entry, year, statement) for entry in entries):
        dated = [
            f"{e.label}: {e.period.text}" for e in entries if is_own and place and e.period.text
        ]
        yield f"The year {year} does not fit your documents" + (
            f" ({'; '.join(dated)})." if dated else "."
        )


def _spans(entry: Entry, year: int, statement: Statement) -> bool:
    return any(month // 12 == year for month in entry.period.months(statement.evidence.today))


def _tenure(figure: Figure, statement: Statement) -> Iterator[str]:
    claimed, stretch = figure.quantity, figure.stretch
    is_own = is_claimed(statement, claimed.start)
    if NOT_SERVICE.match(statement.text, claimed.end) or (stretch and stretch.covers(claimed)):
        return
    facts = statement.evidence.applicant if is_own else statement.evidence.facts
    if any(working(claimed, fact.quote) for fact in facts):
        return
    if is_own or (OF_EXPERIENCE.match(statement.text, claimed.end) and not figure.shown_by):
        shown = f"{stretch.years:.1f} years at most" if stretch else "no such length of time"
        yield f"Your resume's dates show {shown}, not “{claimed.text}”."
