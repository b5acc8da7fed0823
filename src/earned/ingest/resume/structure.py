"""From a document's paragraphs to a `Resume`."""

from collections.abc import Iterator, Sequence

from earned.domain.ids import Ids
from earned.domain.resume import Resume, SectionKind
from earned.ingest.document import Block, Document
from earned.ingest.resume.contact import is_prose, read_header
from earned.ingest.resume.entries import build_section
from earned.ingest.resume.lines import heading_date, is_role_line
from earned.ingest.resume.names import is_name
from earned.ingest.resume.roles import group_roles
from earned.ingest.resume.sections import TOP, Part, split_sections
from earned.ingest.resume.studies import names_degree_and_school
from earned.ingest.vocabulary import CONTACT, heading_kind, mentions, plain_words
from earned.language.contacts import EMAIL

QUOTED_CHARACTERS = 160
MAY_HIDE_ROLES = (TOP, CONTACT, SectionKind.SUMMARY, SectionKind.OTHER)


def structure(document: Document) -> Resume:
    parts = split_sections(document.blocks)
    _return_name_to_top(parts)
    _name_opening_prose(parts)
    parts = list(_with_degrees_apart(list(_with_history(parts))))
    top = [block for part in parts if part.kind in (TOP, CONTACT) for block in part.blocks]
    header = read_header(top, document.links)
    parts.insert(0, Part(SectionKind.SUMMARY, blocks=header.prose))
    parts.append(Part(SectionKind.OTHER, blocks=[Block(text) for text in header.rest]))
    ids = Ids()
    return Resume(
        contact=header.contact.model_copy(update={"email": header.contact.email or _email(parts)}),
        headline=header.headline,
        sections=tuple(
            build_section(SectionKind(part.kind), part.heading, part.blocks, ids)
            for part in parts
            if part.kind not in (TOP, CONTACT) and (part.blocks or part.heading)
        ),
        notices=tuple(_notices(document)),
    )


def _email(parts: Sequence[Part]) -> str:
    own = (part for part in parts if part.kind != SectionKind.REFERENCES)
    found = EMAIL.search("\n".join(block.text for part in own for block in part.blocks))
    return found[0] if found else ""


def _return_name_to_top(parts: list[Part]) -> None:
    """Beside a sidebar, the name comes after the sidebar's last section."""
    sizes = sorted(block.style.size for part in parts for block in part.blocks)
    if not sizes or any(block.style.size == sizes[-1] for block in parts[0].blocks):
        return
    for part in parts[1:]:
        for index, block in enumerate(part.blocks):
            if block.style.size == sizes[-1] > 1.4 * sizes[len(sizes) // 2] and is_name(block.text):
                parts[0].blocks[:0] = part.blocks[index:]
                del part.blocks[index:]
                return


def _name_opening_prose(parts: list[Part]) -> None:
    """A first section of prose is the summary, be it headed "Hello" or "Qualifications"."""
    for part in parts[1:2]:
        is_vague = part.kind in (SectionKind.OTHER, SectionKind.CERTIFICATIONS)
        if is_vague and len(part.blocks) == 1 and is_prose(part.blocks[0].text):
            part.kind = SectionKind.SUMMARY


def _with_history(parts: Sequence[Part]) -> Iterator[Part]:
    """Dated roles are experience, even under no heading or one that we do not know."""
    has_history = any(part.kind == SectionKind.EXPERIENCE for part in parts)
    for part in parts:
        is_research = part.kind == SectionKind.PROJECTS and "research" in plain_words(part.heading)
        may_hide_roles = not has_history and (is_research or part.kind in MAY_HIDE_ROLES)
        is_unknown = part.kind == SectionKind.OTHER and not heading_kind(part.heading, loosely=True)
        may_hide_roles |= is_unknown and any(block.is_bullet for block in part.blocks)
        start = _first_role(part) if may_hide_roles else None
        has_history = has_history or start is not None
        if start is None:
            yield part
        elif start == 0 and part.kind != TOP:
            yield Part(SectionKind.EXPERIENCE, part.heading, part.blocks)
        else:
            yield Part(part.kind, part.heading, part.blocks[:start])
            yield Part(SectionKind.EXPERIENCE, blocks=part.blocks[start:])


def _first_role(part: Part) -> int | None:
    blocks, skipped = part.blocks, 0
    if part.kind in (TOP, CONTACT):
        for index, block in enumerate(blocks[:6], 1):
            is_personal = is_name(block.text) if index == 1 else EMAIL.search(block.text)
            skipped = index if is_personal else skipped
    for group in group_roles(blocks[skipped:]):
        is_a_span = any(found and found.is_range for found in map(heading_date, group.head))
        if is_a_span and mentions(" ".join(group.heading), "titles"):
            first = group.heading[0]
            return next(n for n in range(skipped, len(blocks)) if first in blocks[n].text)
    return None


def _with_degrees_apart(parts: Sequence[Part]) -> Iterator[Part]:
    """A diploma listed under "Training" or "Qualifications" is education all the same."""
    has_education = any(part.kind == SectionKind.EDUCATION for part in parts)
    for part in parts:
        if has_education or part.kind not in (SectionKind.CERTIFICATIONS, SectionKind.EXPERIENCE):
            yield part
            continue
        degrees, others = list[Block](), list[Block]()
        for block in part.blocks:
            is_degree = names_degree_and_school(block) and not is_role_line(block)
            (degrees if is_degree else others).append(block)
        if others or not degrees:
            yield Part(part.kind, part.heading, others)
        yield Part(SectionKind.EDUCATION, part.heading if degrees and not others else "", degrees)


def _notices(document: Document) -> Iterator[str]:
    if hidden := " ".join(" ".join(document.hidden).split()):
        quote = hidden[:QUOTED_CHARACTERS] + "…" * (len(hidden) > QUOTED_CHARACTERS)
        yield f"The resume has invisible text, which was left out and is not evidence: “{quote}”"
    for page in document.unread_pages:
        yield (
            f"Page {page} of the resume is a picture and was not read; "
            'if it matters, add OCR with: pip install "earned[ocr]"'
        )
    if document.is_scanned:
        yield (
            "The resume was read from a picture by OCR, which can misread names and figures; "
            "confirm them before you send anything."
        )
