"""Word documents, as they print: tracked changes accepted, boxes and page headers included."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from earned.domain.errors import EarnedError
from earned.domain.limits import require_text_within_limit
from earned.domain.resume import Link
from earned.ingest.document import SMALLEST_LEGIBLE, Block, Document, Style, split_marker, tidy
from earned.ingest.formats.word_package import DAMAGE, Package, setting
from earned.ingest.formats.wrapping import PAGE_NUMBER
from earned.ingest.vocabulary import heading_kind
from earned.language.dates import find_period

UNPRINTED = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "instrText"})
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "•"}
NEAR_WHITE = re.compile(r"(?:F[0-9A-F]){3}|white", re.IGNORECASE)
FIELD_LINK = re.compile(r'HYPERLINK +"([^"]+)"')
WIDE_SPACING = 100
"""In twentieths of a point."""


def read_docx(data: bytes, what: str) -> Document:
    try:
        package = Package(data, what)
        body = package.part(package.main)
        require_text_within_limit("".join(run.text or "" for run in body.iter("t")), what)
        return _Reader(package, body).read()
    except DAMAGE as error:
        raise EarnedError(
            f"The {what} is a damaged or incomplete DOCX file; save or download it again."
        ) from error


@dataclass
class _Line:
    runs: list[tuple[str, Style]] = field(default_factory=list)

    def block(self) -> Block:
        styles = [style for text, style in self.runs if any(map(str.isalnum, text))]
        is_bullet, text = split_marker(tidy("".join(text for text, _ in self.runs)))
        return Block(text, styles[0] if styles else Style(), is_bullet)


class _Reader:
    def __init__(self, package: Package, body: Element) -> None:
        self._package, self._body = package, body
        self._document = Document([])
        self._targets = package.targets(package.main)
        self._sidebars: list[Block] = []
        self._space_pending = False

    def read(self) -> Document:
        margins = {
            name: self._package.part(name)
            for name in self._package.names
            if re.fullmatch(r"word/(?:header|footer)\d{0,2}\.xml", name)
        }
        # White text may lie on a coloured page, or on a shape whose place we cannot work out.
        shapes = (
            root.find(".//anchor[@behindDoc='1']") for root in (self._body, *margins.values())
        )
        on_colour = any(shape is not None for shape in shapes)
        on_colour |= _is_colour(setting([self._body], "background", "color"))
        blocks = list(self._blocks(self._body, on_colour))
        seen, top = {block.text.casefold() for block in blocks}, []
        for name in sorted(margins, key=lambda name: "footer" in name):
            self._targets = self._package.targets(name)
            for block in self._blocks(margins[name], on_colour):
                if block.text.casefold() not in seen and not _is_page_label(block.text):
                    seen.add(block.text.casefold())
                    top.append(block)
        self._document.blocks = top + blocks + self._sidebars
        return self._document

    def _blocks(self, container: Element, on_colour: bool) -> Iterator[Block]:
        for child in container:
            if child.tag == "p":
                yield from self._paragraph(child, on_colour)
            elif child.tag == "tbl":
                styles = self._package.styles(child.find("tblPr/tblStyle"))
                shades = [shade for style in styles for shade in style.iter("shd")]
                shades += child.findall("tblPr/shd")
                is_shaded = any(_is_colour(shade.get("fill", "")) for shade in shades)
                yield from self._blocks(child, on_colour or is_shaded)
            elif child.tag == "tr":
                yield from self._row(child, on_colour)
            elif _is_printed(child):
                yield from self._blocks(child, on_colour)

    def _row(self, row: Element, on_colour: bool) -> list[Block]:
        cells = [
            list(self._blocks(cell, on_colour or _is_colour(setting([cell], "tcPr/shd", "fill"))))
            for cell in _outermost(row, "tc")
            if row.find("trPr/del") is None
        ]
        return _side_by_side([cell for cell in cells if cell])

    def _paragraph(self, paragraph: Element, on_colour: bool) -> Iterator[Block]:
        formats = self._package.paragraph_formats(paragraph)
        on_colour |= _is_colour(setting(formats, "pPr/shd", "fill"))
        lines = [_Line()]
        for run in _outermost(paragraph, "r"):
            first, *others = self._run(run, formats, on_colour)
            lines[-1].runs.append(first)
            lines += [_Line([piece]) for piece in others]
        blocks = [block for line in lines if (block := line.block()).text]
        self._note_links(paragraph)
        level = _level(formats)
        if blocks and setting(formats, "pPr/numPr/numId") and not level:
            text = " ".join(block.text for block in blocks)
            blocks = [replace(blocks[0], text=text, is_bullet=True)]
        for box in _outermost(paragraph, "txbxContent"):
            yield from self._box(box)
        if blocks:
            blocks[0].level = level
            blocks[0].spaced = self._space_pending or _spacing(formats, "before") >= WIDE_SPACING
        self._space_pending = not blocks
        yield from blocks

    def _run(
        self, run: Element, formats: list[Element], on_colour: bool
    ) -> list[tuple[str, Style]]:
        """A run's text, in one piece for each line."""
        formats = [run, *self._package.styles(run.find("rPr/rStyle")), *formats[1:]]
        text = "".join(
            (part.text or "").replace("\n", " ")
            if part.tag == "t"
            else CHARACTERS.get(part.tag, "")
            for part in run
        )
        style = Style(
            size=_number(setting(formats, "rPr/sz") or "20") / 2,
            bold=bool(setting(formats, "rPr/b")),
            italic=bool(setting(formats, "rPr/i")),
            colour=setting(formats, "rPr/color").replace("000000", ""),
        )
        on_colour |= bool(setting(formats, "rPr/highlight"))
        on_colour |= _is_colour(setting(formats, "rPr/shd", "fill"))
        is_white = NEAR_WHITE.fullmatch(style.colour) and not on_colour
        if text.strip() and (
            setting(formats, "rPr/vanish") or style.size < SMALLEST_LEGIBLE or is_white
        ):
            self._document.hidden.append(text)
            text = ""
        return [(piece, style) for piece in text.split("\n")]

    def _box(self, box: Element) -> list[Block]:
        """A box with sections of its own is a sidebar, and is read after the main text."""
        blocks = list(self._blocks(box, on_colour=True))
        if len(blocks) < 2 or not _has_heading(blocks):
            return blocks
        self._sidebars += [replace(blocks[0], opens_column=True), *blocks[1:]]
        return []

    def _note_links(self, paragraph: Element) -> None:
        for link in _outermost(paragraph, "hyperlink"):
            if url := self._targets.get(link.get("id", "")):
                self._document.links.append(Link(url=url, label=_text(link)))
        url = ""
        for run in _outermost(paragraph, "r"):
            if code := FIELD_LINK.search(run.findtext("instrText", "")):
                url = code[1]
            elif url and _text(run):
                self._document.links.append(Link(url=url, label=_text(run)))
                url = ""


