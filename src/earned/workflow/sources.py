"""Everything that waits at the gate: the user's own sources, research and proofs."""

from asyncio import gather
from pathlib import Path

from earned.domain.errors import EarnedError
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.source import Findings, Lookups, Page
from earned.ingest.address import web_address
from earned.ingest.files import read_bytes, read_content
from earned.workflow.context import Context


def given_source(name: str) -> Page:
    """A file is read now; an address is only noted."""
    if url := web_address(name):
        return Page(url)
    return pasted_source(read_bytes(name, "source"), Path(name).name)


def pasted_source(data: bytes, title: str = "Pasted text") -> Page:
    content = read_content(data, "source")
    return Page("", title, content if isinstance(content, str) else content.text)


async def source_texts(context: Context, given: tuple[Page, ...]) -> tuple[str, ...]:
    """For checking, where a missing source would block true sentences and so is an error."""
    return tuple(await gather(*(_text_of(context, page) for page in given)))


async def _text_of(context: Context, page: Page) -> str:
    if page.text:
        return page.text
    from earned.ingest.web.page import fetch_page

    try:
        return (await fetch_page(context.fetcher, page.url)).text
    except EarnedError as error:
        raise EarnedError(
            f"The source at {page.url} cannot be read: {error}; save the page and give its file."
        ) from error


async def find_sources(context: Context, job: Job, lookups: Lookups) -> Findings:
    if not (lookups.given or lookups.research):
        return Findings()
    from earned.research.gather import gather_sources

    context.progress("Researching the employer" if lookups.research else "Reading the sources")
    return await gather_sources(
        context.fetcher,
        job,
        lookups.given,
        research=lookups.research,
        website=lookups.website,
        today=context.today,
    )


async def find_proofs(context: Context, resume: Resume, lookups: Lookups) -> Findings:
    if not (lookups.github or lookups.hugging_face):
        return Findings()
    from earned.research.github import github_proofs
    from earned.research.hugging_face import hugging_face_proofs

    context.progress("Looking up your public work")
    proofers = [github_proofs] * lookups.github + [hugging_face_proofs] * lookups.hugging_face
    return sum(await gather(*(prove(context.fetcher, resume) for prove in proofers)), Findings())
