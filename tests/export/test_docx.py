from io import BytesIO
from zipfile import ZipFile

import docx

from earned.domain.design import Design
from earned.export.docx import letter_docx, resume_docx


def opened(data):
    return docx.Document(BytesIO(data))


def test_every_paragraph_has_a_real_style(resume):
    paragraphs = opened(resume_docx(resume, Design())).paragraphs
    assert [(paragraph.style.name, paragraph.text) for paragraph in paragraphs] == [
        ("Title", "Ada Sample"),
        ("Contact", "ada@example.com | (503) 555-0101 | example.com/ada"),
        ("Heading 1", "Experience"),
        ("Heading 2", "Staff Nurse\tMar 2020 – Present"),
        ("Entry Detail", "Juniper Hospital\tSalem, OR"),
        ("List Bullet", "Cared for 6 patients a shift"),
        ("List Bullet", "Trained 12 new nurses"),
        ("Heading 1", "Key Skills"),
        ("Normal", "Clinical: triage, wound care"),
    ]
    assert [link.url for link in paragraphs[1].hyperlinks] == [
        "mailto:ada@example.com",
        "https://www.example.com/ada/",
    ]


def test_bullets_are_a_real_list(resume):
    file = opened(resume_docx(resume, Design()))
    numbering = file.part.numbering_part.element
    list_id = file.styles["List Bullet"].element.pPr.numPr.numId.val
    abstract = numbering.num_having_numId(list_id).abstractNumId.val
    marker = f'w:abstractNum[@w:abstractNumId="{abstract}"]/w:lvl/w:lvlText/@w:val'
    assert numbering.xpath(marker) == ["•"]


def test_the_design_is_applied(resume):
    file = opened(resume_docx(resume, Design(paper="a4", typeface="serif", accent="#990033")))
    heading = file.styles["Heading 1"].font
    assert (heading.name, str(heading.color.rgb)) == ("Times New Roman", "990033")
    assert round(file.sections[0].page_width.mm) == 210


def test_spacing_tightens_as_in_the_pdf(make_resume):
    files = [opened(resume_docx(make_resume(*["Did it"] * n), Design())) for n in (2, 42)]
    assert [file.sections[0].left_margin.pt for file in files] == [56, 40]


def test_text_stays_text_and_needs_no_installed_font(make_resume):
    file = opened(resume_docx(make_resume("<w:b/> & <1%\x00 verified", name="மீனா 山田"), Design()))
    assert file.paragraphs[0].text == "மீனா 山田"
    assert file.paragraphs[5].text == "<w:b/> & <1% verified"


def test_a_letter_has_every_word(letter, resume, job, today):
    paragraphs = opened(letter_docx(letter, resume, job, Design(), today)).paragraphs
    body = [paragraph.text for paragraph in paragraphs if paragraph.style.name == "Body Text"]
    assert "\n\n".join(body) + "\n" == letter.text


def test_metadata_names_only_the_applicant(resume):
    data = resume_docx(resume, Design())
    properties = opened(data).core_properties
    assert (properties.title, properties.author) == ("Ada Sample – Resume", "Ada Sample")
    assert (properties.comments, properties.created) == ("", None)
    archive = ZipFile(BytesIO(data))
    content = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"earned" not in content
    assert b"python-docx" not in content
