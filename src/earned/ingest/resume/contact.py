"""The name, the contact details and the headline at the top of a resume."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from earned.domain.resume import Contact, Link
from earned.ingest.document import Block
from earned.ingest.vocabulary import (
    heading_kind,
    is_capitalised,
    is_place,
    is_region,
    mentions,
    opens_with_verb,
    plain_words,
    title_score,
)
from earned.language.dates import find_period
from earned.language.wordlists import word_set

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
PHONE = re.compile(r"(?<![\w/.-])(?:\(?\+ ?)?\(?\d[\d ().‑–-]{5,20}\d(?![\w/])")
URL = re.compile(
    r"(?<![\w@.-])(?:(?:https?://|www\.)[^\s|,()<>]{3,300}"
    r"|(?:[a-z0-9-]{1,63}\.){1,4}(?:com|org|net|io|dev|me|co|ai|app|edu|uk|de|ca|in|info|design|tech|xyz|example)"
    r"(?:/[^\s|,()<>]{0,300})?(?![\w@]))(?<!\.)",
    re.IGNORECASE,
)
CELL_BREAK = re.compile(r"\t|[|·•◦⋄♦▪●]| [-–—/] | , ")
LABEL = re.compile(
    r"^(?:e-?mail(?: address)?|(?:tele)?phone(?: number)?|tel|mobile|mob|cell|address|location|contact|name|web(?:site)?|portfolio|linkedin|github|[etmpw])\b ?(?:[:.] ?|$)",
    re.IGNORECASE,
)
TITLE_OF_DOCUMENT = re.compile(
    r"(?i)(?:curriculum vitae|r[eé]sum[eé]|cv)(?: of|:| [-–—])?(?: |$)|last updated.*"
)
STREET = re.compile(
    r"\d{1,6}\w? [^\d,]{2,30}\b(?:st|street|ave|avenue|rd|road|way|lane|ln|dr|drive|blvd|court|ct|close|place)\b",
    re.IGNORECASE,
)
PARTICLES = frozenset(
    {"de", "del", "da", "di", "van", "von", "der", "den", "la", "le", "bin", "al", "y", "dos"}
)


@dataclass
class Header:
    contact: Contact
    headline: str = ""
    prose: list[Block] = field(default_factory=list)
    """Paragraphs: a summary with no heading."""
    rest: list[str] = field(default_factory=list)


def read_header(blocks: Sequence[Block], links: Sequence[Link]) -> Header:
    """`links` are those of the whole file; one counts if its label is among these lines."""
    name, blocks = _take_name(blocks)
    found: dict[str, str] = {}
    header, addresses = Header(Contact()), list[Link]()
    for block in blocks:
        if _is_prose(block.text):
            header.prose.append(block)
            continue
        spare = [
            rest for cell in CELL_BREAK.split(block.text)
            if (rest := _take_details(cell.strip(), found, addresses, links))
        ]  # fmt: skip
        is_whole = len(spare) == len(CELL_BREAK.split(block.text))
        if spare and not header.headline and not header.prose and _is_headline(spare[0], is_whole):
            header.headline = block.text.replace("\t", " | ") if is_whole else spare.pop(0)
            spare = [] if is_whole else spare
        header.rest += spare
    mailed = (link.url[7:].partition("?")[0] for link in links if link.url.startswith("mailto:"))
    header.contact = Contact(
        name=name,
        email=found.get("email") or next(mailed, ""),
        phone=found.get("phone", ""),
        location=found.get("location", ""),
        links=tuple(dict.fromkeys(addresses)),
    )
    return header


def is_name(text: str) -> bool:
    words = text.partition(",")[0].split()
    if not 1 <= len(words) <= 5 or re.search(r"[\d@:/!?&]", text) or heading_kind(text):
        return False
    if (
        is_place(text)
        and "," in text
        and not text.endswith(("MD", "PA", "MA", "MS", "PE"))
        or title_score(text.partition(",")[0]) == 3
        and (
            len(words) != 2
            or mentions(words[0], "departments")
            or words[0].lower() in ("senior", "software", "registered", "project")
        )
    ):
        return False
    small = word_set("words", "stop") - {"will", "may", "an", "do", "he", "so", "a", "i"}
    is_cased = text.islower() or all(not word.islower() or word in PARTICLES for word in words)
    return (
        is_cased
        and words[0].lower() not in ("dear", "hello", "hi")
        and small.isdisjoint(word.lower() for word in words)
        and any(map(str.isalpha, text))
    )


def _take_name(blocks: Sequence[Block]) -> tuple[str, list[Block]]:
    """The largest text that could be a name or, where all is one size, the first."""
    blocks = [
        replace(block, text=text)
        for block in blocks
        if (text := _without_document_title(block.text))
    ]
    cells = [
        (index, cell)
        for index, block in enumerate(blocks[:40])
        for cell in [LABEL.sub("", CELL_BREAK.split(EMAIL.sub("\t", block.text))[0]).strip(" ,")]
        if is_name(cell)
        and not is_place(cell.partition(",")[0])
        and (index < 6 or block.style.size)
    ]
    if not cells:
        return "", blocks
    index, name = max(
        cells,
        key=lambda cell: (blocks[cell[0]].style.size, len(cell[1].split()) > 1 or cell[0] == 0),
    )
    block = blocks[index]
    person, comma, letters = name.partition(", ")
    if comma and (title_score(letters) == 3 and len(letters.split()[-1]) > 4):
        name = person
    blocks[index] = replace(block, text=block.text.replace(name, "", 1).strip(" ,\t|·•–—-"))
    below = blocks[index + 1] if index + 1 < len(blocks) else None
    if (
        below
        and " " not in name
        and block.style.size
        and below.style.size == block.style.size
        and is_name(below.text)
    ):
        name += " " + blocks.pop(index + 1).text
    return _in_ordinary_case(name), [block for block in blocks if block.text]


def _without_document_title(text: str) -> str:
    title = TITLE_OF_DOCUMENT.match(text)
    rest = text[title.end() :] if title else text
    return rest if not rest or is_name(rest) else text


def _in_ordinary_case(name: str) -> str:
    """A name set in capitals, as it would be signed. Letters after it stay as they are."""
    person, comma, letters = name.partition(",")
    if person.isupper() or person.islower():
        person = re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), person.title())
        person = re.sub(r" (?:Ii|Iii|Iv)$", lambda match: match[0].upper(), person)
    return person + comma + letters


def _is_prose(text: str) -> bool:
    longest = max(len(cell.split()) for cell in CELL_BREAK.split(text))
    is_sentence = longest > 12 or (longest > 4 and text.endswith(".") and not is_capitalised(text))
    return is_sentence and not (EMAIL.search(text) and len(text) < 200)


def _is_headline(text: str, is_whole_line: bool) -> bool:
    is_words = (
        " " in text
        and ":" not in text
        and not re.search(r"\d{3}", text)
        and not opens_with_verb(text)
    )
    return title_score(text) == 3 or (is_whole_line and is_words)


def _take_details(
    cell: str, found: dict[str, str], addresses: list[Link], links: Sequence[Link]
) -> str:
    """File a cell's email, phone, address and place; return what else it says."""
    whole = cell
    if "email" not in found and (email := EMAIL.search(cell)):
        found["email"], cell = email[0], cell.replace(email[0], "\t")
    for url in URL.findall(cell):
        target = next((link.url for link in links if link.label == url), url)
        addresses.append(Link(url=target if "://" in target else f"https://{url}", label=url))
        cell = cell.replace(url, "\t")
    phone = PHONE.search(cell)
    if "phone" not in found and phone and _is_phone(phone[0]):
        found["phone"], cell = phone[0], cell.replace(phone[0], "\t")
    pieces = (LABEL.sub("", piece.strip(" ,;<>")).strip(" ,;") for piece in cell.split("\t"))
    rest = " ".join(
        piece
        for piece in pieces
        if plain_words(piece) and not (cell != whole and piece.endswith(":"))
    )
    hidden = [
        link
        for link in links
        if link.label
        and link.label in (rest, whole)
        and link.url.startswith("http")
        and link not in addresses
    ]
    if hidden and cell == whole:
        addresses.append(hidden[0])
        return ""
    if (
        rest
        and _is_address(rest)
        and (
            "location" not in found
            or STREET.match(found["location"])
            and "," not in found["location"]
        )
    ):
        found["location"] = ", ".join(filter(None, (found.get("location"), rest)))
        return ""
    return rest


def _is_phone(text: str) -> bool:
    dated = find_period(text)
    return 7 <= sum(map(str.isdigit, text)) <= 15 and not (dated and dated.period.text == text)


def _is_address(text: str) -> bool:
    parts = text.split(", ")
    if (
        is_place(text)
        or STREET.match(text)
        or (len(parts) > 1 and is_region(parts[-1]) and len(text) < 80)
    ):
        return True
    return (
        len(parts) == 2
        and is_capitalised(text)
        and not mentions(text, "titles")
        and len(text.split()) <= 5
        and not mentions(text, "departments")
    )
