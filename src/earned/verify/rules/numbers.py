"""A figure's value, unit, period and place agree with the evidence."""

import re
from collections.abc import Iterator

from earned.domain.fact import Fact
from earned.language.numerals import ORDINALS
from earned.language.quantities import Quantity, Unit, quantities
from earned.verify.cues import is_claimed
from earned.verify.figures import AS_WRITTEN, agrees, working
from earned.verify.statement import Figure, Statement
from earned.verify.tenure import could_be_tenure

IDIOM = re.compile(
    r"24/7|24x7|\b1[:-](?:on-|to-)?1\b|\b0(?: to |-to-)1\b|\b360\b|\b100 ?%|\b(?:in|of|every) 100\b"
    r"|\bday 1\b|\btop \d+%|\b\w+[ -]figures?\b|\b\d\.0\b|\btwenty-first\b|(?:#|\bNo\. )\d"
    r"|\bfour times a year\b|\b(?:[Ll]ayer|[Tt]ier) \d\b|\bK-\d+"
)
COLLEAGUES = re.compile(r"[ -](?:other|person|member|colleague|fellow)")
FREQUENCY_CHANGE = re.compile(r"\bfrom (?:every |once |twice |\w+ly ).{0,30}to ")
SMALLEST_PLAIN_COUNT = 4


def reasons(statement: Statement) -> Iterator[str]:
    idioms = [match.span() for match in IDIOM.finditer(statement.text)]
    for figure in statement.figures:
        claimed = figure.quantity
        is_idiom = any(start <= claimed.start < end for start, end in idioms)
        if claimed.unit is Unit.YEAR or could_be_tenure(claimed) or is_idiom:
            continue
        reason = _invented(figure, statement) or _moved(figure, statement) or _per(figure)
        if reason:
            yield reason


def _invented(figure: Figure, statement: Statement) -> str | None:
    claimed = figure.quantity
    if not _is_precise(claimed, statement) or _is_counted_up(claimed, statement):
        return None
    # The same number in another unit is for the model to judge: "93 cents" may be "93%".
    holders = _holders(claimed, statement.evidence.facts) or [
        fact
        for fact in statement.found
        for shown in quantities(fact.quote)
        if shown.written == claimed.written and Unit.COUNT in (shown.unit, claimed.unit)
    ]
    ordinals = (f"{claimed.text}th", ORDINALS.get(int(claimed.value), ""))
    is_ordinal = any(each and each in fact.quote for fact in statement.found for each in ordinals)
    if is_ordinal or any(fact.origin.is_applicant for fact in holders):
        return None
    if holders and not is_claimed(statement, claimed.start):
        return None
    elsewhere = [
        f for f in statement.evidence.whole.facts if working(claimed, f.quote) == AS_WRITTEN
    ]
    if statement.edited and elsewhere and elsewhere[0].origin.is_applicant:
        return f"“{claimed.text}” belongs to another line: “{elsewhere[0].quote}”."
    if elsewhere:
        return f"“{claimed.text}” is the employer's figure; your resume does not have it."
    return f"“{claimed.text}” is not a figure that your documents give."


def _is_precise(claimed: Quantity, statement: Statement) -> bool:
    """ "Two things", "half the battle" and "a 20-minute call" are not measurements."""
    if claimed.unit is Unit.DURATION:
        is_measured = not claimed.is_spelled
    elif claimed.is_rough:
        nearest = statement.clause_at(claimed.start).nearest
        if nearest and FREQUENCY_CHANGE.search(nearest.quote):
            return False  # "From monthly to weekly" is a ratio that only the model can read.
        is_measured = claimed.unit is not Unit.COUNT and claimed.text.lower() not in (
            "half",
            "twice",
        )
    elif claimed.unit is Unit.COUNT and claimed.is_spelled:
        is_measured = claimed.value >= SMALLEST_PLAIN_COUNT and bool(claimed.counted)
    else:
        return True
    return is_measured and is_claimed(statement, claimed.start)


def _is_counted_up(claimed: Quantity, statement: Statement) -> bool:
    """A total over several lines, or a team with or without the applicant."""
    shown = [q for fact in statement.evidence.applicant for q in quantities(fact.quote)]
    if COLLEAGUES.match(statement.text, claimed.end):
        return any(abs(q.value - claimed.value) == 1 for q in shown)
    alike = [q for q in shown if q.unit is claimed.unit and set(q.counted) & set(claimed.counted)]
    return len(alike) > 1 and sum(q.value for q in alike) == claimed.value


def _holders(claimed: Quantity, facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if working(claimed, fact.quote)]


def _moved(figure: Figure, statement: Statement) -> str | None:
    """The nearest fact counts the same thing differently, or the figure is another role's."""
    claimed, clause = figure.quantity, statement.clause_at(figure.quantity.start)
    if not is_claimed(statement, claimed.start) or claimed.value < 2 or claimed.is_rough:
        return None
    holders = _holders(claimed, statement.evidence.applicant)
    if (
        clause.place
        and holders
        and _is_precise(claimed, statement)
        and all(fact.entry_id and fact.entry_id not in statement.place for fact in holders)
    ):
        return f"“{claimed.text}” belongs to another role ({holders[0].place})."
    if not clause.nearest or not claimed.counted or _is_counted_up(claimed, statement):
        return None
    shown = [q for fact in holders for q in quantities(fact.quote) if agrees(claimed, q)]
    if holders and (holders != [clause.nearest] or not shown):
        return None
    if any(not q.counted or set(q.counted) & set(claimed.counted) for q in shown):
        return None
    for other in quantities(clause.nearest.quote):
        if other.unit is claimed.unit and other.counted[:2] == claimed.counted[:2]:
            return (
                f"Your resume says “{other.text}”, not “{claimed.text}”: “{clause.nearest.quote}”."
            )
    return None


def _per(figure: Figure) -> str | None:
    claimed = figure.quantity
    periods = {
        shown.per if how == AS_WRITTEN else ""
        for fact, how in figure.shown_by
        for shown in quantities(fact.quote)
        if how != AS_WRITTEN or agrees(claimed, shown)
    }
    same = {"", claimed.per, {"day": "shift", "shift": "day"}.get(claimed.per)}
    if claimed.per and periods and not periods & same:
        return f"“{claimed.text}” is a figure for each {min(periods)}, not each {claimed.per}."
    return None
