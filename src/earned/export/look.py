"""The design as numbers, in points. PDF and DOCX both read them, which keeps the two alike."""

from collections.abc import Iterable
from dataclasses import dataclass

from earned.domain.design import Design, Paper, Typeface
from earned.domain.resume import Contact
from earned.export.blocks import Style

INK = "#1b1b1f"
MUTED = "#53565e"
RULE = "#c4c7cd"
PAPER_SIZES = {Paper.A4: (595.3, 841.9), Paper.LETTER: (612.0, 792.0)}
BULLET_INDENT = 12.0


@dataclass(frozen=True)
class Spacing:
    margin: float
    size: float
    leading: float
    """Line height over text size."""
    air: float
    """Scales the gaps between blocks."""


# Roomiest first. The last is as tight as a page can be and still be pleasant to read.
RESUME_SPACINGS = (
    Spacing(margin=56, size=10.5, leading=1.32, air=1.15),
    Spacing(margin=48, size=10, leading=1.3, air=1.0),
    Spacing(margin=45, size=10, leading=1.25, air=0.75),
    Spacing(margin=40, size=10, leading=1.2, air=0.55),
)
LETTER_SPACINGS = (
    Spacing(margin=68, size=11, leading=1.42, air=1.0),
    Spacing(margin=60, size=10.5, leading=1.34, air=0.85),
    Spacing(margin=50, size=10, leading=1.25, air=0.7),
)


@dataclass(frozen=True)
class TextStyle:
    size: float
    line_height: float
    above: float
    colour: str
    bold: bool
    keep_with_next: bool


@dataclass(frozen=True)
class Look:
    width: float
    height: float
    margin: float
    typeface: Typeface
    accent: str
    styles: dict[Style, TextStyle]
    muted: str = MUTED
    rule: str = RULE
    bullet_indent: float = BULLET_INDENT


def looks_of(design: Design, contact: Contact, spacings: Iterable[Spacing]) -> list[Look]:
    paper = design.paper_for(contact)
    return [_look(paper, design.typeface, design.accent, spacing) for spacing in spacings]


def _look(paper: Paper, typeface: Typeface, accent: str, spacing: Spacing) -> Look:
    # The serif faces look smaller than the sans at the same size.
    body = spacing.size + (0.5 if typeface is Typeface.SERIF else 0)

    def style(
        larger: float, above: float, colour: str = INK, *, bold: bool = False, keep: bool = False
    ) -> TextStyle:
        line_height = round((spacing.size + larger) * spacing.leading, 1)
        return TextStyle(
            body + larger, line_height, round(above * spacing.air, 1), colour, bold, keep
        )

    styles = {
        Style.NAME: TextStyle(24, 29, 0, accent, bold=True, keep_with_next=True),
        Style.HEADLINE: style(1.5, 0),
        Style.CONTACT: style(-1, 3, MUTED),
        Style.SECTION: style(2, 13, accent, bold=True, keep=True),
        Style.ENTRY: style(0.5, 7, bold=True, keep=True),
        Style.ENTRY_DETAIL: style(0, 0, keep=True),
        Style.TEXT: style(0, 4),
        Style.BULLET: style(0, 2.5),
        Style.DATE: style(0, 14, MUTED),
        Style.SUBJECT: style(0.5, 10, accent, bold=True),
        Style.PARAGRAPH: style(0, 10),
    }
    return Look(*PAPER_SIZES[paper], spacing.margin, typeface, accent, styles)
