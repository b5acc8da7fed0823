"""The first engine: PDFium, through its raw interface, which is many times the faster."""

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from threading import Lock
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from earned.domain.resume import Link
from earned.ingest.document import SMALLEST_LEGIBLE, Budget, Style
from earned.ingest.formats.pdf.guards import (
    MOST_SHAPES,
    locked,
    require_pages_within_limit,
    too_intricate,
)
from earned.ingest.formats.pdf.ink import Ink
from earned.ingest.formats.pdf.page import (
    BOLD_FONT,
    ITALIC_FONT,
    Page,
    Word,
    fragments,
    letter_reader,
)

ENGINE_LOCK = Lock()
"""PDFium is not thread-safe."""
INK_PIXELS, OCR_PIXELS = 1260, 2000
"""The long side of a rendered page."""
LINE_END_HYPHENS = "\x02\ufffe"
MOST_LINKS = 200
FEWEST_WORDS = 8
"""A page with ink and fewer words than this may be a picture."""


@dataclass
class _Run:
    """What the letters of one text object share."""

    style: Style
    baseline: float
    read: Callable[[str], str]
    grey: float | None
    is_unpainted: bool


def read_pages(data: bytes, what: str) -> list[Page]:
    """Empty if PDFium cannot open the file."""
    with ENGINE_LOCK:
        try:
            with closing(pdfium.PdfDocument(data)) as pdf:
                require_pages_within_limit(len(pdf), what)
                budget, shapes, pages = Budget(what), 0, []
                for page in pdf:
                    shapes += _shapes(page.raw, MOST_SHAPES - shapes)
                    if shapes > MOST_SHAPES:
                        raise too_intricate(what)
                    pages.append(_read_page(page, budget))
                return pages
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise locked(what) from error
            return []


def page_picture(data: bytes, index: int) -> bytes:
    """A page as a PGM file."""
    with ENGINE_LOCK, closing(pdfium.PdfDocument(data)) as pdf:
        greys = _render(pdf[index], OCR_PIXELS)
    return b"P5 %d %d 255\n" % greys.shape[::-1] + bytes(greys.tobytes())


def _shapes(page: Any, room: int) -> int:
    """Whatever a page draws that is not text, counted no further than just past `room`."""
    count, holders = 0, [(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)]
    while holders and count <= room:
        holder, size, item = holders.pop()
        for index in range(size(holder)):
            kind = raw.FPDFPageObj_GetType(drawn := item(holder, index))
            if kind == raw.FPDF_PAGEOBJ_FORM:
                holders.append((drawn, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject))
            if (count := count + (kind != raw.FPDF_PAGEOBJ_TEXT)) > room:
                break
    return count


def _render(page: Any, pixels: int) -> Any:
    with closing(
        page.render(pixels / max(page.get_size()), grayscale=True, draw_annots=False)
    ) as bitmap:
        return bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()


def _read_page(source: Any, budget: Budget) -> Page:
    with closing(source), closing(source.get_textpage()) as text:
        budget.spend(text.count_chars())
        placed = _Placing(source)
        found = list(_words(text.raw, placed))
        ink = Ink(_render(source, INK_PIXELS), INK_PIXELS / max(source.get_size()))
        has_picture = next(source.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) is not None
        # A scanner's own OCR lays unpainted text over the picture of the page.
        is_scanned = has_picture and sum(run.is_unpainted for _, run in found) > 0.9 * len(found)
        page, words = Page(source.get_height(), is_scanned=is_scanned), list[Word]()
        for word, run in found:
            is_legible = word.style.size >= SMALLEST_LEGIBLE and (
                is_scanned or not run.is_unpainted
            )
            if is_legible and ink.shows(word, run.grey):
                words.append(word)
            elif any(map(str.isalnum, word.text)):
                page.hidden.append(word.text)
        page.fragments = fragments(words)
        page.links = list(_links(source, words, placed))
        page.is_unread_picture = not ink.is_blank and len(words) < (
            FEWEST_WORDS if has_picture else 1
        )
        ink.mark_bullets(page.fragments)
        return page


