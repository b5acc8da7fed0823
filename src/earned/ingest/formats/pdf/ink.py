"""A page as it looks, for what its text cannot tell: what is invisible, and drawn bullets."""

from collections.abc import Sequence
from statistics import median

import numpy as np
from numpy.typing import NDArray

from earned.ingest.formats.pdf.page import Fragment, Word
from earned.ingest.formats.pdf.rows import by_baseline

FAINTEST_CONTRAST = 16
"""Of 255. Lighter than this against its background, text cannot be read."""
BULLET_CONTRAST = 40
BULLET_REACH = 2.4
"""How far left of its text a bullet may stand, in ems."""


class Ink:
    def __init__(self, greys: NDArray[np.uint8], scale: float) -> None:
        self._greys, self._scale = greys, scale

    @property
    def is_blank(self) -> bool:
        return int(np.ptp(self._greys)) < FAINTEST_CONTRAST

    def shows(self, word: Word, grey: float | None = None) -> bool:
        """False if the word is off the page, covered, or the `grey` of what lies behind it."""
        em = word.style.size
        box = self._box(word.left, word.right, word.baseline - 0.9 * em, word.baseline + 0.3 * em)
        if not box.size or int(box.max()) - int(box.min()) < FAINTEST_CONTRAST:
            return False
        if grey is None:
            return True
        # Other text may lie in the same place, so compare with the background itself.
        around = self._box(
            word.left - em / 2,
            word.right + em / 2,
            word.baseline - 1.2 * em,
            word.baseline + em / 2,
        )
        return abs(int(np.bincount(around.ravel()).argmax()) - grey) >= FAINTEST_CONTRAST

    def mark_bullets(self, fragments: Sequence[Fragment]) -> None:
        """A mark beside large type adorns a heading, and is no bullet."""
        usual = median([fragment.size for fragment in fragments] or [0])
        for row in by_baseline(fragments):
            for end, fragment in zip([0, *(one.right + 1 for one in row)], row, strict=False):
                limit = max(end, fragment.left - BULLET_REACH * fragment.size)
                fragment.has_bullet = fragment.size < 1.25 * usual and self._has_dot(
                    fragment, limit
                )

    def _has_dot(self, fragment: Fragment, limit: float) -> bool:
        """Whether the nearest mark on the left is small and level with the letters."""
        em, baseline = fragment.size, fragment.baseline
        box = self._box(limit, fragment.left - 0.15 * em, baseline - 0.9 * em, baseline + 0.3 * em)
        if not box.size or int(box.max()) - int(box.min()) < BULLET_CONTRAST:
            return False
        marked = np.abs(box.astype(int) - np.bincount(box.ravel()).argmax()) >= BULLET_CONTRAST
        columns = np.flatnonzero(marked.any(axis=0))
        if not columns.size:
            return False
        nearest = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)[-1]
        rows = np.flatnonzero(marked[:, nearest].any(axis=1))
        is_inside = rows[0] > 0 and rows[-1] < len(marked) - 1 and nearest[0] > 0
        width, height = len(nearest) / self._scale / em, (np.ptp(rows) + 1) / self._scale / em
        return bool(is_inside and 0.12 < width < 0.85 and height < 0.72)

    def _box(self, left: float, right: float, top: float, bottom: float) -> NDArray[np.uint8]:
        x0, x1, y0, y1 = (max(0, int(edge * self._scale)) for edge in (left, right, top, bottom))
        return self._greys[y0 : y1 + 1, x0 : x1 + 1] if x1 and y1 else self._greys[:0]
