"""The contact details and the headline at the top of a resume."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from earned.domain.resume import Contact, Link
from earned.ingest.document import Block
from earned.ingest.resume.names import take_name
from earned.ingest.vocabulary import (
    is_capitalised,
    is_place,
    is_region,
    mentions,
    opens_with_verb,
    plain_words,
    title_score,
)
from earned.language.contacts import EMAIL, PHONE, URL, is_phone

CELL_BREAK = re.compile(r"[\t|¦·•∙◦⋄♦◆▪■●★]| [-–—/,*~\\]{1,2} ")
LABEL = re.compile(
    r"^(?:e-?mail(?: address)?|(?:tele)?phone(?: number)?|tel|mobile|mob|cell|address|location"
    r"|contact|[etmpwa]) ?(?:[:.] ?|$)|^\((?:mobile|cell|home|work)\)$",
    re.IGNORECASE,
)
STREET = re.compile(
    r"\d{1,6}\w? [^\d,]{2,30}\b(?:st|street|ave|avenue|rd|road|way|lane|ln|dr|drive|blvd|court"
    r"|ct|close|place)\b",
    re.IGNORECASE,
)
LONGEST_DETAILS_LINE = 400


@dataclass
class Header:
    contact: Contact = field(default_factory=Contact)
    headline: str = ""
    prose: list[Block] = field(default_factory=list)
    """A summary with no heading."""
    rest: list[str] = field(default_factory=list)


def read_header(blocks: Sequence[Block], links: Sequence[Link]) -> Header:
    """`links` are those of the whole file; one counts if its label is among these lines."""
    name, blocks = take_name(blocks)
    header, details = Header(), _Details({link.label: link.url for link in links})
    for block in blocks:
        if is_prose(block.text):
            header.prose.append(block)
            continue
        cells = [cell.strip() for cell in CELL_BREAK.split(block.text)]
        is_details = bool(EMAIL.search(block.text) or PHONE.search(block.text))
        spare = [rest for cell in cells if (rest := details.take(cell, is_details=is_details))]
        if spare and not header.headline and not header.prose:
            if spare == cells and _is_headline(block.text):
                header.headline, spare = " | ".join(cells), []
            elif title_score(spare[0]) == 3:
                header.headline = spare.pop(0)
        header.rest += spare
    mailed = (link.url[7:].partition("?")[0] for link in links if link.url.startswith("mailto:"))
    header.contact = Contact(
        name=name,
        email=details.email or next(mailed, ""),
        phone=details.phone,
        location=details.location,
        links=tuple(dict.fromkeys(details.links)),
    )
    return header


def is_prose(text: str) -> bool:
    longest = max(len(cell.split()) for cell in CELL_BREAK.split(text))
    is_sentence = longest > 12 or (longest > 4 and text.endswith(".") and not is_capitalised(text))
    return len(text) > LONGEST_DETAILS_LINE or (is_sentence and not EMAIL.search(text))


def _is_headline(text: str) -> bool:
    is_phrase = " " in text and not re.search(r":|\d{3}", text) and not opens_with_verb(text)
    return title_score(text) == 3 or is_phrase


@dataclass
class _Details:
    targets: dict[str, str]
    """The address behind each piece of link text."""
    email: str = ""
    phone: str = ""
    location: str = ""
    links: list[Link] = field(default_factory=list)

    def take(self, cell: str, *, is_details: bool) -> str:
        """Note a cell's email, phone, web address and place; return what else it says."""
        target = self.targets.get(cell) or self.targets.get(cell.partition(": ")[2], "")
        if target.startswith("http") and not URL.search(cell) and not is_place(cell):
            self.links.append(Link(url=target, label=cell))
            return ""
        if target.startswith("mailto:") and "@" not in cell:
            return ""
        pieces = self._without_addresses(cell).split("\t")
        labelled = [
            piece.strip(" ,;<>") for piece in pieces if len(pieces) == 1 or ":" not in piece[-2:]
        ]
        rest = " ".join(LABEL.sub("", piece) for piece in labelled if plain_words(piece)).strip()
        lacks_town = STREET.match(self.location) and "," not in self.location
        if rest and (not self.location or lacks_town) and _is_location(rest, is_details):
            self.location = ", ".join(filter(None, (self.location, rest)))
            return ""
        return rest

    def _without_addresses(self, cell: str) -> str:
        if not self.email and (email := EMAIL.search(cell)):
            self.email, cell = email[0], cell.replace(email[0], "\t")
        for shown in URL.findall(cell):
            url = self.targets.get(shown, shown)
            self.links.append(Link(url=url if "://" in url else f"https://{shown}", label=shown))
            cell = cell.replace(shown, "\t")
        phone = PHONE.search(cell)
        if not self.phone and phone and is_phone(phone[0]):
            self.phone, cell = phone[0], cell.replace(phone[0], "\t")
        return cell


def _is_location(text: str, is_among_details: bool) -> bool:
    parts = text.split(", ")
    if is_place(text) or STREET.match(text) or (len(parts) > 1 and is_region(parts[-1])):
        return True
    is_proper = is_capitalised(text) and len(text.split()) <= 5 and not re.search(r"[:@]", text)
    is_other = mentions(text, "titles") or mentions(text, "departments") or mentions(text, "sites")
    return is_proper and not is_other and (len(parts) == 2 or is_among_details)