def _side_by_side(cells: list[list[Block]]) -> list[Block]:
    """A table row is one line, a role beside its dates, or whole columns."""
    if len(cells) < 2:
        return [block for cell in cells for block in cell]
    is_line = all(len(cell) == 1 and not cell[0].is_bullet for cell in cells)
    if is_line:
        text = "\t".join(cell[0].text for cell in cells)
        return [replace(cells[0][0], text=text, second_style=cells[1][0].style)]
    dated = [cell for cell in cells if _is_margin_note(cell)]
    if len(cells) == 2 and len(dated) == 1:
        main = cells[1] if dated[0] is cells[0] else cells[0]
        if not main[0].is_bullet:
            main[0].text += "\t" + "\t".join(block.text for block in dated[0]).replace("–\t", "– ")
            return main
    if all(map(_has_heading, cells)):
        for cell in cells[1:]:
            cell[0].opens_column = True
    return [block for cell in cells for block in cell]


def _is_margin_note(cell: list[Block]) -> bool:
    is_brief = len(cell) <= 3 and all(len(block.text) < 40 for block in cell)
    return is_brief and any(find_period(block.text) for block in cell)


def _has_heading(blocks: list[Block]) -> bool:
    return any(heading_kind(block.text) for block in blocks)


def _is_page_label(text: str) -> bool:
    return (
        bool(PAGE_NUMBER.fullmatch(text) or re.search(r"(?i)\bpage \d", text)) and "@" not in text
    )


def _is_printed(element: Element) -> bool:
    """An unfilled content control shows only its prompt."""
    return element.tag not in UNPRINTED and element.find("sdtPr/showingPlcHdr") is None


def _outermost(parent: Element, tag: str) -> Iterator[Element]:
    for child in filter(_is_printed, parent):
        if child.tag == tag:
            yield child
        elif child.tag != "txbxContent":
            yield from _outermost(child, tag)


def _text(element: Element) -> str:
    return tidy("".join(piece.text or "" for piece in element.iter("t")))


def _level(formats: list[Element]) -> int:
    heading = re.fullmatch(r"heading ([1-6])", setting(formats[:2], "name"), re.IGNORECASE)
    return int(heading[1]) if heading else 0


def _spacing(formats: list[Element], side: str) -> float:
    return _number(setting(formats, f"pPr/spacing[@{side}]", side))


def _number(text: str) -> float:
    digits = re.match(r"[0-9]{1,6}", text)
    return float(digits[0]) if digits else 0


def _is_colour(fill: str) -> bool:
    return fill not in ("", "auto") and not NEAR_WHITE.fullmatch(fill)
