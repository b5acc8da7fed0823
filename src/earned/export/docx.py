"""The letter and the resume as Word files, built from real styles and lists."""

from datetime import date
from io import BytesIO

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from earned.domain.design import Design
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.export.blocks import Document, Run, Style, letter_document, resume_document
from earned.export.look import LETTER_SPACINGS, RESUME_SPACINGS, Look, looks_of
from earned.export.typesetting import best_look, bundled_fonts
from earned.export.word_styles import ASIDE_STYLE, STYLE_NAMES, define_styles

BODY_STYLES = (Style.ENTRY_DETAIL, Style.TEXT, Style.BULLET)


def letter_docx(letter: Letter, resume: Resume, job: Job, design: Design, today: date) -> bytes:
    document = letter_document(letter, resume, job, design.paper_for(resume.contact), today)
    return _word_file(document, looks_of(design, resume.contact, LETTER_SPACINGS))


def resume_docx(resume: Resume, design: Design) -> bytes:
    return _word_file(resume_document(resume), looks_of(design, resume.contact, RESUME_SPACINGS))


def _word_file(document: Document, looks: list[Look]) -> bytes:
    # Only Word can lay out a Word file, so take the spacing that the PDF needed.
    look, _ = best_look(document, looks, bundled_fonts())
    file = docx.Document()
    _describe(file, document)
    _set_page(file, look)
    define_styles(file, look)
    following = [block.style for block in document.blocks[1:]]
    for block, next_style in zip(document.blocks, [*following, None], strict=False):
        paragraph = file.add_paragraph(style=STYLE_NAMES[block.style])
        for run in block.runs:
            _add_run(paragraph, run)
        if block.aside:
            paragraph.add_run(f"\t{block.aside}", ASIDE_STYLE)
        # An entry with nothing under it must not chain itself to the next one.
        if block.style in (Style.ENTRY, Style.ENTRY_DETAIL) and next_style not in BODY_STYLES:
            paragraph.paragraph_format.keep_with_next = False
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def _describe(file: WordFile, document: Document) -> None:
    """Replace the template's author, dates, statistics and thumbnail with the applicant's name."""
    package = file.part.package
    for key, relation in list(package.rels.items()):
        if relation.reltype in (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES):
            del package.rels[key]
    properties = file.core_properties
    properties._element.clear()
    longest = 255  # Word's limit for a property.
    properties.title, properties.author = document.title[:longest], document.author[:longest]
    # Without this, Word opens the file in compatibility mode.
    for setting in file.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")


def _set_page(file: WordFile, look: Look) -> None:
    page = file.sections[0]
    page.page_width, page.page_height = Pt(look.width), Pt(look.height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(look.margin)
    page.header_distance = page.footer_distance = Pt(look.margin / 2)


def _add_run(paragraph: Paragraph, run: Run) -> None:
    if not run.text:
        return
    added = paragraph.add_run(run.text, "Strong" if run.strong else None)
    if run.url:
        target = paragraph.part.relate_to(run.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        added.element.addprevious(link)
        link.append(added.element)
