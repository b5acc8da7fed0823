"""The sentences of a page that can stand alone as statements about the employer."""

import re

from earned.language.sentences import sentences
from earned.research.employer import Employer
from earned.verify.splitting import unwrapped

SENTENCE_WORDS = range(6, 50)
SENTENCES_READ = 200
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
    named = filter(employer.is_named_in, whole)
    return list(
        dict.fromkeys((*named, *(line for line in whole if line.startswith(("We ", "Our ")))))
    )
