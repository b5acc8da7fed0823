"""The user's fixes to what was read. Every item keeps its id."""

from typing import Any, TypeVar

from earned.domain.base import Model
from earned.domain.correction import Correction
from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.ids import Ids
from earned.domain.period import Period
from earned.domain.resume import Entry, Passage, Resume, Section, SectionKind
from earned.language.dates import find_period

Item = TypeVar("Item", bound=Model)

CHILDREN = ("sections", "lines", "entries", "description", "bullets")


def corrected(resume: Resume, correction: Correction, salt: str) -> Resume:
    """`salt` keeps the id of an added item apart from that of one added before."""
    match correction.target, correction.field:
        case "contact", "headline":
            return resume.model_copy(update={"headline": correction.value})
        case "contact", ("name" | "email" | "phone" | "location") as field:
            contact = resume.contact.model_copy(update={field: correction.value})
            return resume.model_copy(update={"contact": contact})
    if not _holds(resume, correction.target):
        raise NotFoundError("That part is not in the resume; reload the page and try again.")
    return _within(resume, correction, Ids().new("added", salt, correction.target))


def _children(item: Model) -> dict[str, tuple[Any, ...]]:
    return {name: value for name, value in item if name in CHILDREN}


def _holds(item: Model, target: str) -> bool:
    children = (child for group in _children(item).values() for child in group)
    return any(child.id == target or _holds(child, target) for child in children)


def _within(item: Item, correction: Correction, new_id: str) -> Item:
    def visited(child: Any) -> Any:
        visit = _changed if child.id == correction.target else _within
        return visit(child, correction, new_id)

    groups = _children(item).items()
    return item.model_copy(
        update={name: tuple(filter(None, map(visited, group))) for name, group in groups}
    )


def _changed(item: Model, correction: Correction, new_id: str) -> Model | None:
    value = correction.value
    if not value and correction.field.startswith(("add_", "text")):
        raise EarnedError("The text is empty; type it, or remove the line instead.")
    match item, correction.field:
        case _, "remove":
            return None
        case (Passage(), "text") | (Section(), "heading"):
            return item.model_copy(update={correction.field: value})
        case Section(), "kind" if value in tuple(SectionKind):
            return item.model_copy(update={"kind": SectionKind(value)})
        case Section(lines=lines), "add_line":
            return item.model_copy(update={"lines": (*lines, Passage(id=new_id, text=value))})
        case Section(entries=entries), "add_entry":
            added = Entry(id=new_id, title=value, heading=value)
            return item.model_copy(update={"entries": (*entries, added)})
        case Entry(bullets=bullets), "add_bullet":
            return item.model_copy(update={"bullets": (*bullets, Passage(id=new_id, text=value))})
        case Entry() as entry, "dates":
            return _headed(entry.model_copy(update={"period": _period(value)}))
        case Entry() as entry, "title" | "organization" | "location" | "detail":
            return _headed(entry.model_copy(update={correction.field: value}))
    raise EarnedError(f'The {correction.field} of that part of a resume cannot be "{value}".')


def _headed(entry: Entry) -> Entry:
    """The heading is what counts as evidence, so it must not keep the misreading."""
    parts = (entry.label, entry.detail, entry.location, entry.period.text)
    return entry.model_copy(update={"heading": ", ".join(filter(None, parts))})


def _period(text: str) -> Period:
    if found := find_period(text):
        return found.period
    if text:
        raise EarnedError(f'"{text}" does not read as dates; write them like Mar 2020 - Present.')
    return Period()
