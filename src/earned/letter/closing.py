"""The last paragraph: why this employer, a specific line about it, and the close."""

import re
from collections.abc import Iterator

from earned.language.sentences import sentences
from earned.language.words import keys
from earned.letter.answers import motive
from earned.letter.articles import lowered
from earned.letter.brief import Brief, Line, has, subjects
from earned.verify.proof.employer import ABOUT_APPLICANT, addressed
from earned.verify.splitting import unwrapped

QUOTE_WORDS = range(8, 35)
UNFIT = re.compile(
    r"[*#@|:;!?\"“”]|http|n['’]t\b|\b(?:not|no|equal|benefits?|salary|pay|perks|privacy|cookies?"
    r"|lawsuit|sued|fined|layoffs?|laid off|loss|losses|closed?|breach|recall|bankrupt\w*|values"
    r"|headquartered|we call|live by|roadmap|relationships"
    r"|diverse|diversity|inclusive|culture|also|however|these|this)\b",
    re.IGNORECASE,
)
DESCRIBES = re.compile(r"\b(?:(?:is|are)(?! \w+ing)|was|were|has|have|includes?|employs?)\b")
HISTORY = re.compile(
    r"\b(?:founded|established|began|started|set up|opened in|received|won|owned|announced|donates"
    r"|broke ground|will move|moved)\b"
)
MOST_SOURCE_SENTENCES = 60


def closing(brief: Brief, already: str) -> list[Line]:
    why = brief.first([motive(brief.answers.why)])
    quotes = {
        brief.toned("reading").format(quote=quote): quote for quote in _quotes(brief, already)
    }
    line = brief.first(quotes)
    is_work = bool(line) and _is_work(quotes[line[0].text])
    wishes = [brief.toned("joining")] if is_work else []
    return [
        *why,
        *line,
        *brief.first([*wishes, brief.toned("meeting")]),
        *brief.first([brief.toned("thanks")]),
    ]


def _quotes(brief: Brief, already: str) -> list[str]:
    """Plain statements about the employer, those nearest this job and this letter first."""
    job = brief.job
    near = subjects(f"{job.title} {already}") - keys(job.company)
    worth = {text: 1 - 0.4 * rank for rank, text in enumerate(job.about)}
    worth |= dict.fromkeys(_from_sources(brief), 1.5)

    def score(text: str) -> float:

        overlap = min(len(subjects(text) & near), 3)
        return (
            worth[text]
            + 0.4 * overlap
            - 1.2 * (not _is_work(text))
            - 0.04 * max(len(text.split()) - 24, 0)
        )

    usable = (
        text
        for text in worth
        if len(text.split()) in QUOTE_WORDS
        and not (UNFIT.search(text) or ABOUT_APPLICANT.search(text) or has("puffery", text))
        and len(subjects(text) & subjects(brief.answers.why)) < 4
    )
    return [_reported(text, job.company) for text in sorted(usable, key=score, reverse=True)]


def _is_work(text: str) -> bool:
    """What the employer does or is about to, rather than what it is or where it came from."""
    opening = " ".join(text.split()[:9])
    return not (DESCRIBES.search(opening) or HISTORY.search(text))


def _from_sources(brief: Brief) -> Iterator[str]:
    """Only a sentence that names its subject can be lifted out of a page."""
    name = brief.job.company.partition(" ")[0]
    for source in brief.sources:
        for span in sentences(unwrapped(source))[:MOST_SOURCE_SENTENCES]:
            text = " ".join(span.text.split())
            if text.endswith(".") and text.startswith(tuple(filter(None, (name, "We ", "Our ")))):
                yield text


def _reported(text: str, company: str) -> str:
    opens_with_name = bool(company) and text.split()[0] == company.split()[0] != "The"
    return addressed(text) if opens_with_name else lowered(addressed(text))
