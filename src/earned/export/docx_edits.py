"""Accepted changes written into the user's own Word file, leaving its layout alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from zipfile import BadZipFile

import docx
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from earned.domain.errors import EarnedError
from earned.domain.resume import Entry, Passage, Resume
from earned.export.docx_text import CHOICE, FALLBACK, Corrections, Letter, WordText

Places = dict[str, list[Letter]]
"""Where each passage is in the file, by its id."""


@dataclass(frozen=True)
class EditedFile:
    data: bytes
    missed: tuple[str, ...]
    """The passages and roles whose change had no certain place in the file, and was not made."""


def edit_docx(original: bytes, master: Resume, tailored: Resume) -> EditedFile:
    """`master` is what was read from `original`."""
    try:
        file = docx.Document(BytesIO(original))
    except (ValueError, LookupError, SyntaxError, BadZipFile) as error:
        raise EarnedError(
            "The edits could not be written into your own Word file; "
            "save it from Word as an ordinary .docx and try again."
        ) from error
    body = file.element.body
    shown, fallback = (_locate(WordText(body, without), master) for without in (FALLBACK, CHOICE))
    fallback = {key: letters for key, letters in fallback.items() if letters != shown.get(key)}
    old_texts = {passage.id: passage.text for passage in _passages(master)}
    reworded = [each for each in _passages(tailored) if each.text != old_texts.get(each.id)]
    missed = [passage.text for passage in reworded if passage.id not in shown]

    corrections = Corrections()
    for places in (shown, fallback):
        for passage in reworded:
            if passage.id in places:
                corrections.reword(places[passage.id], passage.text)
    corrections.write()

    old_entries = {entry.id: entry for entry in master.entries()}
    for entry in tailored.entries():
        old = old_entries.get(entry.id, entry)
        if _bullet_ids(old) != _bullet_ids(entry):
            _rearrange(old, entry, fallback)
            if not _rearrange(old, entry, shown):
                missed.append(f"the choice and order of bullets under {entry.label}")
    buffer = BytesIO()
    file.save(buffer)
    return EditedFile(buffer.getvalue(), tuple(missed))


def _passages(resume: Resume) -> Iterator[Passage]:
    for section in resume.sections:
        yield from section.lines
        yield from (passage for entry in section.entries for passage in entry.passages)


def _bullet_ids(entry: Entry) -> list[str]:
    return [bullet.id for bullet in entry.bullets]


def _locate(text: WordText, master: Resume) -> Places:
    """The same words under two roles are told apart by their order, if all are accounted for."""
    twins: defaultdict[str, list[str]] = defaultdict(list)
    for passage in _passages(master):
        twins[passage.text].append(passage.id)
    places: Places = {}
    for words, ids in twins.items():
        if len(found := text.find(words)) == len(ids):
            places.update(zip(ids, found, strict=True))
    return places


def _rearrange(old: Entry, new: Entry, places: Places) -> bool:
    """Moves text between the paragraphs, which keep their own spacing. Each must be one bullet."""
    paragraphs = {
        bullet_id: letters[0].paragraph
        for bullet_id in _bullet_ids(old)
        if (letters := places.get(bullet_id)) and letters[0].paragraph is letters[-1].paragraph
    }
    slots = list(dict.fromkeys(paragraphs.values()))
    order = _bullet_ids(new)
    is_plain_list = len(slots) == len(old.bullets) and all(map(_is_only_text, slots))
    if not is_plain_list or not order or not set(order) <= paragraphs.keys():
        return False
    # The last paragraph stays, since it often carries the gap before the next role.
    kept, spare = slots[: len(order) - 1] + slots[-1:], slots[len(order) - 1 : -1]
    if any(paragraph.getparent() is not slots[-1].getparent() for paragraph in spare):
        return False
    contents = {bullet_id: _take_content(paragraph) for bullet_id, paragraph in paragraphs.items()}
    for paragraph, bullet_id in zip(kept, order, strict=True):
        paragraph.extend(contents[bullet_id])
    for paragraph in spare:
        paragraph.getparent().remove(paragraph)
    return True


def _is_only_text(paragraph: Element) -> bool:
    """A break may hide a heading in the same paragraph; a drawing or section is anchored to it."""
    anchored = map(qn, ("w:br", "w:drawing", "w:pict", "w:sectPr"))
    return next(paragraph.iter(*anchored), None) is None


def _take_content(paragraph: Element) -> list[Element]:
    content = [child for child in paragraph if child.tag != qn("w:pPr")]
    for child in content:
        paragraph.remove(child)
    return content
