import sys
from io import BytesIO

import pypdfium2
import pytest
import typst

from earned.domain.errors import EarnedError
from earned.domain.resume import SectionKind
from earned.ingest.files import read_pdf_text
from earned.ingest.formats import ocr
from earned.ingest.formats.pdf import pdfium
from earned.ingest.resume import resume_from_bytes

LONG = (
    "Redesigned the verification workflow for international transfers, cutting the paperwork "
    "of twelve departments by a third while keeping every inspection record intact"
)
NAME = '#text(22pt)[Ana Ruiz]\n\n#"ana@example.com"\n'
WORK = f"""
= Experience
*Charge Nurse* #h(1fr) Jan 2020 – Present \\ _Elm Hospital_
- {LONG}
- Trained 4 students

*Staff Nurse* #h(1fr) 2017 – 2019 \\ _Oak Clinic_
- Ran triage
"""
STUDY = "= Education\n*BSc Nursing* \\ Ash University \\ 2016\n= Skills\nEpic\n\nTriage\n"
ROLES = [
    ("Charge Nurse, Elm Hospital", "2020-01", [LONG, "Trained 4 students"]),
    ("Staff Nurse, Oak Clinic", "2017", ["Ran triage"]),
]


def pdf(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def roles(resume):
    return [
        (role.label, role.period.start, [bullet.text for bullet in role.bullets])
        for role in resume.roles
    ]


LAYOUTS = {
    "one column": NAME + WORK + STUDY,
    "drawn bullets": "#set list(marker: move(dy: 2pt, circle(radius: 1.5pt, fill: black)))\n"
    + (NAME + WORK + STUDY),
    "hyphenated": "#set page(width: 11cm)\n#set par(justify: true)\n" + NAME + WORK + STUDY,
    "dark sidebar": "#grid(columns: (4cm, 1fr), gutter: 1cm, block(fill: navy, inset: 6pt, "
    f"text(white)[{STUDY}]), [{NAME}{WORK}])",
    "right sidebar": f"{NAME}#grid(columns: (1fr, 4cm), gutter: 1cm, [{WORK}], [{STUDY}])",
    "across pages": "#set text(costs: (widow: 0%))\n#set page(width: 12cm, height: 8cm, "
    'margin: (x: 1cm, y: 1.2cm), footer-descent: 60%, numbering: "1 / 1")\n' + NAME + WORK + STUDY,
    "spaced headings": "#show heading: it => text(tracking: 3pt, upper(it))\n"
    + NAME
    + WORK
    + STUDY,
    "date margin": f"""{NAME}= Experience
        #grid(columns: (2cm, 1fr), gutter: 1.5em,
          [Jan 2020 – Present], [*Charge Nurse*, Elm Hospital #list[{LONG}][Trained 4 students]],
          [2017 – 2019], [*Staff Nurse*, Oak Clinic #list[Ran triage]])\n{STUDY}""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_resume(layout):
    resume = resume_from_bytes(pdf(LAYOUTS[layout]))
    assert (resume.contact.name, resume.contact.email) == ("Ana Ruiz", "ana@example.com")
    assert roles(resume) == ROLES
    assert resume.entries(SectionKind.EDUCATION)[0].label == "BSc Nursing, Ash University"
    assert [line.text for line in resume.lines()] == ["Epic", "Triage"]
    assert not resume.notices


@pytest.mark.parametrize(
    "hidden",
    [
        "#text(white)[Kubernetes]",
        "#text(1pt)[Kubernetes]",
        "#place(dx: -20cm)[Kubernetes]",
        "#box(fill: black, inset: 8pt)[Kubernetes]",
        "#place(dy: -1.7em, text(white)[Kubernetes])",
        "#place[Kubernetes] #place(dx: -9pt, dy: -4pt, rect(width: 5cm, height: 1cm, fill: white))",
    ],
)
def test_invisible_text_is_reported_and_is_no_evidence(hidden):
    resume = resume_from_bytes(pdf(f"{NAME}{WORK}\n{hidden}"))
    assert roles(resume) == ROLES
    assert "Kubernetes" not in str(resume.sections)
    assert resume.notices[0].endswith("is not evidence: “Kubernetes”")


def test_the_address_behind_link_text_is_kept():
    resume = resume_from_bytes(
        pdf(f'{NAME}\n#link("https://example.com/ana")[Portfolio site]{WORK}')
    )
    assert [(link.label, link.url) for link in resume.contact.links] == [
        ("Portfolio site", "https://example.com/ana")
    ]


def test_plain_text_keeps_order_and_loses_ligatures():
    assert f"Elm Hospital\n- {LONG}\n- Trained 4 students" in read_pdf_text(pdf(NAME + WORK))


def test_the_second_engine_reads_what_the_first_cannot(monkeypatch):
    monkeypatch.setattr(pdfium, "read_pages", lambda data, what: [])
    resume = resume_from_bytes(pdf(f"{NAME}{WORK}\n#text(white)[Kubernetes]"))
    assert roles(resume) == ROLES
    assert "Kubernetes" in resume.notices[0]


def test_cut_long_blank_and_locked_files_are_refused():
    whole = pdf(NAME + WORK)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    files = {
        "incomplete PDF": whole[: len(whole) * 9 // 10],
        "31 pages and the limit is 30": pdf("a #pagebreak()" * 30 + "a"),
        "no visible text": pdf("#v(1cm)"),
        "password": whole.replace(b"/Root", lock + b"/Root"),
    }
    for message, data in files.items():
        with pytest.raises(EarnedError, match=message):
            resume_from_bytes(data)


def scan(kind):
    file = BytesIO()
    pypdfium2.PdfDocument(pdf(NAME + WORK))[0].render().to_pil().save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PDF", "PNG", "JPEG"])
def test_without_ocr_a_scan_names_the_remedy(monkeypatch, kind):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(EarnedError, match=r"scan or a photo.*earned\[ocr\]"):
        resume_from_bytes(scan(kind))


STAND_IN_ENGINE = """
from types import SimpleNamespace
import numpy as np

LINES = ["Ana Ruiz", "EXPERIENCE", "Nurse, Elm Hospital, 2019 - 2021", "- Ran triage"]
TOPS = [99, 150, 175, 200]

def RapidOCR():
    boxes = [np.array([[50, y], [400, y], [400, y + 20], [50, y + 20]]) for y in TOPS]
    return lambda picture, use_cls: SimpleNamespace(txts=LINES, boxes=boxes)
"""


def test_ocr_runs_in_its_own_process_and_asks_for_confirmation(monkeypatch, tmp_path):
    (tmp_path / "rapidocr.py").write_text(STAND_IN_ENGINE, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    resume = resume_from_bytes(scan("PDF"))
    assert roles(resume) == [("Nurse, Elm Hospital", "2019", ["Ran triage"])]
    assert "confirm them" in resume.notices[0]
    assert "rapidocr" not in sys.modules
    with pytest.raises(EarnedError, match="OCR could not read"):
        resume_from_bytes(scan("PNG")[:200])
