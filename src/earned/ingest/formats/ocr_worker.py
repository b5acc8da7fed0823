"""The OCR process: one picture a line in, as base64; the text and its boxes out, as JSON."""

import json
import math
import sys
from base64 import b64decode, b64encode
from io import BytesIO
from statistics import median
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from rapidocr import RapidOCR

LONG_SIDE = 2000
SLIGHTEST_TILT = 0.2
"""In degrees."""


def read(engine: Any, data: bytes) -> dict[str, Any]:
    picture = ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA")
    picture.thumbnail((LONG_SIDE, LONG_SIDE))
    page = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    lines = _recognise(engine, page)
    slopes = [(box[1] - box[0]) for _, box in lines if box[1][0] - box[0][0] > LONG_SIDE / 10]
    tilt = median([math.degrees(math.atan2(down, across)) for across, down in slopes] or [0])
    if abs(tilt) > SLIGHTEST_TILT:
        page = page.rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")
        lines = _recognise(engine, page)
    return {
        "height": page.height,
        "greys": b64encode(page.tobytes()).decode("ascii"),
        "lines": [
            [text, *box.min(axis=0).tolist(), *box.max(axis=0).tolist()] for text, box in lines
        ],
    }


def _recognise(engine: Any, page: Image.Image) -> list[tuple[str, Any]]:
    found = engine(np.asarray(page.convert("RGB")), use_cls=False)
    return list(zip(found.txts, found.boxes, strict=True)) if found.txts else []


if __name__ == "__main__":
    ocr = RapidOCR()
    print(json.dumps([read(ocr, b64decode(line)) for line in sys.stdin.buffer]))
