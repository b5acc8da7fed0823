"""The first paragraph: the role, who referred the applicant, and the arc of their career."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from earned.domain.resume import Entry, SectionKind
from earned.language.numerals import UNITS
from earned.language.openings import names_a_role
from earned.language.sentences import sentences
from earned.language.words import find_phrase
from earned.letter.answers import referral
from earned.letter.articles import as_title, lowered, with_article
from earned.letter.brief import Brief, Line, has, sentence, subjects
from earned.letter.posts import employer_of, post_of, title_of
from earned.verify.proof.career import unbroken_years
from earned.verify.proof.posts import has_ended, is_before

SPELLED = {value: word for word, value in UNITS.items() if value <= 12}
SUMMARY_WORDS = range(7, 33)
ARC_YEARS = range(4, 21)
FINITE = re.compile(r"\b(?:is|am|has|have|was|I|my)\b|[;:|]")


def opening(brief: Brief) -> list[Line]:
    job = brief.job
    at = f" at {_with_the(job.company)}" if job.company else ""
    named = [f"the {job.title} position{at}"] if job.title else []
    wordings = (*named, f"the position{at}" if at else "", "this position")
    summary = brief.first(_summary(brief))
    referred = brief.first([referral(brief.answers.referrer)])
    # The summary starts with "I", so the sentence before it does not.
    stock = brief.toned("request" if summary and not referred else "opening")
    return [
        *brief.first(sentence(stock.format(job=job).replace("..", ".")) for job in wordings if job),
        *referred,
        *summary,
        *brief.first(map(sentence, _arc(brief, summary[0].text if summary else ""))),
    ]


def _with_the(company: str) -> str:
    is_body = re.match(
        r"(?:Department|Office|Bureau|University|Ministry|City|Board) (?:of|for) ", company
    )
    return f"the {company}" if is_body else company


def _summary(brief: Brief) -> Iterator[str]:
    """The summary's first sentence, if it says plainly what the applicant is."""
    for line in brief.resume.lines(SectionKind.SUMMARY)[:1]:
        text = sentences(line.text)[0].text
        is_plain = not (has("puffery", text) or has("wishing", text) or FINITE.search(text))
        if is_plain and len(text.split()) in SUMMARY_WORDS and names_a_role(text):
            first, _, rest = text.partition(" ")
            # The posting's spelling shows that a word the dictionary lacks is no name.
            is_small = first.istitle() and first.lower() in brief.job.text.split()
            said = f"{first.lower()} {rest}" if is_small and rest[0].islower() else lowered(text)
            yield sentence(f"I am {with_article(said)}")


def _arc(brief: Brief, summary: str) -> Iterator[str]:
    """Wordings from the fullest to the barest. Dates that would show a gap are left out."""
    roles = _latest_first(brief)
    if not roles:
        return
    latest = roles[0]
    earlier = [role for role in roles if is_before(role, latest)]
    before = next((role for role in earlier[:1] if _is_related(role, latest, brief)), None)
    if not latest.period.current:
        if has_ended(latest) and before:
            is_same = before.organization == latest.organization
            then = as_title(title_of(before)) if is_same else post_of(before)
            yield f"most recently I was {post_of(latest)}, and before that {then}"
        if has_ended(latest):
            yield f"most recently I was {post_of(latest)}"
        yield f"I have worked as {post_of(latest)}"
        return
    yield from _promotion(latest, earlier)
    if not summary:
        yield from _rise(latest, earlier, brief)
    year = (latest.period.start or "")[:4]
    is_settled = year and int(year) < brief.today.year
    now = f"since {year} I have been" if is_settled else "at present I am"
    if is_settled and employer_of(latest) and find_phrase(title_of(latest), summary):
        yield f"since {year} I have worked at {employer_of(latest)}"
    if before and not summary:
        yield f"{now} {post_of(latest)}, and before that I was {post_of(before)}"
    yield f"{now} {post_of(latest)}"
    yield f"I am currently {post_of(latest)}"


def _latest_first(brief: Brief) -> list[Entry]:
    roles = [
        role
        for role in brief.resume.roles
        if not has("pauses", role.title)
        and role.title
        and (role.period.start or role.period.end or names_a_role(f"{role.title} at "))
    ]
    # Of two jobs held at once, the one more like the posting comes first.
    return sorted(
        roles,
        key=lambda role: (
            role.period.current,
            role.period.current and bool(subjects(role.title) & subjects(brief.job.title)),
            role.period.end or "" if has_ended(role) else "",
        ),
        reverse=True,
    )


def _is_related(role: Entry, latest: Entry, brief: Brief) -> bool:
    return bool(subjects(role.title) & subjects(f"{latest.title} {brief.job.title}"))


def _promotion(latest: Entry, earlier: Sequence[Entry]) -> Iterator[str]:
    there = [role for role in earlier if role.organization == latest.organization]
    if there and employer_of(latest) and title_of(there[-1]) != title_of(latest):
        first = there[-1]
        yield (
            f"since {(first.period.start or '')[:4]} I have been with {employer_of(latest)}, first "
            f"as {as_title(title_of(first))} and now as {as_title(title_of(latest))}"
        )


def _rise(latest: Entry, earlier: Sequence[Entry], brief: Brief) -> Iterator[str]:
    """From the first of a run of three or more kindred roles to the present one."""
    run = list(takewhile(lambda role: _is_related(role, latest, brief), earlier))
    if len(run) < 2 or title_of(run[-1]) == title_of(latest):
        return
    years = unbroken_years(run[-1], brief.resume.roles, brief.today)
    if years in ARC_YEARS:
        ends = (re.sub(r"^an? ", "", post_of(role)) for role in (run[-1], latest))
        count = SPELLED.get(years or 0, str(years))
        yield f"over the past {count} years, I have moved from {' to '.join(ends)}"
