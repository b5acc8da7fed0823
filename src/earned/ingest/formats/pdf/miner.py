"""The second engine: pdfminer, through pdfplumber. It is slower, and cannot see the page."""

import logging
import re
from io import BytesIO
from typing import Any

import pdfplumber

from earned.domain.errors import EarnedError
from earned.ingest.document import SMALLEST_LEGIBLE, Budget, Style
from earned.ingest.formats.pdf.guards import require_pages_within_limit
from earned.ingest.formats.pdf.page import (
    BOLD_FONT,
    ITALIC_FONT,
    Page,
    Word,
    fragments,
    letter_reader,
)

# It logs each oddity of a damaged file, and the user needs only our one sentence.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
NEAR_WHITE = 0.94


def read_pages(data: bytes, what: str) -> list[Page]:
    """Empty if pdfminer cannot open the file."""
    try:
        with pdfplumber.open(BytesIO(data)) as pdf:
            require_pages_within_limit(len(pdf.pages), what)
            budget = Budget(what)
            return [_read_page(page, budget) for page in pdf.pages]
    except EarnedError:
        raise
    except Exception:  # On a damaged file, pdfminer raises errors of every type.
        return []


def _read_page(source: Any, budget: Budget) -> Page:
    budget.spend(len(source.chars))
    page, words = Page(float(source.height)), []
    extra = ["fontname", "size", "non_stroking_color"]
    for found in source.extract_words(
        x_tolerance_ratio=0.15, use_text_flow=True, extra_attrs=extra
    ):
        font, size = str(found["fontname"]), round(found["size"] * 2) / 2
        text = "".join(map(letter_reader(font), re.sub(r"\(cid:\d+\)", "\ufffd", found["text"])))
        style = Style(size, bool(BOLD_FONT.search(font)), bool(ITALIC_FONT.search(font)))
        is_on_page = (
            found["x1"] > 0
            and found["x0"] < source.width
            and 0 < found["bottom"] < page.height + size
        )
        if size < SMALLEST_LEGIBLE or not is_on_page or _is_white(found["non_stroking_color"]):
            page.hidden.append(text)
        elif text:
            words.append(Word(text, found["x0"], found["x1"], found["bottom"] - size / 5, style))
    page.fragments = fragments(words)
    return page


def _is_white(colour: tuple[Any, ...] | None) -> bool:
    channels = [channel for channel in colour or () if isinstance(channel, int | float)]
    if len(channels) == 4:  # CMYK
        channels = [1 - channel for channel in channels]
    return min(channels, default=0) > NEAR_WHITE
