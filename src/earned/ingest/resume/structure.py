"""From a document's paragraphs to a `Resume`."""

from collections.abc import Iterator, Sequence

from earned.domain.ids import Ids
from earned.domain.resume import Resume, SectionKind
from earned.ingest.document import Block, Document
from earned.ingest.resume.contact import EMAIL, is_name, read_header
from earned.ingest.resume.entries import build_section
from earned.ingest.resume.grouping import group_roles, names_degree_and_school
from earned.ingest.resume.lines import heading_date, is_role_line
from earned.ingest.resume.sections import TOP, Part, split_sections
from earned.ingest.vocabulary import CONTACT, mentions

QUOTED_CHARACTERS = 160


def structure(document: Document) -> Resume:
    parts = split_sections(document.blocks)
    _return_name_to_top(parts)
    parts = list(_with_unheaded_history(parts))
    top = [block for part in parts if part.kind in (TOP, CONTACT) for block in part.blocks]
    header = read_header(top, document.links)
    body = [Part(SectionKind.SUMMARY, blocks=header.prose), *_with_degrees_apart(parts)]
    body.append(Part(SectionKind.OTHER, blocks=[Block(text) for text in header.rest]))
    ids = Ids()
    sections = tuple(
        build_section(SectionKind(part.kind), part.heading, part.blocks, ids)
        for part in body
        if part.kind not in (TOP, CONTACT) and (part.blocks or part.heading)
    )
    contact = header.contact
    own = (
        block.text for part in parts if part.kind != SectionKind.REFERENCES for block in part.blocks
    )
    if not contact.email and (email := EMAIL.search("\n".join(own))):
        contact = contact.model_copy(update={"email": email[0]})
    return Resume(
        contact=contact,
        headline=header.headline,
        sections=sections,
        notices=tuple(_notices(document)),
    )


def _return_name_to_top(parts: list[Part]) -> None:
    """Beside a sidebar, the name comes after the sidebar's last section."""
    largest = max((block.style.size for block in parts[0].blocks), default=0)
    sizes = sorted(block.style.size for part in parts for block in part.blocks)
    for part in parts[1:]:
        for index, block in enumerate(part.blocks):
            size = block.style.size
            if (
                size > largest
                and size == sizes[-1] >= 1.5 * sizes[len(sizes) // 2]
                and is_name(block.text)
            ):
                parts[0].blocks[:0] = part.blocks[index:]
                del part.blocks[index:]
                return


def _with_unheaded_history(parts: Sequence[Part]) -> Iterator[Part]:
    """Dated roles are experience, even under no heading or one that we do not know."""
    has_history = any(part.kind == SectionKind.EXPERIENCE for part in parts)
    for part in parts:
        start = (
            None
            if has_history
            or part.kind not in (TOP, CONTACT, SectionKind.SUMMARY, SectionKind.OTHER)
            else _first_role(part)
        )
        if start is None:
            yield part
        elif start == 0 and part.kind == SectionKind.OTHER:
            yield Part(SectionKind.EXPERIENCE, part.heading, part.blocks)
        else:
            yield Part(part.kind, part.heading, part.blocks[:start])
            yield Part(SectionKind.EXPERIENCE, blocks=part.blocks[start:])


def _first_role(part: Part) -> int | None:
    skipped = int(part.kind == TOP and bool(part.blocks) and not is_role_line(part.blocks[0]))
    skipped = max(
        [skipped, *(n + 1 for n, block in enumerate(part.blocks[:6]) if EMAIL.search(block.text))]
    )
    for group in group_roles(part.blocks[skipped:]):
        dates = [found for block in group.head if (found := heading_date(block))]
        if (
            dates
            and dates[0].is_range
            and any(mentions(block.text, "titles") for block in group.head)
        ):
            first = next(
                (block for block in group.head if is_role_line(block) and "," in block.text),
                group.head[0],
            )
            return next(
                n for n, block in enumerate(part.blocks) if block.text.startswith(first.text)
            )
    return None


def _with_degrees_apart(parts: Sequence[Part]) -> Iterator[Part]:
    """A diploma listed under "Training" or "Qualifications" is education all the same."""
    has_education = any(part.kind == SectionKind.EDUCATION for part in parts)
    for part in parts:
        is_mixed = not has_education and part.kind in (
            SectionKind.CERTIFICATIONS,
            SectionKind.EXPERIENCE,
        )
        degrees = [
            block
            for block in part.blocks
            if is_mixed and names_degree_and_school(block) and not is_role_line(block)
        ]
        if degrees and len(degrees) == len(part.blocks):
            yield Part(SectionKind.EDUCATION, part.heading, degrees)
            continue
        moved = set(map(id, degrees))
        yield Part(
            part.kind, part.heading, [block for block in part.blocks if id(block) not in moved]
        )
        yield Part(SectionKind.EDUCATION, blocks=degrees)


def _notices(document: Document) -> Iterator[str]:
    if hidden := " ".join(" ".join(document.hidden).split()):
        quote = hidden[:QUOTED_CHARACTERS] + "…" * (len(hidden) > QUOTED_CHARACTERS)
        yield f"The resume has invisible text, which was left out and is not evidence: “{quote}”"
    if document.is_scanned:
        yield (
            "The resume was read from a picture by OCR, which can misread names and figures; "
            "confirm them before you send anything."
        )
