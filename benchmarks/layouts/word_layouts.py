"""Layouts as people build them in Word."""

from docx import Document
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.shared import Inches, Pt


def write(holder, text, *, bold=False, size=11, style=None):
    paragraph = holder.add_paragraph(style=style)
    run = paragraph.add_run(text)
    run.bold, run.font.size = bold, Pt(size)
    paragraph.paragraph_format.space_after = Pt(2)
    return paragraph


def bullets(holder, items):
    for item in items:
        write(holder, item, style="List Bullet")


def tabs_and_page_header(person):
    document = Document()
    header = document.sections[0].header
    write(header, person["name"], bold=True, size=18)
    write(header, f"{person['email']} | {person['phone']} | {person['place']}")
    write(document, "PROFESSIONAL EXPERIENCE", bold=True)
    for role in person["roles"]:
        write(document, "")
        line = write(document, f"{role['employer']}, {role['place']}\t{role['months']}", bold=True)
        line.paragraph_format.tab_stops.add_tab_stop(Inches(6), WD_TAB_ALIGNMENT.RIGHT)
        write(document, role["title"])
        bullets(document, role["bullets"])
    write(document, "")
    write(document, "EDUCATION", bold=True)
    write(document, f"{person['degree']} – {person['school']}, {person['graduated']}")
    return document


def date_table(person):
    document = Document()
    document.add_heading(person["name"], 0)
    write(document, f"Email: {person['email']}     Phone: {person['phone']}")
    document.add_heading("Work experience", 1)
    table = document.add_table(0, 2)
    table.autofit = False
    table.columns[0].width, table.columns[1].width = Inches(1.2), Inches(4.8)
    for role in person["roles"]:
        dates, text = table.add_row().cells
        write(dates, role["months"])
        write(text, role["title"], bold=True)
        write(text, f"{role['employer']} ({role['place']})")
        bullets(text, role["bullets"])
    document.add_heading("Education", 1)
    write(document, f"{person['graduated']}\t{person['degree']}\n\t{person['school']}")
    return document


def sidebar_table(person):
    document = Document()
    table = document.add_table(0, 2)
    table.autofit = False
    table.columns[0].width, table.columns[1].width = Inches(2.2), Inches(4)
    side, main = table.add_row().cells
    for heading, lines in (
        ("CONTACT", [person["email"], person["phone"]]),
        ("EDUCATION", [person["school"], person["degree"], str(person["graduated"])]),
        ("SKILLS", person["skills"]),
    ):
        write(side, heading, bold=True, size=12)
        for line in lines:
            write(side, line, size=9)
    write(main, person["name"], size=26)
    write(main, person["summary"])
    write(main, "EXPERIENCE", bold=True, size=12)
    for role in person["roles"]:
        write(main, role["years"], size=9)
        write(main, f"{role['title']} • {role['employer']}", bold=True)
        bullets(main, role["bullets"])
    return document


def typed_by_hand(person):
    """No styles: spaces for alignment, typed dashes and empty paragraphs."""
    document = Document()
    lines = [person["name"].upper(), person["place"], f"{person['phone']}   {person['email']}"]
    lines += ["", "Work History:"]
    for role in person["roles"]:
        lines += ["", f"{role['title']}{' ' * 30}{role['months']}", role["employer"]]
        lines += [f"-{bullet}" for bullet in role["bullets"]]
    lines += ["", "Education:", "", person["school"], f"{person['degree']}, {person['graduated']}"]
    for line in lines:
        write(document, line)
    return document


def application_form(person):
    document = Document()
    write(document, f"Name: {person['name']}", bold=True, size=14)
    write(document, f"E-mail: {person['email']}")
    document.add_heading("Employment History", 2)
    for role in person["roles"]:
        table = document.add_table(0, 2, "Table Grid")
        fields = {"Employer": role["employer"], "Job title": role["title"], "Dates": role["months"]}
        for label, value in fields.items():
            left, right = table.add_row().cells
            left.text, right.text = label, value
        write(document, "Responsibilities", bold=True)
        bullets(document, role["bullets"])
    document.add_heading("Qualifications", 2)
    table = document.add_table(0, 3, "Table Grid")
    study = (person["degree"], person["school"], str(person["graduated"]))
    for row in (("Qualification", "Institution", "Year"), study):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    return document


LAYOUTS = (tabs_and_page_header, date_table, sidebar_table, typed_by_hand, application_form)
