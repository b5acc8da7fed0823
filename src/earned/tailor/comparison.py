"""What differs between two versions of a resume."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from earned.domain.history import Difference
from earned.domain.resume import Passage, Resume


def compare(old: Resume, new: Resume) -> list[Difference]:
    before, after = _passages_by_place(old), _passages_by_place(new)
    return [
        difference
        for key, (place, _) in (before | after).items()
        for difference in _differences(
            place, before.get(key, (place, ()))[1], after.get(key, (place, ()))[1]
        )
    ]


def _passages_by_place(resume: Resume) -> dict[str, tuple[str, tuple[Passage, ...]]]:
    contact = resume.contact
    links = (link.url for link in contact.links)
    header = (contact.name, resume.headline, contact.email, contact.phone, contact.location, *links)
    places = {"header": ("Header", tuple(Passage(id=text, text=text) for text in header if text))}
    for section in resume.sections:
        name = section.heading or section.kind.title()
        places[section.id] = (name, section.lines)
        for entry in section.entries:
            heading = " ".join((entry.heading or entry.label).split())
            passages = (Passage(id=heading, text=heading), *entry.passages)
            places[entry.id] = (entry.label or name, passages)
    return places


def _differences(
    place: str, old: tuple[Passage, ...], new: tuple[Passage, ...]
) -> Iterator[Difference]:
    before, after = ({passage.id: passage.text for passage in side} for side in (old, new))
    shared = [key for key in after if key in before]
    for key in shared:
        if before[key] != after[key]:
            yield Difference(kind="reworded", place=place, before=before[key], after=after[key])
    # A passage that the user rewrote in their file has a new id, so pair those by position.
    gone = [text for key, text in before.items() if key not in after]
    come = [text for key, text in after.items() if key not in before]
    while gone and come and SequenceMatcher(None, gone[0].split(), come[0].split()).ratio() >= 0.5:
        yield Difference(kind="reworded", place=place, before=gone.pop(0), after=come.pop(0))
    yield from (Difference(kind="removed", place=place, before=text) for text in gone)
    yield from (Difference(kind="added", place=place, after=text) for text in come)
    if shared != [key for key in before if key in after]:
        yield Difference(kind="reordered", place=place)
