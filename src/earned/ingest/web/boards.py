"""Job boards that serve their postings as JSON."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from earned.ingest.web.advert import Advert, ClosedError, body_of, name_in
from earned.ingest.web.fields import at, list_at, text_at
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply
from earned.net.service import Service

ACCOUNT = r"(?P<account>\w[\w%.-]*)"
GREENHOUSE_EMBED = re.compile(
    r"greenhouse\.io/embed/job_(?:board|app)(?:/js)?\?(?:[^\s\"'<>]{0,300}?[&;])??for=([\w-]+)"
)
WORKDAY_JOB = r"(?P<site>[\w-]+)/(?:job|details)/(?P<id>.+?)(?:/apply\b.*)?/?$"
WORKDAY_PATH = "/wday/cxs/{account}/{site}/job/{id}"
LOCALE = r"(?:[a-z]{2}(?:-[A-Za-z]{2})?/)?"
SMARTRECRUITERS_SECTIONS = {
    "companyDescription": "About us",
    "jobDescription": "Job description",
    "qualifications": "Qualifications",
    "additionalInformation": "Additional information",
}

Parts = dict[str, str]


def _greenhouse(job: object, _: Parts) -> Advert:
    return Advert(
        body_of(("", text_at(job, "content"))),
        text_at(job, "title"),
        text_at(job, "company_name"),
        text_at(job, "location", "name"),
        websites=(text_at(job, "absolute_url"),),
    )


def _lever(job: object, parts: Parts) -> Advert:
    lists = ((text_at(each, "text"), text_at(each, "content")) for each in list_at(job, "lists"))
    body = body_of(
        ("", _described(job, "description")), *lists, ("", _described(job, "additional"))
    )
    company = name_in(body, parts["account"])
    return Advert(body, text_at(job, "text"), company, text_at(job, "categories", "location"))


def _ashby(board: object, parts: Parts) -> Advert:
    job = next((job for job in list_at(board, "jobs") if at(job, "id") == parts["id"]), None)
    if job is None:  # It may only be unlisted, and still have its page.
        raise FetchError("the job is not on the employer's board")
    body = body_of(("", _described(job, "description")))
    company = name_in(body, parts["account"].replace("%20", " "))
    return Advert(body, text_at(job, "title"), company, text_at(job, "location"))


def _workday(reply: object, _: Parts) -> Advert:
    job = at(reply, "jobPostingInfo")
    if at(job, "canApply") is False:
        raise ClosedError
    # The name is that of a legal entity, often after its code in the ledger.
    company = re.sub(r"^[A-Z]*\d{3,}\w* (?:- )?", "", text_at(reply, "hiringOrganization", "name"))
    body = body_of(("", text_at(job, "jobDescription")))
    return Advert(body, text_at(job, "title"), company, text_at(job, "location"))


def _smartrecruiters(job: object, _: Parts) -> Advert:
    if at(job, "active") is False:
        raise ClosedError
    sections = (
        (heading, text_at(job, "jobAd", "sections", key, "text"))
        for key, heading in SMARTRECRUITERS_SECTIONS.items()
    )
    company, city = text_at(job, "company", "name"), text_at(job, "location", "city")
    return Advert(body_of(*sections), text_at(job, "name"), company, city)


def _workable(job: object, parts: Parts) -> Advert:
    keys = ("description", "requirements", "benefits")
    body = body_of(*((key.title(), text_at(job, key)) for key in keys))
    company = name_in(body, parts["account"])
    return Advert(body, text_at(job, "title"), company, text_at(job, "location", "city"))


def _described(job: object, key: str) -> str:
    return text_at(job, key) or text_at(job, f"{key}Html") or text_at(job, f"{key}Plain")


@dataclass(frozen=True)
class Board:
    name: str
    page: str
    """Matches the host and path of a posting's page. Its groups fill `api` and `path`."""
    api: str
    path: str
    read: Callable[[object, Parts], Advert]
    is_whole_board: bool = False
    """Then a 404 says nothing of the job: an employer can turn this API off."""


BOARDS = (
    Board(
        "Greenhouse",
        rf"(?:job-)?boards(?:\.eu)?\.greenhouse\.io/{ACCOUNT}/jobs/(?P<id>\d+)",
        "https://boards-api.greenhouse.io",
        "/v1/boards/{account}/jobs/{id}",
        _greenhouse,
    ),
    Board(
        "Lever",
        rf"jobs\.(?P<region>(?:eu\.)?)lever\.co/{ACCOUNT}/(?P<id>[\w-]+)",
        "https://api.{region}lever.co",
        "/v0/postings/{account}/{id}",
        _lever,
    ),
    Board(
        "Ashby",
        rf"jobs\.ashbyhq\.com/{ACCOUNT}/(?P<id>[\w-]+)",
        "https://api.ashbyhq.com",
        "/posting-api/job-board/{account}",
        _ashby,
        is_whole_board=True,
    ),
    Board(
        "Workday",
        rf"(?P<host>(?P<account>[\w-]+)\.wd\d+\.myworkdayjobs\.com)/{LOCALE}{WORKDAY_JOB}",
        "https://{host}",
        WORKDAY_PATH,
        _workday,
    ),
    Board(
        "Workday",
        rf"(?P<host>wd\d+\.myworkdaysite\.com)/{LOCALE}recruiting/{ACCOUNT}/{WORKDAY_JOB}",
        "https://{host}",
        WORKDAY_PATH,
        _workday,
    ),
    Board(
        "SmartRecruiters",
        rf"(?:jobs|www)\.smartrecruiters\.com/{ACCOUNT}/(?P<id>\d+)",
        "https://api.smartrecruiters.com",
        "/v1/companies/{account}/postings/{id}",
        _smartrecruiters,
    ),
    Board(
        "Workable",
        rf"apply\.workable\.com/{ACCOUNT}/j/(?P<id>\w+)",
        "https://apply.workable.com",
        "/api/v2/accounts/{account}/jobs/{id}",
        _workable,
    ),
)


@dataclass(frozen=True)
class Listing:
    """One posting on one board."""

    board: Board
    parts: Parts

    async def fetch(self, fetcher: Fetcher) -> Advert:
        service = Service(self.board.name, self.board.api.format_map(self.parts))
        request = service.request(self.board.path.format_map(self.parts))
        return await fetcher.fetch_markup(request, self._read)

    def _read(self, reply: Reply) -> Advert:
        if reply.status in (404, 410) and not self.board.is_whole_board:
            raise ClosedError
        advert = self.board.read(reply.json(dict[str, object]), self.parts)
        if not advert.body:
            raise FetchError("the job board gave no description")
        return advert


def listing_at(url: str, markup: str = "") -> Listing | None:
    """By its address or, on an employer's page that embeds Greenhouse, by that and its markup."""
    address = urlsplit(url)
    for board in BOARDS:
        if found := re.match(board.page, address.netloc.lower() + address.path):
            return Listing(board, found.groupdict())
    query = parse_qs(address.query)
    [job_id, *_] = query.get("gh_jid") or query.get("token") or [""]
    embed = GREENHOUSE_EMBED.search(url) or GREENHOUSE_EMBED.search(markup)
    if embed and job_id.isdecimal():
        return Listing(BOARDS[0], {"account": embed[1], "id": job_id})
    return None