class _Placing:
    """From a page's own coordinates to those of the page as shown, turned and cropped."""

    def __init__(self, page: Any) -> None:
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self._rotation = page.get_rotation()

    def __call__(self, x: float, y: float) -> tuple[float, float]:
        if self._rotation == 0:
            return x - self._left, self._top - y
        if self._rotation == 90:
            return y - self._bottom, x - self._left
        if self._rotation == 180:
            return self._right - x, y - self._bottom
        return self._top - y, self._right - x


def _words(text: Any, placed: _Placing) -> Iterator[tuple[Word, _Run]]:
    box, word, run, owner, spaces = raw.FS_RECTF(), None, None, None, 0
    for index, letter in _letters(text):
        if letter.isspace():
            spaces = (spaces or -1) if raw.FPDFText_IsGenerated(text, index) else max(spaces, 0) + 1
            continue
        text_object = raw.FPDFText_GetTextObject(text, index)
        address = ctypes.addressof(text_object.contents) if text_object else owner
        current = run if run and address == owner else _run(text, index, text_object, placed)
        raw.FPDFText_GetLooseCharBox(text, index, box)
        left, right = sorted((placed(box.left, box.top)[0], placed(box.right, box.bottom)[0]))
        letter = current.read(letter)
        if word and run and not spaces and _extends(word, run, current, left):
            if letter:
                word.text, word.tracking, word.right = word.text + letter, left - word.right, right
        elif letter:
            word = Word(letter, left, right, current.baseline, current.style, spaces)
            yield word, current
            spaces = 0
        run, owner = current, address


def _letters(text: Any) -> Iterator[tuple[int, str]]:
    """Where wide characters come as two halves, they are put together again."""
    half = 0
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        if 0xD800 <= code < 0xDC00:
            half = code
        elif 0xDC00 <= code < 0xE000:
            yield index, chr(0x10000 + ((half & 0x3FF) << 10) + (code & 0x3FF))
        elif code <= 0x10FFFF:
            yield index, "-" if chr(code) in LINE_END_HYPHENS else chr(code)


def _extends(word: Word, run: _Run, current: _Run, left: float) -> bool:
    is_alike = (current.style, current.is_unpainted) == (word.style, run.is_unpainted)
    is_level = abs(current.baseline - word.baseline) < 1
    return is_alike and is_level and -word.style.size < left - word.right < 0.3 * word.style.size


def _run(text: Any, index: int, text_object: Any, placed: _Placing) -> _Run:
    name, matrix = ctypes.create_string_buffer(128), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    raw.FPDFText_GetFillColor(text, index, *channels)
    font = name.value.decode("latin-1")
    red, green, blue, alpha = (channel.value for channel in channels)
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    mode = raw.FPDFTextObj_GetTextRenderMode(text_object)
    style = Style(
        size=round(size * 2) / 2,
        bold=bool(BOLD_FONT.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=bool(ITALIC_FONT.search(font)),
        colour=f"{red:02X}{green:02X}{blue:02X}",
    )
    is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
    return _Run(
        style=style,
        baseline=placed(x.value, y.value)[1],
        read=letter_reader(font),
        grey=0.3 * red + 0.59 * green + 0.11 * blue if is_filled else None,
        is_unpainted=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (is_filled and alpha < 16),
    )


def _links(page: Any, words: list[Word], placed: _Placing) -> Iterator[Link]:
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while position.value < MOST_LINKS and raw.FPDFLink_Enumerate(page.raw, position, link):
        address = ctypes.create_string_buffer(2048)
        raw.FPDFAction_GetURIPath(page.pdf.raw, raw.FPDFLink_GetAction(link), address, len(address))
        raw.FPDFLink_GetAnnotRect(link, box)
        across, down = zip(placed(box.left, box.top), placed(box.right, box.bottom), strict=True)
        label = " ".join(
            word.text
            for word in words
            if min(down) < word.baseline - word.style.size / 3 < max(down)
            and min(across) < (word.left + word.right) / 2 < max(across)
        )
        if address.value:
            yield Link(url=address.value.decode("utf-8", "replace"), label=label.strip(" ,|"))
