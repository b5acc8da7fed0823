from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from earned.domain.resume import SectionKind
from earned.ingest.resume import resume_from_bytes


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def bullet(*runs):
    return paragraph(*runs, style="ListBullet")


def heading(text):
    return paragraph(run(text), style="Heading1")


def row(*cells):
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"


def read(*parts):
    document, file = docx.Document(), BytesIO()
    header = document.sections[0].header
    header.add_paragraph("Ana Ruiz")
    header.add_paragraph("ana@example.com | 555-0114")
    document.sections[0].footer.add_paragraph("Page 1 of 2")
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{''.join(parts)}</w:body>")
    document.save(file)
    return resume_from_bytes(file.getvalue())


ROLE = heading("Experience") + paragraph(run("Nurse, Elm Hospital, 2019 - 2021"))


def bullets(resume):
    return [bullet.text for bullet in resume.roles[0].bullets]


def test_contact_details_come_from_the_page_header():
    resume = read(ROLE)
    assert (resume.contact.name, resume.contact.phone) == ("Ana Ruiz", "555-0114")
    assert resume.lines() == ()


def test_tracked_changes_are_read_as_accepted():
    deleted = "<w:del><w:r><w:delText>40</w:delText></w:r></w:del>"
    moved = f"<w:moveFrom>{run(' daily')}</w:moveFrom>"
    changed = bullet(
        run("Trained "), deleted, f"<w:ins>{run('4')}</w:ins>", run(" students"), moved
    )
    assert bullets(read(ROLE, changed)) == ["Trained 4 students"]


def test_content_controls_count_once_filled_in():
    filled = f"<w:sdt><w:sdtContent>{bullet(run('Ran triage'))}</w:sdtContent></w:sdt>"
    prompt = filled.replace("<w:sdt>", "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>")
    assert bullets(read(ROLE, filled, prompt)) == ["Ran triage"]


def test_a_text_box_is_read_once_and_takes_no_text_from_the_role_it_floats_in():
    box = f"<w:txbxContent>{heading('Skills')}{paragraph(run('Epic'))}</w:txbxContent>"
    anchor = f"<w:r><w:drawing>{box}</w:drawing><w:Fallback>{box}</w:Fallback></w:r>"
    resume = read(ROLE, bullet(anchor, run("Ran triage")))
    assert bullets(resume) == ["Ran triage"]
    assert [line.text for line in resume.lines(SectionKind.SKILLS)] == ["Epic"]


def test_dates_in_a_cell_to_the_right_join_their_role():
    main = paragraph(run("Nurse, Elm Hospital")) + bullet(run("Ran triage"))
    resume = read(heading("Experience"), row(main, paragraph(run("2019 – 2021"))))
    assert (resume.roles[0].period.end, bullets(resume)) == ("2021", ["Ran triage"])


def test_invisible_runs_are_reported_but_white_on_colour_is_read():
    white = '<w:color w:val="FFFFFF"/>'
    hidden = run(" one", white) + run(" two", "<w:vanish/>") + run(" three", '<w:sz w:val="2"/>')
    shaded = run(" daily", white + '<w:shd w:fill="003366"/>')
    resume = read(ROLE, bullet(run("Ran triage"), hidden, shaded))
    assert bullets(resume) == ["Ran triage daily"]
    assert resume.notices[0].endswith("“one two three”")
