"""The GitHub proofer: public repositories that bear out the resume's technologies."""

import re
import time
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from functools import cache, partial

from pydantic import BaseModel

from earned.domain.fact import applicant_facts
from earned.domain.resume import Resume, SectionKind
from earned.domain.source import Candidate, Findings
from earned.domain.wording import counted
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, Reply
from earned.net.service import Service, pages, seconds_in
from earned.research.proofs import account_on, findings, proof

GITHUB = Service("GitHub", "https://api.github.com", "GITHUB_TOKEN")
NOTHING = (
    "no public repository of your own shows a technology on the resume, which disproves nothing"
)


class Owner(BaseModel):
    type: str = "User"


class Repository(BaseModel):
    name: str
    html_url: str
    fork: bool
    owner: Owner = Owner()
    size: int | None = None
    language: str | None = None
    topics: list[str] | None = None
    stargazers_count: int = 0
    pushed_at: datetime | None = None


async def github_proofs(fetcher: Fetcher, resume: Resume) -> Findings:
    return await findings("GitHub", _listed(fetcher, resume), partial(_prove, resume), NOTHING)


async def _listed(fetcher: Fetcher, resume: Resume) -> AsyncIterator[list[Repository]]:
    path = f"/users/{account_on(resume, 'github.com')}/repos?type=owner&sort=pushed&per_page=100"
    async for page in pages(fetcher, GITHUB.request(path), _read):
        yield page


def _read(reply: Reply) -> list[Repository]:
    if reply.status == 401 and GITHUB.key:
        raise GITHUB.bad_key()
    if reply.status in (403, 429):
        reset = seconds_in(reply.headers.get("x-ratelimit-reset"))
        if reset and reply.headers.get("x-ratelimit-remaining") == "0":
            raise GITHUB.limit_reached(reset - time.time())
        raise GITHUB.limit_reached(seconds_in(reply.headers.get("retry-after")) or 60)
    if reply.status == 404:
        raise FetchError("the account on the resume does not exist")
    repositories = reply.json(list[Repository])
    if any(repository.owner.type != "User" for repository in repositories):
        raise FetchError("the account on the resume is an organisation, not a person")
    return repositories


def _prove(resume: Resume, repositories: list[Repository]) -> list[Candidate]:
    """Best first: those that show a technology not yet shown, then the most starred."""
    said = "\n".join(fact.quote for fact in applicant_facts(resume))
    skills = {_key(skill): skill for skill in _skills(resume)}
    shown: set[str] = set()
    ranked = []
    for repository in sorted(repositories, key=lambda each: -each.stargazers_count):
        if repository.fork or repository.size == 0:
            continue
        language = repository.language or ""
        language = language if find_phrase(language, said) else ""
        tags = (skills.get(_key(topic), "") for topic in repository.topics or ())
        topics = list(dict.fromkeys(tag for tag in tags if tag and _key(tag) != _key(language)))
        if claims := {language, *topics} - {""}:
            ranked.append((claims <= shown, _proof(repository, language, topics)))
            shown |= claims
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _skills(resume: Resume) -> Iterator[str]:
    for line in resume.lines(SectionKind.SKILLS):
        yield from filter(None, map(str.strip, re.split(r"[,;:|()•·]", line.text)))


def _key(name: str) -> str:
    """A topic is the whole name or an alias, in lower case with hyphens: "pythonic" is neither."""
    return _aliases().get(_squashed(name), _squashed(name))


def _squashed(name: str) -> str:
    return re.sub(r"[\s.-]", "", name.casefold())


@cache
def _aliases() -> dict[str, str]:
    groups = word_lists("aliases").items()
    return {_squashed(other): _squashed(name) for name, others in groups for other in others}


def _proof(repository: Repository, language: str, topics: list[str]) -> Candidate:
    stars = repository.stargazers_count
    details = (
        language and f"is written in {language}",
        topics and f"is tagged {', '.join(topics)}",
        stars and f"has {counted(stars, 'star')}",
    )
    record = (
        f"I published {repository.name} on GitHub, a repository that "
        f"{' and '.join(map(str, filter(None, details)))}."
    )
    pushed = repository.pushed_at.date() if repository.pushed_at else None
    return proof(f"GitHub: {repository.name}", repository.html_url, record, pushed)
