"""Accepted changes, applied to a resume: all of them or none."""

from collections.abc import Sequence

from earned.domain.edits import Change, Edit, Hide, Reorder
from earned.domain.errors import ConflictError, EarnedError
from earned.domain.resume import Entry, Passage, Resume
from earned.tailor.paths import ENTRY_KINDS, Slot, editable_slots


class StaleChangeError(ConflictError):
    def __init__(self, place: str) -> None:
        super().__init__(
            f"“{place}” has changed since this was proposed, so nothing was applied; "
            "tailor again to see fresh proposals."
        )


def apply_changes(resume: Resume, changes: Sequence[Change]) -> Resume:
    """In order, so of two edits to one passage the last wins."""
    slots = editable_slots(resume)
    entries = {entry.id: entry for entry in resume.entries(*ENTRY_KINDS)}
    texts: dict[str, str] = {}
    hidden: set[str] = set()
    orders: dict[str, tuple[str, ...]] = {}
    for change in changes:
        match change:
            case Edit():
                texts[_resolve(change, slots, texts).id] = " ".join(change.after.split())
            case Hide():
                hidden.add(_resolve(change, slots, texts).id)
            case Reorder():
                orders[change.entry_id] = _checked_order(change, entries.get(change.entry_id))
    if hidden - {bullet.id for entry in entries.values() for bullet in entry.bullets}:
        raise EarnedError("Only a bullet can be hidden; edit a summary or description instead.")
    if not all(texts.values()):
        raise EarnedError("A passage cannot be left empty; reject the edit instead.")
    # Validating the whole again catches a change that slipped past its own schema.
    return Resume.model_validate(_rebuilt(resume, texts, hidden, orders).model_dump())


def _resolve(change: Edit | Hide, slots: dict[str, Slot], texts: dict[str, str]) -> Passage:
    slot = slots.get(change.path)
    if slot is None or change.before not in (slot.passage.text, texts.get(slot.passage.id)):
        raise StaleChangeError(change.before)
    return slot.passage


def _checked_order(reorder: Reorder, entry: Entry | None) -> tuple[str, ...]:
    if entry is None or reorder.before != tuple(bullet.id for bullet in entry.bullets):
        raise StaleChangeError(reorder.place)
    if sorted(reorder.after) != sorted(reorder.before):
        raise EarnedError("A new order must hold the same bullets; tailor again.")
    return reorder.after


def _rebuilt(
    resume: Resume, texts: dict[str, str], hidden: set[str], orders: dict[str, tuple[str, ...]]
) -> Resume:
    def reworded(passages: Sequence[Passage]) -> tuple[Passage, ...]:
        kept = (passage for passage in passages if passage.id not in hidden)
        return tuple(Passage(id=each.id, text=texts.get(each.id, each.text)) for each in kept)

    def changed(entry: Entry) -> Entry:
        by_id = {bullet.id: bullet for bullet in entry.bullets}
        bullets = [by_id[bullet_id] for bullet_id in orders.get(entry.id, by_id)]
        update = {"description": reworded(entry.description), "bullets": reworded(bullets)}
        return entry.model_copy(update=update)

    sections = tuple(
        section.model_copy(
            update={
                "lines": reworded(section.lines),
                "entries": tuple(map(changed, section.entries)),
            }
        )
        for section in resume.sections
    )
    return resume.model_copy(update={"sections": sections})
