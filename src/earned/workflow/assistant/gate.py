"""An application's sources. Adding one never approves it."""

from asyncio import gather, to_thread
from collections.abc import Collection, Sequence

from earned.domain.desk import Progress, Stage
from earned.domain.errors import EarnedError
from earned.domain.source import Findings, Lookups, Page
from earned.ingest.address import typed_address
from earned.ingest.web.page import fetch_page
from earned.research.employer import Employer
from earned.research.filter import page_key, sift
from earned.store.desks import change_desk, set_progress
from earned.store.records import Records
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, open_case
from earned.workflow.sources import find_sources, require_known, typed_sources

MOST_SOURCES = 50


def findings_of(case: Case) -> Findings:
    return case.desk.findings or Findings()


async def read_suggested(
    context: Context, case: Case, urls: Sequence[str], texts: Sequence[str], website: str
) -> Findings:
    """A page is fetched by us and doubted like a search result: the user did not choose it."""
    if strays := [url for url in urls if not typed_address(url)]:
        raise EarnedError(f'"{strays[0][:80]}" is not a web address; give text in `texts`.')
    known = {page_key(url) for s in findings_of(case).sources for url in (s.url, *s.also_at)}
    pages, notices = typed_sources([*urls, *texts]), []

    async def fetched(url: str) -> Page | None:
        try:
            return await fetch_page(context.fetcher, url)
        except EarnedError as error:
            notices.append(f"{url} was left out: {error}.")
            return None

    new = [page.url for page in pages if page.url and page_key(page.url) not in known]
    found = list(filter(None, await gather(*map(fetched, new))))
    pasted = [Page("", f"Text from your assistant: {p.title}", p.text) for p in pages if p.text]
    candidates = await to_thread(sift, pasted, found, Employer(case.job, website), context.today)
    return Findings(candidates=tuple(candidates), notices=tuple(sorted(notices)))


async def add_findings(context: Context, case: Case, found: Findings) -> Case:
    # An application from before the gate was stored has only the texts that it was given.
    given = Lookups(given=case.desk.lookups.given if case.desk.findings is None else ())
    return await context.write(_add, case.id, await find_sources(context, case.job, given), found)


async def approve(context: Context, case: Case, ids: Collection[str]) -> Case:
    return await context.write(_approve, case.id, ids)


def _add(records: Records, application_id: str, given: Findings, found: Findings) -> Case:
    case = open_case(records, application_id)
    case.progress.require_idle()
    old = case.desk.findings or given
    on = case.desk.on if case.desk.findings else tuple(source.id for source in given.sources)
    candidates = {each.source.id: each for each in (*old.candidates, *found.candidates)}
    if len(candidates) > MOST_SOURCES:
        raise EarnedError(f"An application holds up to {MOST_SOURCES} sources; use those it has.")
    findings = old.model_copy(update={"candidates": tuple(candidates.values())})
    change_desk(records, case.id, findings=findings, approved=on)
    return open_case(records, case.id)


def _approve(records: Records, application_id: str, ids: Collection[str]) -> Case:
    case = open_case(records, application_id)
    case.progress.require_idle()
    approved = require_known(findings_of(case), ids)
    change_desk(records, case.id, approved=approved, is_gate_open=False)
    if case.progress.stage is Stage.GATE:
        set_progress(records, case.id, Progress())
    return open_case(records, case.id)
