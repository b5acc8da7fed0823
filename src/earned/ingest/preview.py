"""A PDF as one picture, which any browser shows, a phone's included."""

from contextlib import closing
from io import BytesIO
from typing import Any

import pypdfium2 as pdfium
from PIL import Image

from earned.ingest.formats.pdf.pdfium import ENGINE_LOCK

LONG_SIDE, GAP = 1600, 24
GAP_COLOUR = "#8a8f98"
MOST_PAGES = 6


def stacked_pages(pdf: bytes) -> bytes:
    """The first pages, one above another, as a PNG."""
    with ENGINE_LOCK, closing(pdfium.PdfDocument(pdf)) as document:
        pages = [_drawn(document[index]) for index in range(min(len(document), MOST_PAGES))]
    size = max(page.width for page in pages), sum(page.height + GAP for page in pages) - GAP
    picture, top, file = Image.new("RGB", size, GAP_COLOUR), 0, BytesIO()
    for page in pages:
        picture.paste(page, (0, top))
        top += page.height + GAP
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()


def _drawn(page: Any) -> Image.Image:
    with closing(page), closing(page.render(LONG_SIDE / max(page.get_size()))) as bitmap:
        picture: Image.Image = bitmap.to_pil().convert("RGB")
    return picture
