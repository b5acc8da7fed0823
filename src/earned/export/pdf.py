"""The letter and the resume as PDF, fitted to their page limits without cutting a word."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from earned.domain.design import Design
from earned.domain.job import Job
from earned.domain.letter import Letter
from earned.domain.resume import Resume
from earned.export.blocks import letter_document, resume_document
from earned.export.look import LETTER_SPACINGS, RESUME_SPACINGS, looks_of
from earned.export.typesetting import best_look, count_pages, fonts_for, typeset

MOST_QUOTED = 8


@dataclass(frozen=True)
class Pdf:
    data: bytes
    pages: int
    notice: str = ""
    """What to tell the user when the document is over its page limit."""
    removable: tuple[str, ...] = ()
    """Ids of the bullets whose removal would meet the limit. They are all still in `data`."""


def letter_pdf(letter: Letter, resume: Resume, job: Job, design: Design, today: date) -> Pdf:
    document = letter_document(letter, resume, job, design.paper_for(resume.contact), today)
    looks = looks_of(design, resume.contact, LETTER_SPACINGS)
    fonts = fonts_for(document, looks[0])
    look, pages = best_look(document, looks, fonts)
    notice = f"The letter takes {pages} pages even with tight spacing; shorten it to fit one."
    return Pdf(typeset(document, look, fonts), pages, notice if pages > 1 else "")


def resume_pdf(resume: Resume, design: Design, least_relevant_first: Sequence[str] = ()) -> Pdf:
    """`least_relevant_first` holds the ids of the bullets that may be offered for removal."""
    document = resume_document(resume)
    looks = looks_of(design, resume.contact, RESUME_SPACINGS)
    fonts = fonts_for(document, looks[0])
    look, pages = best_look(document, looks, fonts)
    data = typeset(document, look, fonts)
    if pages <= design.resume_pages:
        return Pdf(data, pages)

    def fits_without(ids: Collection[str]) -> bool:
        kept = tuple(block for block in document.blocks if block.bullet_id not in ids)
        return count_pages(replace(document, blocks=kept), looks[-1], fonts) <= design.resume_pages

    texts = {block.bullet_id: block.text for block in document.blocks if block.bullet_id}
    candidates = {bullet: texts[bullet] for bullet in least_relevant_first if bullet in texts}
    removable = _fewest_removals(candidates, fits_without)
    quoted = "; ".join(f"“{texts[bullet]}”" for bullet in removable[:MOST_QUOTED])
    if len(removable) > MOST_QUOTED:
        quoted += f"; and {len(removable) - MOST_QUOTED} more"
    remedy = f"It would fit without: {quoted}." if removable else "Shorten it or raise the limit."
    notice = (
        f"The resume takes {pages} pages even with tight spacing, and the limit is "
        f"{design.resume_pages}; nothing was cut. {remedy}"
    )
    return Pdf(data, pages, notice, removable)


def _fewest_removals(
    candidates: dict[str, str], fits_without: Callable[[Collection[str]], bool]
) -> tuple[str, ...]:
    """Go no further up the order than is needed, then put back the bullets there is room for."""
    order = list(candidates)
    counts = range(len(order) + 1)
    count = bisect_left(counts, True, key=lambda count: fits_without(set(order[:count])))
    if count not in counts:
        return ()
    removed = set(order[:count])
    # Each trial lays out the whole resume, so skip bullets as long as one that found no room.
    too_long = math.inf
    for bullet in reversed(order[:count]):
        if len(candidates[bullet]) >= too_long:
            continue
        if fits_without(removed - {bullet}):
            removed.remove(bullet)
        else:
            too_long = len(candidates[bullet])
    return tuple(bullet for bullet in order if bullet in removed)
