"""To and from JSON Resume (jsonresume.org), losing nothing either way.

What the schema has no place for travels under `meta.sections`. What `Resume` has no place for is
kept in `Resume.imported_json`, and goes out again wherever the item has not been edited.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from earned.domain.ids import Ids
from earned.domain.period import Period
from earned.domain.resume import Contact, Entry, Link, Resume, Section, SectionKind

Json = dict[str, Any]


class EntryKeys(NamedTuple):
    key: str
    title: str
    organization: str
    description: str = "summary"
    bullets: str = "highlights"
    detail: str = "description"


ENTRY_KEYS = {
    SectionKind.EXPERIENCE: EntryKeys("work", "position", "name"),
    SectionKind.PROJECTS: EntryKeys("projects", "name", "entity", "description", detail="roles"),
    SectionKind.VOLUNTEERING: EntryKeys("volunteer", "position", "organization"),
    SectionKind.EDUCATION: EntryKeys(
        "education", "studyType", "institution", bullets="courses", detail="score"
    ),
}
OTHER_KEYS = ENTRY_KEYS[SectionKind.VOLUNTEERING]
# The list's key, then how one line is put together from an item; the first field names it.
LINE_KEYS = {
    SectionKind.SKILLS: ("skills", "{name}", " ({level})", ": {keywords}"),
    SectionKind.CERTIFICATIONS: ("certificates", "{name}", ", {issuer}", ", {date}"),
    SectionKind.LANGUAGES: ("languages", "{language}", " ({fluency})"),
    SectionKind.AWARDS: ("awards", "{title}", ", {awarder}", ", {date}", ": {summary}"),
    SectionKind.PUBLICATIONS: (
        "publications", "{name}", ", {publisher}", ", {releaseDate}", ": {summary}",
    ),
    SectionKind.INTERESTS: ("interests", "{name}", ": {keywords}"),
    SectionKind.REFERENCES: ("references", "{name}", ": {reference}"),
}  # fmt: skip
FIELD = re.compile(r"\{(\w+)\}")
ISO_DATE = re.compile(r"(?:19|20)[0-9]{2}(?:-(?:0[1-9]|1[0-2])(?:-[0-3][0-9])?)?(?![0-9/-])")


def to_json_resume(resume: Resume) -> Json:
    document = _exported(resume)
    if not resume.imported_json:
        return document
    original = json.loads(resume.imported_json)
    merged: Json = _with_edits(original, _exported(from_json_resume(original)), document)
    return merged


def from_json_resume(document: Json) -> Resume:
    basics, ids = _object(document.get("basics")), Ids()
    place = basics.get("location")
    parts = map(_object(place).get, ("city", "region", "countryCode"))
    town = ", ".join(list(filter(None, map(_text, parts)))[:2])
    profiles = [{"url": basics.get("url") or basics.get("website")}, *_items(basics, "profiles")]
    contact = Contact(
        name=_text(basics.get("name")),
        email=_text(basics.get("email")),
        phone=_text(basics.get("phone")),
        location=town or _text(place) or _text(_object(place).get("address")),
        links=tuple(
            Link(url=url, label=_text(profile.get("network")))
            for profile in profiles
            if (url := _text(profile.get("url")))
        ),
    )
    sections = (_section(*content, ids) for content in _contents(document))
    return Resume(
        contact=contact,
        headline=_text(basics.get("label")),
        sections=tuple(section for section in sections if section.lines or section.entries),
        imported_json=json.dumps(document),
    )


def _contents(document: Json) -> Iterator[tuple[SectionKind, str, list[str], list[Json]]]:
    """Each section's kind, heading, lines and entries."""
    yield SectionKind.SUMMARY, "", _texts(_object(document.get("basics")).get("summary")), []
    extras = _items(_object(document.get("meta")), "sections")
    for kind, keys in ENTRY_KEYS.items():
        yield kind, "", [], _items(document, keys.key)
    for kind, (key, *parts) in LINE_KEYS.items():
        yield kind, "", [_line(item, parts) for item in _items(document, key)], []
    for extra in extras:
        named = _text(extra.get("kind"))
        kind = SectionKind(named) if named in tuple(SectionKind) else SectionKind.OTHER
        yield (
            kind,
            _text(extra.get("heading")),
            _texts(extra.get("lines")),
            _items(extra, "entries"),
        )


def _section(
    kind: SectionKind, heading: str, lines: list[str], items: list[Json], ids: Ids
) -> Section:
    section_id = ids.new("section", kind, heading)
    return Section(
        id=section_id,
        kind=kind,
        heading=heading,
        lines=tuple(ids.passage(section_id, line) for line in lines if line),
        entries=tuple(_entry(kind, item, ids) for item in items),
    )


def _line(item: Json, parts: list[str]) -> str:
    texts = {key: _text(value) for key, value in item.items()}
    filled = (part.format_map(texts) for part in parts if texts.get(FIELD.findall(part)[0]))
    return "".join(filled).lstrip(",: ")


