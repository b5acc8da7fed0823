import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from earned.domain.errors import EarnedError
from earned.ingest.files import read_content, read_text

TEXT = "Zoë’s café – £5\n\n- Naïve résumé\n"


def zipped(name, content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    file = tmp_path / "misnamed.pdf"
    file.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(file, "letter") == TEXT


def test_one_symbol_among_much_markup_is_still_utf8():
    text = "### <span>a</span> <!-- b -->\n" * 40 + "Scores™"
    assert read_content(text.encode(), "resume") == text


def test_a_saved_page_is_reduced_to_its_text(tmp_path):
    file = tmp_path / "job.html"
    file.write_text(
        "<!DOCTYPE html><title>x</title><script>let a</script><nav><a>Home</a></nav><h1>Nurse</h1>"
        "<p>Care for\n <b>older</b> people &amp; families<div hidden><p>Secret</div>"
        "<ul><li><p>RN licence<li>Nights</ul>",
        "utf-8",
    )
    expected = "Nurse\nCare for older people & families\n- RN licence\n- Nights"
    assert read_text(file, "posting") == expected


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(EarnedError, match=r"posting .*nowhere\.txt cannot be opened"):
        read_text(tmp_path / "nowhere.txt", "posting")
    with pytest.raises(EarnedError, match="is a folder"):
        read_text(tmp_path, "posting")


def pdf_bomb():
    packed = zlib.compress(zlib.compress(b" " * 60_000_000, 1))
    return b"%PDF-1.4\n1 0 obj<<>>stream\n" + packed + b"\nendstream endobj\n%%EOF"


BAD_FILES = {
    "no visible text": lambda: b" \n",
    "limit of 10 MB": lambda: b"a" * 10_000_001,
    "limit is 200,000": lambda: b"word " * 40_001,
    "limit of 200,000": lambda: b"<html>" + b"<p>many words" * 30_000,
    "not a file that Earned can read": lambda: bytes(range(256)) * 20,
    r"old Word \(.doc\)": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "password": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "RTF": lambda: rb"{\rtf1 Ana}",
    "Apple Pages": lambda: zipped("Index/Document.iwa", "x"),
    "OpenDocument": lambda: zipped("content.xml", "x"),
    "no Word document": lambda: zipped("photo.txt", "x"),
    "incomplete DOCX": lambda: zipped("word/document.xml", "<a/>")[:-30],
    "limit of 50 MB": lambda: zipped("word/document.xml", b" " * 50_000_001),
    "far longer than 30 pages": lambda: zipped("word/document.xml", "<a/>" * 700_000),
    "incomplete PDF": lambda: b"%PDF-1.7\nnonsense\n%%EOF",
    "too large once unpacked": pdf_bomb,
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_gets_one_sentence_with_a_remedy(message):
    with pytest.raises(EarnedError, match=f"^The resume .*{message}.*; .+\\.$"):
        read_content(BAD_FILES[message](), "resume")
