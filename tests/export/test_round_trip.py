from io import BytesIO
from pathlib import Path

import pdfplumber
import pytest

from earned.domain.design import Design
from earned.export.docx import resume_docx
from earned.export.pdf import resume_pdf
from earned.ingest.resume import parse_resume, read_resume

EXAMPLES = Path(__file__).parents[2] / "examples"
WRAPPED = (
    "Ran verification of 1A* results with <1% error in C# for $5 @scale, then wrote a step-by-step "
    "follow-up guide that the on-call team in Oregon and Washington still uses every week"
)
TWO_PAGES = "Zoë Жукова\nzoe@example.com\n\nExperience\n" + "".join(
    f"\nAnalyst, Juniper Labs {year}\nJan {year} - Dec {year}\n"
    + "".join(f"- {WRAPPED} ({number})\n" for number in range(7))
    for year in range(2020, 2015, -1)
).replace("Labs 20", "Labs R")


def content(resume):
    entries = [
        (entry.label, entry.location, entry.period, [bullet.text for bullet in entry.bullets])
        for entry in resume.entries()
    ]
    return resume.contact, entries, [line.text for line in resume.lines()]


@pytest.mark.parametrize("typeface", ["sans", "serif"])
@pytest.mark.parametrize(
    "export", [lambda *both: resume_pdf(*both).data, resume_docx], ids=["pdf", "docx"]
)
@pytest.mark.parametrize(
    ("text", "bullets"),
    [((EXAMPLES / "resume.md").read_text("utf-8"), [5, 4, 2]), (TWO_PAGES, [7] * 5)],
    ids=["example", "two pages"],
)
def test_an_export_reads_back_the_same(text, bullets, export, typeface, tmp_path):
    resume, path = parse_resume(text), tmp_path / "resume"
    assert [len(role.bullets) for role in resume.roles] == bullets
    path.write_bytes(export(resume, Design(typeface=typeface)))
    assert content(read_resume(path)) == content(resume)


def test_the_example_pdf_is_up_to_date():
    def printed(data):
        # Not the bytes: they hold Typst's version and depend on which copy of a font it found.
        words = (
            pdfplumber.open(BytesIO(data))
            .pages[0]
            .extract_words(extra_attrs=["non_stroking_color"])
        )
        return [(w["text"], round(w["x0"]), round(w["x1"]), w["non_stroking_color"]) for w in words]

    fresh = resume_pdf(read_resume(EXAMPLES / "resume.md"), Design())
    assert fresh.pages == 1
    assert printed((EXAMPLES / "resume.pdf").read_bytes()) == printed(fresh.data), (
        "Run python examples/make_resume_pdf.py"
    )
