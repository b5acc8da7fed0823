"""A summary of the approved pages: a model's verified sentences, or else the pages' own."""

from asyncio import to_thread
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pydantic import BaseModel, Field

from earned.domain.claim import Verdict
from earned.domain.fact import Origin
from earned.domain.job import Job
from earned.domain.resume import Contact, Resume
from earned.domain.source import Candidate, SummaryLine
from earned.research.employer import Employer
from earned.research.quotes import statements
from earned.telemetry import traced
from earned.workflow.context import Context

MOST_LINES = 6
SHOWN_CHARACTERS = 4000


class Sentence(BaseModel):
    text: str = Field(max_length=400)
    page: int


class Summary(BaseModel):
    sentences: list[Sentence] = Field(max_length=MOST_LINES)


@traced("summary")
async def summarise(
    context: Context, job: Job, pages: Sequence[Candidate], contact: Contact
) -> tuple[SummaryLine, ...]:
    """`contact` is only what to hide, should a page mention the applicant."""
    if not pages:
        return ()
    shown = {f"page {n}": page.text[:SHOWN_CHARACTERS] for n, page in enumerate(pages, start=1)}
    documents = {"role": f"{job.title} at {job.company}", **shown}
    reply = await context.llm.ask(
        "summary", Summary, documents, contact=contact, values={"most": MOST_LINES}
    )
    drafted = reply.value.sentences if reply.value else []
    verified = await to_thread(tuple, _verified(context, job, pages, drafted))
    return verified or await to_thread(_quoted, job, pages)


def _verified(
    context: Context, job: Job, pages: Sequence[Candidate], drafted: Sequence[Sentence]
) -> Iterator[SummaryLine]:
    """Each sentence against the one page that it cites, with no resume and no posting."""
    named = [each for each in drafted if Employer(job).is_named_in(each.text)]
    for number, page in enumerate(pages, start=1):
        if texts := dict.fromkeys(each.text for each in named if each.page == number):
            nameplate = Job(company=job.company, text="")
            verifier = context.verifier(Resume(), nameplate, [page.text])
            for claim in (claim for text in texts for claim in verifier.check(text).claims):
                quotes = [fact.quote for fact in claim.evidence if fact.origin is Origin.SOURCE]
                if claim.verdict is Verdict.VERIFIED and quotes:
                    yield SummaryLine(text=claim.text, source_id=page.source.id, quote=quotes[0])


def _quoted(job: Job, pages: Sequence[Candidate]) -> tuple[SummaryLine, ...]:
    """The first statement of every page, then the second."""
    employer, lines = Employer(job), dict[str, SummaryLine]()
    for row in zip_longest(*(statements(page.text, employer)[:MOST_LINES] for page in pages)):
        for page, text in zip(pages, row, strict=True):
            if text:
                lines.setdefault(text, SummaryLine(text=text, source_id=page.source.id, quote=text))
    return tuple(lines.values())[:MOST_LINES]
