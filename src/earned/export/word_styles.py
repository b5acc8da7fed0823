"""The design as Word styles, so that the user can restyle a whole file from the style gallery."""

from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_LINE_SPACING, WD_TAB_ALIGNMENT
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Pt, RGBColor
from docx.styles.style import ParagraphStyle

from earned.domain.design import Typeface
from earned.export.blocks import Style
from earned.export.look import Look, TextStyle

# A Word file names its fonts and carries none, so these are faces that every reader has.
FONTS = {Typeface.SANS: "Calibri", Typeface.SERIF: "Times New Roman"}
STYLE_NAMES = {
    Style.NAME: "Title",
    Style.HEADLINE: "Subtitle",
    Style.CONTACT: "Contact",
    Style.SECTION: "Heading 1",
    Style.ENTRY: "Heading 2",
    Style.ENTRY_DETAIL: "Entry Detail",
    Style.TEXT: "Normal",
    Style.BULLET: "List Bullet",
    Style.DATE: "Date",
    Style.SUBJECT: "Subject Line",
    Style.PARAGRAPH: "Body Text",
}
ASIDE_STYLE = "Entry Aside"
RULES = {Style.SECTION: ("bottom", 1), Style.DATE: ("top", 18)}
"""The side a style's rule is on, and its distance from the text."""
BULLET_LIST_ID = 1


def define_styles(file: WordFile, look: Look) -> None:
    for style, name in STYLE_NAMES.items():
        word_style = _blank_style(file, name)
        if style in RULES:
            _add_rule(word_style, *RULES[style], look.rule)
        if style in (Style.ENTRY, Style.ENTRY_DETAIL):
            right_edge = Pt(look.width - 2 * look.margin)
            word_style.paragraph_format.tab_stops.add_tab_stop(right_edge, WD_TAB_ALIGNMENT.RIGHT)
        _set_text(word_style, look.styles[style], FONTS[look.typeface])
    for level, style in enumerate((Style.SECTION, Style.ENTRY)):
        properties = file.styles[STYLE_NAMES[style]].element.pPr
        properties.append(parse_xml(f'<w:outlineLvl {nsdecls("w")} w:val="{level}"/>'))
    aside = file.styles.add_style(ASIDE_STYLE, WD_STYLE_TYPE.CHARACTER).font
    aside.bold, aside.size = False, Pt(look.styles[Style.TEXT].size)
    aside.color.rgb = _colour(look.muted)
    _define_bullets(file, look)


def _blank_style(file: WordFile, name: str) -> ParagraphStyle:
    """The named style, without the theme fonts, borders and spacing of the template."""
    if name not in file.styles:
        added = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name == "Date")
        added.base_style, added.quick_style = file.styles["Normal"], True
    style: ParagraphStyle = file.styles[name]
    for properties in style.element.xpath("w:pPr | w:rPr"):
        style.element.remove(properties)
    return style


def _set_text(style: ParagraphStyle, text: TextStyle, font: str) -> None:
    style.font.name, style.font.size, style.font.bold = font, Pt(text.size), text.bold
    style.font.color.rgb = _colour(text.colour)
    paragraph = style.paragraph_format
    paragraph.space_before, paragraph.space_after = Pt(text.above), Pt(0)
    paragraph.line_spacing = Pt(text.line_height)
    paragraph.line_spacing_rule = WD_LINE_SPACING.EXACTLY
    paragraph.keep_with_next, paragraph.widow_control = text.keep_with_next, True


def _add_rule(style: ParagraphStyle, side: str, distance: int, colour: str) -> None:
    line = f'<w:{side} w:val="single" w:sz="4" w:space="{distance}" w:color="{colour[1:]}"/>'
    style.element.get_or_add_pPr().append(parse_xml(f"<w:pBdr {nsdecls('w')}>{line}</w:pBdr>"))


def _define_bullets(file: WordFile, look: Look) -> None:
    """Swap the template's Symbol-font bullet, which text extraction garbles, for a real "•"."""
    numbering = file.part.numbering_part.element
    list_id = numbering.num_having_numId(BULLET_LIST_ID).abstractNumId.val
    (level,) = numbering.xpath(f'w:abstractNum[@w:abstractNumId="{list_id}"]/w:lvl')
    indent = Pt(look.bullet_indent).twips
    bullet = f"""<w:lvl {nsdecls("w")} w:ilvl="0">
        <w:start w:val="1"/><w:numFmt w:val="bullet"/><w:pStyle w:val="ListBullet"/>
        <w:lvlText w:val="•"/><w:lvlJc w:val="left"/>
        <w:pPr><w:ind w:left="{indent}" w:hanging="{indent - Pt(2).twips}"/></w:pPr>
        <w:rPr><w:color w:val="{look.accent[1:]}"/></w:rPr>
    </w:lvl>"""
    level.getparent().replace(level, parse_xml(bullet))
    style = file.styles[STYLE_NAMES[Style.BULLET]]
    style.element.pPr.get_or_add_numPr().get_or_add_numId().val = BULLET_LIST_ID
    style.paragraph_format.keep_together = True


def _colour(hex_colour: str) -> RGBColor:
    return RGBColor.from_string(hex_colour[1:])
