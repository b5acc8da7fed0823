from io import BytesIO

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.resume import Contact, Resume
from earned.export import typesetting
from earned.export.pdf import letter_pdf, resume_pdf
from tests.machine import missing

ONE_PAGE = Design(resume_pages=1)
LONG_BULLET = "Kept careful notes on every patient and handed them over in person. " * 12


def opened(pdf):
    return pdfplumber.open(BytesIO(pdf.data))


def text_of(pdf):
    return "\n".join(page.extract_text() for page in opened(pdf).pages)


def numbered(count):
    return [f"Finished task {number}." for number in range(count)]


@pytest.mark.parametrize("typeface", ["sans", "serif"])
def test_text_prints_as_typed(make_resume, typeface):
    typed = [
        "Ran verification of office workflows with <1% error, graded 1A* in C# for $5 @scale",
        '#panic("x") *bold* _it_ $x^2$ `raw` // gone? <label> \\n -- ... ~ "quoted"',
        "= Not a heading",
    ]
    pdf = resume_pdf(make_resume(*typed, name="Zoë Nguyễn Жукова"), Design(typeface=typeface))
    lines = text_of(pdf).splitlines()
    assert lines[0] == "Zoë Nguyễn Жукова"
    assert [line[2:] for line in lines if line.startswith("• ")] == typed
    assert all(len(character["text"]) == 1 for character in opened(pdf).chars), "a ligature"


@settings(max_examples=25)
@given(st.text(st.characters(max_codepoint=0x17E), max_size=60))
def test_any_latin_text_can_be_printed(name):
    assert resume_pdf(Resume(contact=Contact(name=name)), Design()).pages == 1


@pytest.mark.parametrize(
    ("design", "phone", "width", "font"),
    [
        (Design(), "(503) 555-0101", 612, "SourceSansPro"),
        (Design(typeface="serif"), "+44 7700 900101", 595, "LibertinusSerif"),
    ],
)
def test_paper_and_typeface(make_resume, design, phone, width, font):
    page = opened(resume_pdf(make_resume(phone=phone), design)).pages[0]
    assert round(page.width) == width
    assert all(font in character["fontname"] for character in page.chars)


def test_the_name_takes_the_accent(resume):
    first = opened(resume_pdf(resume, Design(accent="#990033"))).chars[0]
    assert [round(share * 255) for share in first["non_stroking_color"]] == [0x99, 0, 0x33]


def test_lines_break_between_words_and_stay_on_the_page(make_resume):
    pdf = resume_pdf(make_resume("on-call follow-up " * 30, "x" * 400), Design())
    assert "-\n" not in text_of(pdf)
    assert max(character["x1"] for character in opened(pdf).chars) < 612 - 50


def test_system_fonts_are_scanned_only_when_needed(make_resume, monkeypatch):
    scans, scan = [], typesetting.installed_fonts
    monkeypatch.setattr(typesetting, "installed_fonts", lambda: scans.append(1) or scan())
    resume_pdf(make_resume(name="Zoë Жукова"), Design())
    assert not scans
    try:
        pdf = resume_pdf(make_resume(name="山田 花子"), Design())
    except EarnedError:
        missing("A CJK font")
    assert "山田 花子" in text_of(pdf)
    assert scans


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("山田", r'"山" \(U\+5C71\); install Noto Sans CJK'),
        ("மீனா", "install Noto Sans Tamil"),
        ("Ada 🚀", "install Noto Color Emoji"),
        ("Ada \uf8f0", r"U\+F8F0.*icon font; delete it"),
    ],
)
def test_a_missing_font_is_named(make_resume, monkeypatch, name, message):
    monkeypatch.setattr(typesetting, "installed_fonts", typesetting.bundled_fonts)
    with pytest.raises(EarnedError, match=message):
        resume_pdf(make_resume(name=name), Design())


def test_spacing_tightens_to_meet_the_limit(make_resume):
    roomy = resume_pdf(make_resume(*numbered(5)), ONE_PAGE)
    tight = resume_pdf(make_resume(*numbered(42)), ONE_PAGE)
    assert (tight.pages, len(opened(tight).pages), tight.notice) == (1, 1, "")
    assert opened(tight).chars[0]["x0"] < opened(roomy).chars[0]["x0"]


def test_over_the_limit_the_least_relevant_bullets_are_named_and_nothing_is_cut(make_resume):
    bullets = numbered(48)
    order = [f"b{number}" for number in reversed(range(48))]
    pdf = resume_pdf(make_resume(*bullets), ONE_PAGE, order)
    count = len(pdf.removable)
    assert pdf.pages == len(opened(pdf).pages) == 2
    assert text_of(pdf).count("Finished task") == 48
    assert set(pdf.removable) == set(order[:count])
    assert "“Finished task 47.”" in pdf.notice
    assert resume_pdf(make_resume(*bullets[:-count]), ONE_PAGE).pages == 1
    assert resume_pdf(make_resume(*bullets[: 49 - count]), ONE_PAGE).pages == 2


def test_bullets_that_need_not_go_are_spared(make_resume):
    resume = make_resume(LONG_BULLET, *numbered(41))
    assert resume_pdf(resume, ONE_PAGE, ["b1", "unknown", "b0", "b2"]).removable == ("b0",)


def test_says_so_when_no_removal_is_enough(make_resume):
    pdf = resume_pdf(make_resume(*numbered(60)), ONE_PAGE, ["b0"])
    assert pdf.removable == ()
    assert pdf.notice.endswith("nothing was cut. Shorten it or raise the limit.")


def test_a_letter_has_the_letterhead_and_every_word(letter, resume, job, today):
    assert text_of(letter_pdf(letter, resume, job, Design(), today)).splitlines() == [
        "Ada Sample",
        "ada@example.com | (503) 555-0101 | example.com/ada",
        "March 4, 2026",
        "Application for Charge Nurse at Fernhill Clinic",
        *filter(None, letter.text.splitlines()),
    ]


@pytest.mark.parametrize(("paragraphs", "pages"), [(5, 1), (8, 2)])
def test_a_long_letter_tightens_and_is_never_cut(letter, resume, job, today, paragraphs, pages):
    long = letter.model_copy(update={"paragraphs": (LONG_BULLET,) * paragraphs})
    pdf = letter_pdf(long, resume, job, Design(), today)
    assert (pdf.pages, "shorten it" in pdf.notice) == (pages, pages > 1)
    assert text_of(pdf).count("careful") == 12 * paragraphs


def test_metadata_names_only_the_applicant(resume):
    pdf = resume_pdf(resume, Design())
    metadata = opened(pdf).metadata
    assert (metadata["Title"], metadata["Author"]) == ("Ada Sample – Resume", "Ada Sample")
    assert b"earned" not in pdf.data.lower()
    assert pdf.data == resume_pdf(resume, Design()).data
