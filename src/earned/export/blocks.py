"""What a letter or resume prints, in reading order. PDF and DOCX both draw these blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from earned.domain.design import Paper
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.period import Period
from earned.domain.resume import Entry, Link, Resume, Section, SectionKind

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SEPARATOR = " | "
LIST_SECTIONS = (
    SectionKind.EXPERIENCE,
    SectionKind.PROJECTS,
    SectionKind.CERTIFICATIONS,
    SectionKind.AWARDS,
)
KEYWORD_SECTIONS = (SectionKind.SKILLS, SectionKind.LANGUAGES, SectionKind.INTERESTS)
LONGEST_KEYWORD = 40
LABEL = re.compile(r"[^:.,]{2,40}:(?= \S)")
CELL_BREAK = re.compile(r"(?<![:\s])\t+")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]")


class Style(StrEnum):
    NAME = "name"
    HEADLINE = "headline"
    CONTACT = "contact"
    SECTION = "section"
    ENTRY = "entry"
    ENTRY_DETAIL = "entry_detail"
    TEXT = "text"
    BULLET = "bullet"
    DATE = "date"
    SUBJECT = "subject"
    PARAGRAPH = "paragraph"


@dataclass(frozen=True)
class Run:
    text: str
    strong: bool = False
    url: str = ""


@dataclass(frozen=True)
class Block:
    style: Style
    runs: tuple[Run, ...]
    aside: str = ""
    """Set against the right margin: an entry's dates or location."""
    bullet_id: str = ""

    @property
    def text(self) -> str:
        return f"{''.join(run.text for run in self.runs)} {self.aside}".strip()


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    blocks: tuple[Block, ...]


def resume_document(resume: Resume) -> Document:
    body = (block for section in resume.sections for block in _section(section))
    return _document("Resume", resume, body)


def letter_document(
    letter: Letter, resume: Resume, job: Job, paper: Paper, today: date
) -> Document:
    month = MONTHS[today.month - 1]
    day = f"{month} {today.day}," if paper is Paper.LETTER else f"{today.day} {month}"
    subject = " at ".join(filter(None, (job.title, job.company)))
    farewell = "\n".join(filter(None, (letter.closing, letter.signature)))
    body = [
        _block(Style.DATE, f"{day} {today.year}"),
        _block(Style.SUBJECT, job.title and f"Application for {subject}"),
        *(
            Block(Style.PARAGRAPH, (Run("\n".join(map(printable, text.strip().splitlines()))),))
            for text in (letter.greeting, *letter.paragraphs, farewell)
        ),
    ]
    return _document("Cover letter", resume, body)


def printable(text: str) -> str:
    """One line of text, without the control characters that neither format can hold."""
    return " ".join(UNPRINTABLE.sub("", text).split())


def _document(kind: str, resume: Resume, body: Iterable[Block]) -> Document:
    name = printable(resume.contact.name)
    blocks = tuple(block for block in (*_letterhead(resume), *body) if block.text)
    return Document(f"{name} – {kind}" if name else kind, name, blocks)


def _block(style: Style, text: str, aside: str = "", bullet_id: str = "") -> Block:
    return Block(style, (Run(printable(text)),), printable(aside), bullet_id)


def _letterhead(resume: Resume) -> Iterator[Block]:
    contact = resume.contact
    email = printable(contact.email)
    details = _separated(
        Run(printable(contact.location)),
        Run(email, url=f"mailto:{email}"),
        Run(printable(contact.phone)),
        *map(_link, contact.links),
    )
    yield _block(Style.NAME, contact.name)
    yield _block(Style.HEADLINE, resume.headline)
    yield Block(Style.CONTACT, details)


def _separated(*details: Run) -> tuple[Run, ...]:
    return tuple(run for detail in details if detail.text for run in (Run(SEPARATOR), detail))[1:]


def _link(link: Link) -> Run:
    """The address is printed, since paper and tracking systems cannot follow link text."""
    url = printable(link.url)
    shown = re.sub(r"(?i)^(?:https?://)?(?:www\.)?", "", url).rstrip("/")
    if not re.match(r"[\w-]+\.\w\S*$", shown):
        return Run(url or printable(link.label))
    return Run(shown, url=url if re.match(r"(?i)https?://", url) else f"https://{url}")


def _section(section: Section) -> Iterator[Block]:
    if section.lines or section.entries:
        standard = "Additional Information" if section.kind is SectionKind.OTHER else section.kind
        yield _block(Style.SECTION, section.heading or standard.title())
    yield from _loose_lines(section)
    for entry in section.entries:
        yield from _entry(entry)


def _loose_lines(section: Section) -> list[Block]:
    lines = [printable(CELL_BREAK.sub(SEPARATOR, line.text)) for line in section.lines]
    if section.kind not in KEYWORD_SECTIONS:
        style = Style.BULLET if section.kind in LIST_SECTIONS else Style.TEXT
        pairs = zip(lines, section.lines, strict=True)
        return [_block(style, text, bullet_id=line.id) for text, line in pairs]
    if lines and all(len(line) <= LONGEST_KEYWORD and not LABEL.match(line) for line in lines):
        return [_block(Style.TEXT, SEPARATOR.join(lines))]
    return [_labelled(line) for line in lines]


def _labelled(line: str) -> Block:
    split = label.end() if (label := LABEL.match(line)) else 0
    return Block(Style.TEXT, (Run(line[:split], strong=True), Run(line[split:])))


def _entry(entry: Entry) -> Iterator[Block]:
    first = entry.title or entry.organization
    employer = entry.organization if entry.title else ""
    # Bracketed or on a line of its own, the detail cannot be mistaken for the employer.
    is_bracketed = employer and entry.detail and not LABEL.match(entry.detail)
    second = f"{employer} ({entry.detail})" if is_bracketed else employer
    runs = _separated(Run(printable(second)), _link(Link(url=entry.url)))
    yield _block(Style.ENTRY, first, _dates(entry.period))
    if runs:
        yield Block(Style.ENTRY_DETAIL, runs, printable(entry.location))
    else:
        yield _block(Style.ENTRY_DETAIL, entry.location)
    if not is_bracketed:
        yield _block(Style.ENTRY_DETAIL, entry.detail)
    yield from (_block(Style.TEXT, passage.text) for passage in entry.description)
    yield from (_block(Style.BULLET, item.text, bullet_id=item.id) for item in entry.bullets)


def _dates(period: Period) -> str:
    """The applicant's wording, which may say "Summer" or "expected"; ISO dates are spelt out."""
    if period.text and not re.search(r"\d{4}-\d\d\b", period.text):
        return period.text
    ends = (
        _month_and_year(period.start),
        "Present" if period.current else _month_and_year(period.end),
    )
    return " – ".join(dict.fromkeys(filter(None, ends))) or period.text


def _month_and_year(iso: str | None) -> str:
    year, *rest = (iso or "").split("-")
    return f"{MONTHS[int(rest[0]) - 1][:3]} {year}" if rest else year
