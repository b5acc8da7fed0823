"""The first paragraph: who the applicant is, the role, and their best recent work."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from earned.domain.resume import Entry, SectionKind
from earned.language.numerals import UNITS
from earned.language.openings import names_a_role
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
from earned.language.words import find_phrase
from earned.letter.answers import referral
from earned.letter.articles import as_title, lowered, with_article, with_the
from earned.letter.body import CURRENT, standing_alone
from earned.letter.brief import Brief, Line, has, sentence, subjects
from earned.letter.posts import employer_of, is_only_current, latest_first, post_of, title_of
from earned.letter.qualifications import studies
from earned.letter.stories import Story
from earned.verify.proof.career import LESSER_POST, unbroken_years
from earned.verify.proof.posts import has_ended, is_before

SPELLED = {value: word for word, value in UNITS.items() if value <= 12}
SUMMARY_WORDS = range(7, 33)
OPENING_WORDS = 45
ARC_YEARS = range(4, 21)
FINITE = re.compile(r"\b(?:is|am|has|have|was|I|my)\b|[;:|]")


def opening(brief: Brief, hook: Story | None = None) -> list[Line]:
    """It leads with what the applicant is or, failing that, with a result of theirs."""
    referred = brief.first([referral(brief.answers.referrer)])
    summary = next(_summary(brief), "")
    who = summary or _recent_studies(brief)
    if hook and not (who or referred) and (result := brief.first(_result(hook, brief))):
        return [*result, *application(brief, "offer")]
    first = _introduction(who, brief) if who else application(brief)
    return [*first, *referred, *_career(brief, summary, hook)]


def application(brief: Brief, wording: str = "opening") -> list[Line]:
    return brief.first(_applications(brief, wording))


def _applications(brief: Brief, wording: str) -> list[str]:
    job, stock = brief.job, brief.toned(wording)
    at = f" at {with_the(job.company)}" if job.company else ""
    named = [f"the {job.title} position{at}"] if job.title else []
    names = (*named, f"the position{at}" if at else "", "this position")
    return [sentence(stock.format(job=name).replace("..", ".")) for name in names if name]


def _result(hook: Story, brief: Brief) -> Iterator[str]:
    """Not where a rise through several posts says more."""
    if hook.is_result and hook.is_past and not any(_progress(brief)):
        yield sentence(f"as {post_of(hook.entry)}, {hook.clause}")


def _introduction(who: str, brief: Brief) -> list[Line]:
    joined = f"{who.removesuffix('.')}, and {_applications(brief, 'joined')[0]}"
    is_light = len(joined.split()) <= OPENING_WORDS and ", and " not in who
    return brief.first([joined] if is_light else []) or [
        *application(brief, "request"),
        *brief.first([who]),
    ]


def _recent_studies(brief: Brief) -> str:
    """For a student or a new graduate, whose degree says more than their last job."""
    roles = latest_first(brief)
    is_starting = not roles or LESSER_POST.search(roles[0].title) or has_ended(roles[0])
    years = (
        (entry.period.end or "")[:4] for entry in brief.resume.entries(SectionKind.EDUCATION)[:1]
    )
    is_recent = not roles or any(year >= str(brief.today.year - 1) for year in years)
    is_wanted = is_starting or has("first_jobs", brief.job.title)
    return next((line.text for line in studies(brief)), "") if is_recent and is_wanted else ""


def _career(brief: Brief, summary: str, hook: Story | None) -> list[Line]:
    arcs = list(_arc(brief, summary))
    if hook is None:
        return brief.first(map(sentence, arcs))
    employer = employer_of(hook.entry)
    joined = (
        sentence(f"{arc}, where {hook.clause}")
        for arc in arcs
        if employer and arc.endswith(f" at {employer}") and "before that" not in arc
    )
    if whole := brief.first(t for t in islice(joined, 1) if len(t.split()) <= OPENING_WORDS):
        return whole
    current = [sentence(f"{CURRENT}, {hook.clause}")] if is_only_current(hook.entry, brief) else []
    deed = brief.first(current) or [Line(standing_alone(hook), hook.id)]
    return [*brief.first(map(sentence, arcs)), *deed]


def _summary(brief: Brief) -> Iterator[str]:
    """The summary's first sentence, if it says plainly what the applicant is."""
    for line in brief.resume.lines(SectionKind.SUMMARY)[:1]:
        text = sentences(line.text)[0].text
        is_plain = not (has("puffery", text) or has("wishing", text) or FINITE.search(text))
        if is_plain and len(text.split()) in SUMMARY_WORDS and names_a_role(text):
            yield sentence(f"I am {with_article(_in_mid_sentence(text, brief))}")


def _in_mid_sentence(text: str, brief: Brief) -> str:
    """The documents' own spelling shows that "Backend" is no name, and that "Android" is one."""
    first, _, rest = text.partition(" ")
    written = "\n".join((brief.job.text, *(fact.quote for fact in brief.facts)))
    is_small = first.lower() in (*written.split(), *word_set("letter", "small_letters"))
    if first.istitle() and is_small and rest[0].islower():
        return f"{first.lower()} {rest}"
    return text if re.search(rf"[a-z] {re.escape(first)} [a-z]", written) else lowered(text)


def _arc(brief: Brief, summary: str) -> Iterator[str]:
    """Wordings from the fullest to the barest. Dates that would show a gap are left out."""
    roles = latest_first(brief)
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
    if not summary:
        yield from _progress(brief)
    year = (latest.period.start or "")[:4]
    is_settled = year and int(year) < brief.today.year
    now = f"since {year} I have been" if is_settled else "at present I am"
    if is_settled and employer_of(latest) and find_phrase(title_of(latest), summary):
        yield f"since {year} I have worked at {employer_of(latest)}"
    if before and not summary:
        yield f"{now} {post_of(latest)}, and before that I was {post_of(before)}"
    yield f"{now} {post_of(latest)}"
    yield f"I am currently {post_of(latest)}"


def _progress(brief: Brief) -> Iterator[str]:
    """A promotion or a rise through several posts, up to a present one."""
    latest, *others = latest_first(brief)
    earlier = [role for role in others if is_before(role, latest)]
    if latest.period.current:
        yield from _promotion(latest, earlier)
        yield from _rise(latest, earlier, brief)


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
