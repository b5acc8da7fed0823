"""Everything that waits at the gate: the user's own sources, research and proofs."""

from asyncio import gather
from collections.abc import Collection, Sequence
from pathlib import Path
from textwrap import shorten

from earned.domain.errors import EarnedError
from earned.domain.job import Job
from earned.domain.limits import require_text_within_limit
from earned.domain.resume import Resume
from earned.domain.source import Findings, Lookups, Page
from earned.domain.typed import UNSTORABLE
from earned.ingest.address import typed_address, web_address
from earned.ingest.files import file_text, read_bytes
from earned.telemetry import traced
from earned.workflow.context import Context

MOST_GIVEN = 20


def given_source(name: str) -> Page:
    """A file is read now; an address is only noted."""
    if url := web_address(name):
        return Page(url)
    return pasted_source(read_bytes(name, "source"), Path(name).name)


def pasted_source(data: bytes, title: str = "Pasted text") -> Page:
    return Page("", title, file_text(data, "source"))


def typed_sources(typed: Sequence[str]) -> tuple[Page, ...]:
    """Each is a web address or a page's text, and never a file's name."""
    pages = tuple(_typed_source(text) for text in dict.fromkeys(typed) if text.strip())
    require_few(pages)
    return pages


def _typed_source(typed: str) -> Page:
    require_text_within_limit(typed, "source")
    text = UNSTORABLE.sub("", typed).replace("\r\n", "\n")
    url = typed_address(text)
    return Page(url) if url else Page("", shorten(text[:200], 70, placeholder="…"), text)


def require_few(given: Sequence[Page]) -> None:
    if len(given) > MOST_GIVEN:
        raise EarnedError(f"An application takes up to {MOST_GIVEN} sources; leave some out.")


def require_known(findings: Findings, ids: Collection[str]) -> tuple[str, ...]:
    """Those ids, in the order of the findings."""
    known = [source.id for source in findings.sources]
    if unknown := sorted(set(ids) - set(known)):
        raise EarnedError(
            f'No source has the id "{unknown[0]}", perhaps because its page has changed; '
            f"choose from: {', '.join(known) or 'none'}."
        )
    return tuple(each for each in known if each in ids)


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
            f"The source at {page.url} cannot be read: {error}; save the page and give its text."
        ) from error


@traced("research")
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


@traced("proofs")
async def find_proofs(context: Context, resume: Resume, lookups: Lookups) -> Findings:
    if not (lookups.github or lookups.hugging_face):
        return Findings()
    from earned.research.github import github_proofs
    from earned.research.hugging_face import hugging_face_proofs

    context.progress("Looking up your public work")
    proofers = [github_proofs] * lookups.github + [hugging_face_proofs] * lookups.hugging_face
    return sum(await gather(*(prove(context.fetcher, resume) for prove in proofers)), Findings())
