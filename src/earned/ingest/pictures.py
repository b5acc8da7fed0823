"""A scan's pages as JPEG files for a vision model."""

from io import BytesIO

from PIL import Image, ImageOps

from earned.domain.errors import EarnedError
from earned.ingest.files import PDF, require_file_within_limit
from earned.ingest.formats.pdf import pdfium
from earned.ingest.formats.pdf.guards import damaged, require_sound

LONGEST_SIDE = 2000
MOST_PIXELS = 70_000_000


def page_pictures(data: bytes) -> list[bytes]:
    require_file_within_limit(data, "scan")
    if not PDF.search(data[:1024]):
        return [_jpeg(data)]
    require_sound(data, "scan")
    if not (pages := len(pdfium.read_pages(data, "scan"))):
        raise damaged("scan")
    return [_jpeg(pdfium.page_picture(data, index)) for index in range(pages)]


def _jpeg(data: bytes) -> bytes:
    """Drawn afresh, which leaves behind where and with what a photo was taken."""
    try:
        with Image.open(
            BytesIO(data), formats=["PNG", "JPEG", "WEBP", "TIFF", "GIF", "PPM"]
        ) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise EarnedError(
            "The scan is damaged, too large or not a picture; give a PDF, PNG or JPEG."
        ) from error
    page, file = Image.new("L", upright.size, "white"), BytesIO()
    page.paste(upright, mask=upright)
    page.save(file, "JPEG", quality=85)
    return file.getvalue()
