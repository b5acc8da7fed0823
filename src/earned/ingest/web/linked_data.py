"""The schema.org JobPosting that a page carries as JSON-LD."""

import json
from contextlib import suppress
from datetime import date
from typing import Any

from earned.ingest.web.advert import Advert, ClosedError, body_of
from earned.ingest.web.fields import at, list_at, text_at
from earned.net.messages import FetchError

SECTIONS = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "experienceRequirements": "Requirements",
    "educationRequirements": "Requirements",
    "skills": "Skills",
}


def linked_advert(tree: Any, url: str, today: date) -> Advert | None:
    postings = [node for node in _nodes(tree) if "JobPosting" in list_at(node, "@type")]
    own = [node for node in postings if text_at(node, "url").rstrip("/") == url.rstrip("/")]
    postings = own or postings
    if len({text_at(node, "title") for node in postings}) > 1:
        raise FetchError("the page lists several jobs, not one")
    if not postings:
        return None
    job = postings[0]
    with suppress(ValueError):
        if (last_day := date.fromisoformat(text_at(job, "validThrough")[:10])) < today:
            raise ClosedError(f"the job closed on {last_day}")
    [employer, *_] = list_at(job, "hiringOrganization") or [None]
    [place, *_] = list_at(job, "jobLocation") or [None]
    sites = (*list_at(employer, "sameAs"), at(employer, "url"))
    return Advert(
        _body(job),
        text_at(job, "title") or text_at(job, "name"),
        text_at(employer) or text_at(employer, "name"),
        text_at(place, "address", "addressLocality"),
        websites=tuple(filter(None, map(text_at, sites))),
    )


def _body(job: object) -> str:
    description = body_of(("", text_at(job, "description")))
    extras = (
        body_of((heading, "\n".join(map(text_at, list_at(job, key)))))
        for key, heading in SECTIONS.items()
    )
    # Many sites repeat parts of the description, or fill unused fields with one word.
    new = (
        text
        for text in extras
        if len(text.split()) > 2 and text.splitlines()[-1] not in description
    )
    return "\n\n".join((description, *new))


def _nodes(tree: Any) -> list[object]:
    nodes: list[object] = []

    def collect(node: dict[str, object]) -> dict[str, object]:
        nodes.append(node)
        return node

    for script in tree.xpath('//script[contains(@type, "ld+json")]/text()'):
        with suppress(ValueError, RecursionError):
            json.loads(script, strict=False, object_hook=collect)
    return nodes
