"""A PDF goes through PDFium, then pdfminer if that fails, then OCR for pages that are pictures."""

import re

from earned.ingest.document import Document
from earned.ingest.formats.pdf import pdfium
from earned.ingest.formats.pdf.guards import damaged, require_sound
from earned.ingest.formats.pdf.layout import lay_out
from earned.ingest.formats.pdf.page import Page

UNMAPPED = re.compile(r"[\x00-\x1f\x80-\x9f\ufffd]")


def read_pdf(data: bytes, what: str) -> Document:
    require_sound(data, what)
    pages = pdfium.read_pages(data, what)
    if not _is_readable(pages) and not any(page.hidden for page in pages):
        from earned.ingest.formats.pdf import miner

        second = miner.read_pages(data, what)
        pages = second if _is_readable(second) else pages
    if not pages:
        raise damaged(what)
    return lay_out(_with_pictures_read(pages, data, what))


def _is_readable(pages: list[Page]) -> bool:
    """A font with no map to Unicode gives control characters in place of letters."""
    text = "".join(fragment.text for page in pages for fragment in page.fragments)
    return len(UNMAPPED.findall(text)) < 0.1 * len(text)


def _with_pictures_read(pages: list[Page], data: bytes, what: str) -> list[Page]:
    unread = [
        index
        for index, page in enumerate(pages)
        if page.is_unread_picture or (page.fragments and not _is_readable([page]))
    ]
    if not unread:
        return pages
    from earned.ingest.formats import ocr

    if len(unread) < len(pages) and not ocr.is_installed():
        return pages  # The text pages are still worth having; the reader is told of the rest.
    pictures = [pdfium.page_picture(data, index) for index in unread]
    read = dict(zip(unread, ocr.read_pages(pictures, what), strict=True))
    return [read.get(index, page) for index, page in enumerate(pages)]
