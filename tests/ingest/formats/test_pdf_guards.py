import zlib
from base64 import a85encode

import pytest

from earned.domain.errors import EarnedError
from earned.ingest.files import read_pdf_text

WORDS = b"BT /F 12 Tf 72 700 Td (Ana Ruiz keeps the books for a small firm of joiners) Tj ET\n"
SPACES = zlib.compress(b" " * 20_000_000)


def page_of(content, filters=b""):
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        b"/Resources<</Font<</F %s>>>>>>" % font,
        b"<</Filter[%s]/Length %d>>stream\n%s\nendstream" % (filters, len(content), content),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def lzw_of_spaces(rounds):
    """Each code stands for one more space than the last, until the table is cleared."""
    codes = [(256, 12), (32, 9), *((code, (code + 1).bit_length()) for code in range(258, 4000))]
    bits = "".join(f"{code:0{width}b}" for code, width in codes * rounds)[3:]
    return int(bits.ljust(len(bits) // 8 * 8 + 8, "0"), 2).to_bytes(len(bits) // 8 + 1)


def test_text_in_an_old_filter_is_read():
    packed = a85encode(zlib.compress(WORDS)) + b"~>"
    assert "Ana Ruiz" in read_pdf_text(page_of(packed, b"/ASCII85Decode/FlateDecode"))


TOO_MUCH = {
    "ASCII85": lambda: page_of(a85encode(SPACES) + b"~>", b"/ASCII85Decode/FlateDecode"),
    "hex": lambda: page_of(SPACES.hex().encode() + b">", b"/AHx/Fl"),
    "LZW": lambda: page_of(lzw_of_spaces(3), b"/LZWDecode"),
    "run length": lambda: page_of(b"\x81 " * 200_000, b"/RunLengthDecode"),
    "shapes": lambda: page_of(zlib.compress(WORDS + b"9 9 1 1 re f\n" * 101_000), b"/FlateDecode"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_small_file_that_unpacks_to_too_much_is_refused(kind):
    with pytest.raises(EarnedError, match="too large once unpacked"):
        read_pdf_text(TOO_MUCH[kind]())
