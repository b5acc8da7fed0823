"""The zip file behind a DOCX: its parts, its links and its styles."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from earned.domain.errors import EarnedError
from earned.domain.limits import MAX_UNZIPPED_BYTES

# Each tag costs a few hundred bytes once parsed. A 30-page resume has under 100,000.
MOST_TAGS = 600_000
LONGEST_STYLE_CHAIN = 10
DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError, LookupError)


class Package:
    def __init__(self, data: bytes, what: str) -> None:
        self._zip, self._what, self._tags = ZipFile(BytesIO(data)), what, 0
        self.names = sorted(self._zip.namelist())
        if sum(member.file_size for member in self._zip.infolist()) > MAX_UNZIPPED_BYTES:
            raise EarnedError(
                f"The {what} unzips to over the limit of {MAX_UNZIPPED_BYTES // 1_000_000} MB; "
                "save a smaller copy, without pictures."
            )
        self.main = next((name for name in self.names if name.startswith("word/document")), "")
        if not self.main:
            raise EarnedError(f"The {what} {self._what_it_is()}.")
        sheet = self.part("word/styles.xml")
        self._styles = {style.get("styleId"): style for style in sheet.findall("style")}
        self._defaults = [
            *sheet.findall("style[@type='paragraph'][@default='1']"),
            *sheet.findall("docDefaults/*"),
        ]

    def part(self, name: str) -> Element:
        """A part's XML with the namespaces taken off; empty if there is no such part."""
        if name not in self.names:
            return Element("absent")
        with self._zip.open(name) as member:
            xml = member.read(MAX_UNZIPPED_BYTES)
        self._tags += xml.count(b"<") + xml.count(b"=") // 2
        if self._tags > MOST_TAGS:
            raise EarnedError(f"The {self._what} is far longer than 30 pages; shorten it.")
        root = fromstring(xml)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        return root

    def targets(self, name: str) -> dict[str, str]:
        links = self.part(f"word/_rels/{name.removeprefix('word/')}.rels")
        return {link.get("Id", ""): link.get("Target", "") for link in links}

    def styles(self, reference: Element | None) -> Iterator[Element]:
        """The style that an element names, then those it is based on."""
        for _ in range(LONGEST_STYLE_CHAIN):
            style = None if reference is None else self._styles.get(reference.get("val"))
            if style is None:
                return
            yield style
            reference = style.find("basedOn")

    def paragraph_formats(self, paragraph: Element) -> list[Element]:
        """Where a paragraph's formatting may be set, strongest first."""
        return [paragraph, *self.styles(paragraph.find("pPr/pStyle")), *self._defaults]

    def _what_it_is(self) -> str:
        if any(name.endswith((".iwa", "index.xml", "Index.zip")) for name in self.names):
            return "is an Apple Pages file; in Pages, choose File > Export To > Word or PDF"
        if "content.xml" in self.names:
            return "is an OpenDocument file; in LibreOffice, save it as DOCX or PDF"
        return "is a zip file with no Word document in it; use PDF, DOCX or text"


def setting(formats: list[Element], path: str, attribute: str = "val") -> str:
    """The first value given for a property; "1" for a switch that is on, "" if off or unset."""
    for holder in formats:
        if (found := holder.find(path)) is not None:
            value = found.get(attribute, "1" if attribute == "val" else "")
            return "" if value in ("0", "false", "off", "none", "auto") else value
    return ""
