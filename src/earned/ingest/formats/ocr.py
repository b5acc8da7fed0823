"""Scans and photos. OCR takes about 800 MB, so it runs in a process of its own."""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from earned.domain.errors import EarnedError
from earned.ingest.document import Document, Style
from earned.ingest.formats.pdf.ink import Ink
from earned.ingest.formats.pdf.layout import lay_out
from earned.ingest.formats.pdf.page import Fragment, Page

INSTALL = 'pip install "earned[ocr]"'
SECONDS_A_PAGE = 120
PAGE_HEIGHT = 842


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def read_picture(data: bytes, what: str) -> Document:
    return lay_out(read_pages([data], what))


def read_pages(pictures: list[bytes], what: str) -> list[Page]:
    if not is_installed():
        raise EarnedError(
            f"The {what} is a scan or a photo, with no text to read; "
            f"use the original PDF or DOCX, give it as text (`earned transcribe`), "
            f"or add OCR with: {INSTALL}"
        )
    # -P keeps the worker's folder, where html.py would hide Python's own, off the import path.
    command = [sys.executable, "-P", str(Path(__file__).with_name("ocr_worker.py"))]
    try:
        result = subprocess.run(
            command,
            input=b"\n".join(map(b64encode, pictures)),
            capture_output=True,
            timeout=SECONDS_A_PAGE * len(pictures),
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise EarnedError(
            f"OCR could not read the {what}, which is damaged or needs more time or memory "
            "(about 1 GB) than there is; use the original PDF or DOCX."
        ) from error
    return [_page(found) for found in json.loads(result.stdout.splitlines()[-1])]


def _page(found: dict[str, Any]) -> Page:
    lines = [line for line in found["lines"] if line[0].strip()]
    scale = PAGE_HEIGHT / found["height"]
    usual = median([bottom - top for _, _, top, _, bottom in lines] or [1])
    page = Page(PAGE_HEIGHT, is_scanned=True)
    for text, left, top, right, bottom in lines:
        # A box's height depends on its letters, so only a far taller one means larger type.
        height = bottom - top if bottom - top > 1.6 * usual else usual
        style = Style(size=round(0.8 * height * scale))
        page.fragments.append(
            Fragment(
                text=text.strip(),
                left=left * scale,
                right=right * scale,
                baseline=((top + bottom) / 2 + 0.25 * height) * scale,
                style=style,
                last_style=style,
                size=max(style.size, 1),
                first_word_width=(right - left) * scale * len(text.split()[0]) / len(text),
            )
        )
    _ink(found, scale).mark_bullets(page.fragments)
    return page


def _ink(found: dict[str, Any], scale: float) -> Ink:
    greys = np.frombuffer(b64decode(found["greys"]), np.uint8).reshape(found["height"], -1)
    return Ink(greys, 1 / scale)
