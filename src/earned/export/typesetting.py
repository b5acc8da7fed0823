"""Typst: fonts, page counts and the PDF itself."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import cast

import font_source_sans_pro
import typst

from earned.domain.errors import EarnedError
from earned.export.blocks import Document
from earned.export.look import Look

TEMPLATE = Path(__file__).parent / "templates" / "document.typ"
UNDRAWABLE = re.compile(
    r'the text `"(?:\\u\{(?P<code>\w+)\}|(?P<character>.)).*could not be displayed'
)
CJK_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")


@cache
def bundled_fonts() -> typst.Fonts:
    """Libertinus Serif and Source Sans Pro, which cover Latin, Greek and Cyrillic."""
    return typst.Fonts(include_system_fonts=False, font_paths=[font_source_sans_pro.font_directory])


def installed_fonts() -> typst.Fonts:
    """Not cached, so that a font installed on our advice is found without a restart."""
    return typst.Fonts(font_paths=[font_source_sans_pro.font_directory])


def fonts_for(document: Document, look: Look) -> typst.Fonts:
    """Fonts that can draw every character. The system's are scanned only when ours cannot."""
    for load in (bundled_fonts, installed_fonts):
        fonts = load()
        try:
            typeset(document, look, fonts)
        except typst.TypstError as error:
            if not (found := UNDRAWABLE.search(error.message)):
                raise
            character = found["character"] or chr(int(found["code"], 16))
        else:
            return fonts
    raise EarnedError(_missing_font_message(character))


def typeset(document: Document, look: Look, fonts: typst.Fonts) -> bytes:
    # PDF/UA is tagged for screen readers, and makes a missing glyph an error instead of a box.
    return cast(bytes, _compiler(document, look, fonts).compile(pdf_standards=["ua-1"]))


def count_pages(document: Document, look: Look, fonts: typst.Fonts) -> int:
    # One picture a page. Typst's `query` could count too, but it never frees its cache.
    pictures = _compiler(document, look, fonts).compile(format="svg")
    return len(pictures) if isinstance(pictures, list) else 1


def best_look(document: Document, looks: Sequence[Look], fonts: typst.Fonts) -> tuple[Look, int]:
    """The roomiest look that takes as few pages as the tightest, and that number of pages."""
    fewest = count_pages(document, looks[-1], fonts)
    roomier = (look for look in looks[:-1] if count_pages(document, look, fonts) <= fewest)
    return next(roomier, looks[-1]), fewest


def _compiler(document: Document, look: Look, fonts: typst.Fonts) -> typst.Compiler:
    inputs = {"document": json.dumps(asdict(document)), "look": json.dumps(asdict(look))}
    return typst.Compiler(TEMPLATE, font_paths=fonts, sys_inputs=inputs)


def _missing_font_message(character: str) -> str:
    code = f"U+{ord(character):04X}"
    if not (name := unicodedata.name(character, "")):
        return f"The text holds a symbol ({code}) that belongs to an icon font; delete it."
    script = name.split()[0]
    if script in CJK_SCRIPTS:
        font = "Noto Sans CJK"
    elif unicodedata.category(character)[0] in "LM":
        font = f"Noto Sans {script.title()}"
    else:
        font = "Noto Color Emoji" if ord(character) >= 0x1F000 else "Noto Sans Symbols"
    return f'No installed font can print "{character}" ({code}); install {font}, or remove it.'
