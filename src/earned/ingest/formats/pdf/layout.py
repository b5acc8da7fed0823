"""From pages of placed text to paragraphs in reading order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from earned.ingest.document import Document
from earned.ingest.formats.pdf.columns import columns
from earned.ingest.formats.pdf.page import Fragment, Page
from earned.ingest.formats.pdf.paragraphs import paragraphs
from earned.ingest.formats.pdf.rows import by_baseline
from earned.ingest.formats.wrapping import PAGE_NUMBER

MARGIN = 0.11
"""The share of a page's height, at its top and its foot, where running text may stand."""
PAGE_LABEL = re.compile(r"(?i)\bpage \d|[-–—|·] \d ?(?:/|of) ?\d$|^last updated\b")


def lay_out(pages: Sequence[Page]) -> Document:
    # One tall page, so that a column carries on overleaf before the next column is read.
    fragments, top = list[Fragment](), 0.0
    for number, (page, kept) in enumerate(zip(pages, _without_running_text(pages), strict=True)):
        fragments += [replace(one, baseline=one.baseline + top, page=number) for one in kept]
        top += page.height
    blocks = []
    for column, is_beside in columns(fragments):
        found = paragraphs(column)
        for block in found[:1]:
            block.opens_column, block.spaced = is_beside, True
        blocks += found
    return Document(
        blocks,
        links=[link for page in pages for link in page.links],
        hidden=[text for page in pages for text in page.hidden],
        is_scanned=any(page.is_scanned for page in pages),
        unread_pages=[number for number, page in enumerate(pages, 1) if page.is_unread_picture],
    )


def _without_running_text(pages: Sequence[Page]) -> Iterator[list[Fragment]]:
    """Page numbers go, and so do headers and footers, but for the first to give contact details."""
    all_rows = [by_baseline(page.fragments) for page in pages]
    edges = [
        [row for row in rows[:2] + rows[2:][-2:] if _is_in_margin(row[0], page)]
        for rows, page in zip(all_rows, pages, strict=True)
    ]
    repeats = Counter(key for rows in edges for key in set(map(_repeat_key, rows)))
    name = max(pages[0].fragments, key=lambda one: one.size).text if pages[0].fragments else ""
    for number, (rows, edge, page) in enumerate(zip(all_rows, edges, pages, strict=True)):
        kept = []
        for row in rows:
            text = " ".join(fragment.text for fragment in row)
            is_edge, is_first = (
                row in edge,
                number == 0 and ("@" in text or row[0].baseline < page.height / 2),
            )
            repeats_name = len(name) > 5 and text.casefold().startswith(name.casefold())
            if is_edge and not is_first and (repeats[_repeat_key(row)] > 1 or repeats_name):
                continue
            is_outermost = row is rows[-1] or is_edge
            kept += [one for one in row if not (is_outermost and _is_page_label(one.text, row))]
        yield kept


def _is_in_margin(fragment: Fragment, page: Page) -> bool:
    return not MARGIN < fragment.baseline / page.height < 1 - MARGIN


def _repeat_key(row: list[Fragment]) -> tuple[str, int]:
    text = " ".join(fragment.text for fragment in row)
    return re.sub(r"\b\d\d?\b", "#", text), round(row[0].baseline / 3)


def _is_page_label(text: str, row: list[Fragment]) -> bool:
    is_number = PAGE_NUMBER.fullmatch(text) and (len(row) == 1 or not text.isdigit())
    return bool(is_number or (PAGE_LABEL.search(text) and "@" not in text and len(text) < 60))
