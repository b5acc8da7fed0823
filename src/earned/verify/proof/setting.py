"""The words before "I" that say where and when: "Earlier, at Mercy Hospital,"."""

from earned.domain.resume import Entry, SectionKind
from earned.verify.proof.frames import after, fillings, fits
from earned.verify.proof.posts import by_employer, by_title, has_ended, is_before, section_of
from earned.verify.statement import Statement


def entries_meant(lead: str, statement: Statement) -> list[Entry] | None:
    """The entries that the lead allows, perhaps none. None for a lead that narrows nothing."""
    lead = lead.strip(" ,")
    if (rest := after(lead, "links")) is not None:
        lead = rest
    if not lead:
        return None
    for time in ("ended", "current", "latest", "before_that"):
        if (rest := after(lead, time)) is not None:
            entries = _placed(rest, statement) if rest else statement.evidence.entries.values()
            return [entry for entry in entries if _is_then(time, entry, statement)]
    return _placed(lead, statement)


def _is_then(time: str, entry: Entry, statement: Statement) -> bool:
    evidence = statement.evidence
    if time == "before_that":
        that = evidence.entries.get(statement.antecedent.entry_id) if statement.antecedent else None
        return that is not None and is_before(entry, that)
    if time == "latest":
        others = (role for role in evidence.resume.roles if role is not entry)
        return entry.period.current or all(_end(role) <= _end(entry) for role in others)
    return has_ended(entry) if time == "ended" else entry.period.current


def _end(entry: Entry) -> str:
    return "now" if entry.period.current else entry.period.end or entry.period.start or ""


def _placed(lead: str, statement: Statement) -> list[Entry]:
    evidence = statement.evidence
    carried = [evidence.entries[key] for key in statement.carried if key in evidence.entries]
    if fits(lead, "same_employer"):
        return carried
    if fits(lead, "same_role"):
        return carried if len(carried) == 1 else []
    if fits(lead, "current_role"):
        return [role for role in evidence.resume.roles if role.period.current]
    found = []
    for filling in fillings(lead, "settings"):
        ((slot, name),) = filling.items()
        named = (by_title if slot in ("role", "project") else by_employer)(name, evidence)
        kind = {"project": SectionKind.PROJECTS, "charity": SectionKind.VOLUNTEERING}.get(slot)
        found += [entry for entry in named if kind in (None, section_of(entry, evidence))]
    return found