def _entry(kind: SectionKind, item: Json, ids: Ids) -> Entry:
    keys = ENTRY_KEYS.get(kind, OTHER_KEYS)
    title = " in ".join(filter(None, (_text(item.get(keys.title)), _text(item.get("area")))))
    organization = _text(item.get(keys.organization) or item.get("company"))
    location, detail = _text(item.get("location")), _text(item.get(keys.detail))
    period = _period(kind, item)
    dates = " – ".join(filter(None, (period.start, "Present" if period.current else period.end)))
    heading = ", ".join(filter(None, (title, organization, detail, location, period.text or dates)))
    entry_id = ids.new("entry", kind, heading)
    description = _texts(item.get(keys.description)) + _texts(_text(item.get("keywords")))
    return Entry(
        id=entry_id,
        title=title,
        organization=organization,
        location=location,
        url=_text(item.get("url")),
        detail=detail,
        period=period,
        heading=heading,
        description=tuple(ids.passage(entry_id, text) for text in description),
        bullets=tuple(ids.passage(entry_id, text) for text in _texts(item.get(keys.bullets))),
    )


def _period(kind: SectionKind, item: Json) -> Period:
    """Dates that are not ISO are kept as text, for the reader of dates to try."""
    first, last = _text(item.get("startDate")), _text(item.get("endDate"))
    start, end = (found and found[0] for found in map(ISO_DATE.match, (first, last)))
    if (first and not start) or (last and not end):
        return Period(text=f"{first} – {last or 'Present'}" if first else last)
    is_open = bool(start) and not end and kind is not SectionKind.PROJECTS
    return Period(start=start, end=end, current=is_open)


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _items(holder: Json, key: str) -> list[Json]:
    """People write a bare string for a skill or a language, and an object for a list of one."""
    value = holder.get(key) or []
    name = "language" if key == "languages" else "title" if key == "awards" else "name"
    values = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {name: item} for item in values]


def _text(value: object) -> str:
    return ", ".join(_texts(value))


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    scalars = (str(item) for item in values if isinstance(item, str | int | float))
    printable = (re.sub(r"[\x00-\x08\ud800-\udfff]", "", text) for text in scalars)
    lines = (" ".join(line.split()) for text in printable for line in text.splitlines())
    return [line for line in lines if line]


def _exported(resume: Resume) -> Json:
    contact = resume.contact
    city, _, region = contact.location.rpartition(", ")
    basics = {
        "name": contact.name,
        "label": resume.headline,
        "email": contact.email,
        "phone": contact.phone,
        "summary": "\n".join(line.text for line in resume.lines(SectionKind.SUMMARY)),
        "location": _filled({"city": city or region, "region": city and region}),
        "profiles": [_filled({"network": link.label, "url": link.url}) for link in contact.links],
    }
    document: Json = {"basics": _filled(basics)}
    for kind, keys in ENTRY_KEYS.items():
        document[keys.key] = [
            # Dates imported as free text go out as they came, with the rest of the original.
            _item(entry, keys, is_dated=not (resume.imported_json and entry.period.text))
            for entry in resume.entries(kind)
        ]
    for kind, (key, name, *_) in LINE_KEYS.items():
        document[key] = [_line_item(kind, name[1:-1], line.text) for line in resume.lines(kind)]
    document["meta"] = _filled({"sections": list(filter(None, map(_extra, resume.sections)))})
    return _filled(document)


def _extra(section: Section) -> Json:
    """The part of a section that the schema has no place for."""
    has_place = section.kind in LINE_KEYS or section.kind is SectionKind.SUMMARY
    lines = [] if has_place else [line.text for line in section.lines]
    entries = [] if section.kind in ENTRY_KEYS else section.entries
    content = _filled({"lines": lines, "entries": [_item(entry, OTHER_KEYS) for entry in entries]})
    return content and _filled({"kind": section.kind.value, "heading": section.heading, **content})


def _line_item(kind: SectionKind, name: str, text: str) -> Json:
    label, _, listed = text.partition(": ")
    if kind in (SectionKind.SKILLS, SectionKind.INTERESTS) and listed:
        return {name: label, "keywords": re.split(r", (?![^()]{0,80}\))", listed)}
    return {name: text}


def _item(entry: Entry, keys: EntryKeys, *, is_dated: bool = True) -> Json:
    is_list = keys.detail == "roles"
    return _filled(
        {
            keys.organization: entry.organization,
            keys.title: entry.title,
            keys.detail: [entry.detail] if is_list and entry.detail else entry.detail,
            "location": entry.location,
            "url": entry.url,
            "startDate": is_dated and entry.period.start,
            "endDate": is_dated and entry.period.end,
            keys.description: "\n".join(passage.text for passage in entry.description),
            keys.bullets: [bullet.text for bullet in entry.bullets],
        }
    )


def _filled(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def _with_edits(original: Any, unedited: Any, edited: Any) -> Any:
    """The original, changed only where `edited` differs from `unedited`, its plain export."""
    if edited == unedited:
        return original
    if all(isinstance(value, dict) for value in (original, unedited, edited)):
        kept = {key: value for key, value in original.items() if key not in unedited}
        changed = {
            key: _with_edits(original.get(key), unedited.get(key), value)
            for key, value in edited.items()
            if key in original or value != unedited.get(key)
        }
        return kept | changed
    if all(isinstance(value, list) for value in (original, unedited, edited)):
        pairs = zip(original, unedited, strict=True) if len(original) == len(unedited) else ()
        known = {_identity(item): (source, item) for source, item in pairs}
        return [_with_edits(*known.get(_identity(item), (None, None)), item) for item in edited]
    return edited


def _identity(item: object) -> str:
    """What an item is known by, whatever became of its text."""
    text = ("summary", "description", "highlights", "courses", "keywords")
    return str([field for field in _object(item).items() if field[0] not in text] or item)
