"""A Word file's text letter by letter, so that a change touches only the runs that it must."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from earned.domain.word_diff import word_diff

COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
CHOICE, FALLBACK = f"{COMPATIBILITY}Choice", f"{COMPATIBILITY}Fallback"
PARAGRAPH, TEXT, HYPHEN = qn("w:p"), qn("w:t"), qn("w:noBreakHyphen")
BREAKS = (qn("w:br"), qn("w:cr"), qn("w:tab"))
DELETED = (qn("w:del"), qn("w:moveFrom"))


@dataclass(frozen=True)
class Letter:
    node: Element
    offset: int
    paragraph: Element


class WordText:
    """Word keeps a text box twice, as a choice and a fallback; this reads all but `without`."""

    def __init__(self, body: Element, without: str) -> None:
        self._letters: list[Letter] = []
        self._keys: list[str] = []
        self._positions: list[int] = []
        self._line_ends = {0}
        for paragraph in body.iter(PARAGRAPH):
            if next(paragraph.iterancestors(without, *DELETED), None) is None:
                self._read(paragraph)
        self._key = "".join(self._keys)

    def find(self, text: str) -> list[list[Letter]]:
        """Each place where the text is a whole line or several, spaces included."""
        key = _key(text)
        found, start = [], self._key.find(key)
        while key and start >= 0:
            end = start + len(key)
            if start in self._line_ends and end in self._line_ends:
                found.append(self._letters[self._positions[start] : self._positions[end - 1] + 1])
            start = self._key.find(key, start + 1)
        return found

    def _read(self, paragraph: Element) -> None:
        is_marker = True  # A typed "•" or "-" before the first word is not part of the passage.
        for node in _own_nodes(paragraph):
            if node.tag in BREAKS:
                self._line_ends.add(len(self._keys))
                is_marker = True
                continue
            for offset, character in enumerate(_text(node)):
                for key in _key(character):
                    self._keys.append(key)
                    self._positions.append(len(self._letters))
                self._letters.append(Letter(node, offset, paragraph))
                is_marker = is_marker and not character.isalpha()
                if is_marker:
                    self._line_ends.add(len(self._keys))
        self._line_ends.add(len(self._keys))


class Corrections:
    """Replacements of letters, held back until every passage has been found."""

    def __init__(self) -> None:
        self._by_node: defaultdict[Element, dict[int, str]] = defaultdict(dict)

    def reword(self, letters: list[Letter], after: str) -> None:
        """New words take the formatting of those they replace, or of the letter before them."""
        cells = _with_line_ends(letters)
        spelt = [" " if cell is None else _character(cell) for cell in cells]
        for start, end, new in _replacements("".join(spelt), after):
            spelt[start:end] = [""] * (end - start)
            real = [index for index, cell in enumerate(cells) if cell]
            if end > start and cells[start]:
                spelt[start] = new
            elif earlier := [index for index in real if index < start]:
                spelt[earlier[-1]] += " " * (cells[start - 1] is None and bool(new)) + new
            else:
                spelt[0] = new + spelt[0]
        for cell, text in zip(cells, spelt, strict=True):
            if cell and text != _character(cell):
                self._by_node[cell.node][cell.offset] = text

    def write(self) -> None:
        for node, changes in self._by_node.items():
            text = "".join(changes.get(*pair) for pair in enumerate(_text(node)))
            node.tag, node.text = TEXT, text
            node.set(qn("xml:space"), "preserve")


def _own_nodes(paragraph: Element) -> Iterator[Element]:
    """Without those of a text box inside it, and without tracked deletions."""
    for node in paragraph.iter(TEXT, HYPHEN, *BREAKS):
        if next(node.iterancestors(PARAGRAPH, *DELETED)) is paragraph:
            yield node


def _text(node: Element) -> str:
    return "-" if node.tag == HYPHEN else node.text or ""


def _key(text: str) -> str:
    """What survives reading: readers mend ligatures and drop spaces and invisible marks."""
    return "".join(c for c in normalize("NFKD", text) if c.isprintable() and not c.isspace())


def _character(letter: Letter) -> str:
    return _text(letter.node)[letter.offset]


def _with_line_ends(letters: list[Letter]) -> list[Letter | None]:
    """None stands for a break inside the passage, which reads as a space but cannot be edited."""
    cells: list[Letter | None] = []
    for previous, letter in zip([None, *letters], letters, strict=False):
        if previous and previous.node is not letter.node and _is_broken_between(previous, letter):
            cells.append(None)
        cells.append(letter)
    return cells


def _is_broken_between(first: Letter, second: Letter) -> bool:
    if first.paragraph is not second.paragraph:
        return True
    nodes = list(_own_nodes(first.paragraph))
    return any(
        node.tag in BREAKS for node in nodes[nodes.index(first.node) : nodes.index(second.node)]
    )


def _replacements(before: str, after: str) -> Iterator[tuple[int, int, str]]:
    """Spans of `before` with their new text. A difference in spacing alone is the user's layout."""
    position, removed, added = 0, "", ""
    for piece in (*word_diff(before, after), None):
        if piece and piece.kind == "removed":
            removed = piece.text
        elif piece and piece.kind == "added":
            added = piece.text
        else:
            if removed.isspace() != added.isspace() or _key(removed) != _key(added):
                yield position, position + len(removed), added
            position += len(removed) + len(piece.text if piece else "")
            removed = added = ""
