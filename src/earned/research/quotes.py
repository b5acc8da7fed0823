"""The sentences of a page that can stand alone as statements about the employer."""

import re

from earned.language.sentences import sentences
from earned.research.employer import Employer
from earned.verify.splitting import unwrapped

SENTENCE_WORDS = range(6, 50)
SENTENCES_READ = 200
WE = re.compile(r"(?:We|Our)\b")
SITE_FURNITURE = re.compile(
    r"\b(?:cookies?|newsletter|subscribe|all rights reserved|privacy policy|click|you|your)\b|©",
    re.IGNORECASE,
)


def statements(text: str, employer: Employer) -> list[str]:
    """Verbatim and in the page's order, those that name the employer before those with "we"."""
    said = (" ".join(span.text.split()) for span in sentences(unwrapped(text))[:SENTENCES_READ])
    whole = [
        line
        for line in said
        if line.endswith(".")
        and len(line.split()) in SENTENCE_WORDS
        and not line[0].islower()
        and not SITE_FURNITURE.search(line)
    ]
    return list(dict.fromkeys((*filter(employer.is_named_in, whole), *filter(WE.match, whole))))


def without_we(text: str) -> str:
    """On someone else's site "we" is not the employer, though a letter would quote it as such."""
    cuts = [span for span in sentences(text) if WE.match(span.text)]
    starts, ends = [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), None]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
