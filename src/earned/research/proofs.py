"""What the proofers share: finding the applicant's account, and turning a record into a proof."""

import re
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import date
from typing import TypeVar
from urllib.parse import urlsplit

from earned.domain.resume import Resume
from earned.domain.source import Candidate, Findings, Source, SourceKind, source_id
from earned.net.messages import FetchError
from earned.research.domains import host_of

Record = TypeVar("Record")

MOST_PROOFS = 6


def account_on(resume: Resume, host: str) -> str:
    """From a profile link in the contact details: a link to a repository may be to anyone's."""
    for link in resume.contact.links:
        if host_of(link.url).removeprefix("www.") == host:
            path = urlsplit(link.url if "://" in link.url else f"//{link.url}").path
            if profile := re.fullmatch(r"/([A-Za-z\d][\w.-]{0,60})/?", path, re.ASCII):
                return profile[1]
    raise FetchError(f"the resume's contact details have no profile link such as {host}/name")


def proof(title: str, url: str, record: str, published: date | None) -> Candidate:
    """The excerpt is the whole record, so the user approves the very words that become evidence."""
    source = Source(
        id=source_id(url, record),
        kind=SourceKind.PROOF,
        title=title,
        url=url,
        excerpt=record,
        published=published,
    )
    return Candidate(source=source, text=record)


async def findings(
    service: str,
    pages: AsyncIterator[Sequence[Record]],
    prove: Callable[[list[Record]], list[Candidate]],
    nothing: str,
) -> Findings:
    """Pages read before a failure still count."""
    records: list[Record] = []
    failure = None
    try:
        async for page in pages:
            records += page
    except FetchError as error:
        failure = error
    if not (proofs := prove(records)[:MOST_PROOFS]):
        return Findings(notices=(f"{service}: no data, as {failure or nothing}.",))
    notices = (f"{service}: the list is incomplete, as {failure}.",) if failure else ()
    return Findings(candidates=tuple(proofs), notices=notices)
