"""The last paragraph: why this employer, a specific line about it, and the close."""

import re
from collections.abc import Iterator

from earned.language.sentences import sentences
from earned.language.words import keys
from earned.letter.answers import motive
from earned.letter.articles import lowered
from earned.letter.brief import Brief, Line, has, sentence, subjects
from earned.letter.needs import Need
from earned.verify.proof.employer import ABOUT_APPLICANT, addressed
from earned.verify.splitting import unwrapped

QUOTE_WORDS = range(7, 35)
UNFIT = re.compile(
    r"[*#@|\[{<:;!?\"“”]|http|n['’]t\b|\b(?:not|no|equal|benefits?|salary|pay|perks|privacy|cookies?"
    r"|lawsuit|sued|fined|layoffs?|laid off|loss|losses|closed?|breach|recall|bankrupt\w*|values"
    r"|headquartered|we call|live by|roadmap|relationships"
    r"|diverse|diversity|inclusive|culture|also|however|these|this)\b",
    re.IGNORECASE,
)
DESCRIBES = re.compile(r"\b(?:(?:is|are)(?! \w+ing)|was|were|has|have|includes?|employs?)\b")
NOT_THE_WORK = re.compile(
    r"\b(?:(?:look|want|need|value|expect|prefer|consider|know|think|trust)s?|will|so|someone)\b"
    r"|^Our (?:people|customers|clients|employees|staff|members|patients|deals)\b"
)
HISTORY = re.compile(
    r"\b(?:founded|established|began|started|set up|opened in|received|won|owned|announced|donates"
    r"|broke ground|will move|moved)\b"
)
MOST_SOURCE_SENTENCES = 60


def closing(brief: Brief, already: str, prospect: Need | None = None) -> list[Line]:
    offers = [brief.toned("prospect").format(need=prospect.text)] if prospect else []
    return [
        *brief.first([motive(brief.answers.why)]),
        *brief.first(_on_employer(brief, already)),
        *brief.first([*offers, brief.toned("meeting")]),
        *brief.first([brief.toned("thanks")]),
    ]


def _on_employer(brief: Brief, already: str) -> Iterator[str]:
    """News from a source is worth having read. From the posting, only the work itself is."""
    for text in _quotes(brief, already):
        quote = _reported(text, brief.job.company).removesuffix(".")
        if text not in brief.job.about:
            yield brief.toned("reading").format(quote=quote)
        elif _is_work(text) and text.startswith((*_names(brief), "We ", "Our ")):
            frame = "reading" if ", and " in text else "joining"
            yield sentence(brief.toned(frame).format(quote=quote))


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
    return sorted(usable, key=score, reverse=True)


def _is_work(text: str) -> bool:
    """What the employer does or is about to, rather than what it is or where it came from."""
    opening = " ".join(text.split()[:9])
    return not (DESCRIBES.search(opening) or NOT_THE_WORK.search(text) or HISTORY.search(text))


def _from_sources(brief: Brief) -> Iterator[str]:
    """Only a sentence that names its subject can be lifted out of a page."""
    for source in brief.sources:
        for span in sentences(unwrapped(source))[:MOST_SOURCE_SENTENCES]:
            text = " ".join(span.text.split())
            if text.endswith(".") and text.startswith((*_names(brief), "We ", "Our ")):
                yield text


def _names(brief: Brief) -> list[str]:
    """How a sentence about the employer can open."""
    return [f"{the}{name}" for name in brief.job.company.split()[:1] for the in ("", "The ")]


def _reported(text: str, company: str) -> str:
    opens_with_name = bool(company) and text.split()[0] == company.split()[0] != "The"
    return addressed(text) if opens_with_name else lowered(addressed(text))
