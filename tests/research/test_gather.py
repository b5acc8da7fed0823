import asyncio
import json
import threading
from datetime import date

import pytest

from earned.domain.source import Page
from earned.net.fetcher import Fetcher
from earned.research.gather import gather_sources
from tests.net.stand_in import Answer, html
from tests.research.samples import JOB, OWN_FACT, PAGES, PRESS_FACT, SEARCH, serve_research

PRESS = "www.reuters.com/heron-flats"
CACHED = "This is a cached snapshot of the original page."
JINA = f"r.jina.ai/https://{PRESS}"
NOTE = Page("", "notes.txt", "They have a new site.")


def gather(*given, job=JOB, research=True):
    return asyncio.run(
        gather_sources(Fetcher(), job, given, research=research, website="", today=date.today())
    )


def test_search_is_advanced_and_keyless_until_there_is_a_key(web, monkeypatch):
    serve_research(web)
    found = gather()
    assert [(each.tier, each.published) for each in found.sources] == [
        (1, None), (2, date.today()), (3, None),
    ]  # fmt: skip
    assert (found.sources[0].excerpt.startswith(OWN_FACT), found.notices) == (True, ())
    first = web.requests_to(SEARCH)[0]
    assert json.loads(first.body)["search_depth"] == "advanced"
    assert (first.headers["x-tavily-access-mode"], "authorization" in first.headers) == (
        "keyless",
        False,
    )
    monkeypatch.setenv("TAVILY_API_KEY", " tvly-test\n")
    gather()
    last = web.requests_to(SEARCH)[-1].headers
    assert (last["authorization"], "x-tavily-access-mode" in last) == ("Bearer tvly-test", False)


def test_pages_are_read_at_the_same_time(web):
    serve_research(web)
    together = threading.Barrier(len(PAGES), timeout=5)
    for place, text in PAGES.items():
        web.pages[place] = lambda _, text=text: (together.wait(), html(text))[1]
    assert len(gather().sources) == len(PAGES)


@pytest.mark.parametrize(
    ("key", "reply", "cause"),
    [
        ("k", Answer({"detail": {"error": "x"}}, 401), "TAVILY_API_KEY was refused"),
        ("k\u200b", {}, "TAVILY_API_KEY was refused"),
        ("k", Answer({"detail": {"error": "x"}}, 432), "plan"),
        ("k", Answer({"detail": {"error": "x"}}, 400), "error 400"),
        ("", Answer({}, 403), "set TAVILY_API_KEY"),
        ("", Answer({"error": {"retry_after_seconds": 130}}, 429), "in 3 minutes, or set TAVILY"),
        ("", Answer({"error": {"retry_after_seconds": 70.5}}, 403), "in 2 minutes, or set TAVILY"),
        ("", "<html>", "not in the expected form"),
        ("", {"results": []}, "found nothing"),
    ],
)
def test_a_failed_search_costs_only_itself(web, monkeypatch, key, reply, cause):
    monkeypatch.setenv("TAVILY_API_KEY", key)
    web.pages[SEARCH] = reply
    found = gather(NOTE)
    [notice] = found.notices
    assert ("no data" in notice, cause in notice) == (True, True), notice
    assert [source.title for source in found.sources] == ["notes.txt"]


def test_searxng_replaces_tavily(web, monkeypatch):
    monkeypatch.setenv("EARNED_SEARXNG_URL", "http://127.0.0.1:8888/")
    serve_research(web)
    place = "127.0.0.1:8888/search"
    web.pages[place] = {
        "results": [{"url": f"https://{PRESS}", "publishedDate": "2020-05-06T00:00"}]
    }
    assert [source.published for source in gather().sources] == [date(2020, 5, 6)]
    assert (web.requests_to(SEARCH), web.requests_to(place)[0].query[1]) == ([], ("format", "json"))
    web.pages[place] = {"results": [], "unresponsive_engines": [["one", "timeout"]]}
    assert "none of its search engines" in gather().notices[0]
    web.pages[place] = Answer("", 403)
    assert "settings.yml" in gather().notices[0]


def test_jina_reads_what_we_cannot_and_searchs_extracts_come_last(web):
    result = {"url": f"https://{PRESS}", "title": "Found"}
    web.pages |= {SEARCH: {"results": [result]}, PRESS: Answer("", 403)}
    content = f"![logo](a.png)\n# News\n{PAGES[PRESS].replace('Oregon', '[Oregon](/or)')}"
    web.pages[JINA] = {"data": {"title": "Read", "content": content, "publishedTime": "2026-02-03"}}
    [page] = gather().candidates
    assert (page.text, page.source.published) == (f"News\n{PAGES[PRESS]}", date(2026, 2, 3))

    for reply, cause in [
        ({"data": {"content": content, "warning": "Target URL returned 403"}}, "the real page"),
        ({"data": {"content": content, "warning": f"{CACHED}\nIt needs a CAPTCHA"}}, "real page"),
        (Answer({"retryAfter": 3}, 429), "rate limit is used up; try again in 1 minute"),
        (Answer({}, 451), "error 451"),
    ]:
        web.pages[JINA] = reply
        found = gather()
        assert (found.sources, cause in found.notices[0]) == ((), True)
    result["content"] = PAGES[PRESS].replace("\n", " [...] ")
    assert gather().sources[0].excerpt == PRESS_FACT


def test_jinas_cached_copy_counts_but_not_its_last_modified_date_or_a_spent_key(web, monkeypatch):
    result = {"url": f"https://{PRESS}", "published_date": "2021-05-06"}
    web.pages |= {SEARCH: {"results": [result]}, PRESS: Answer("", 403)}
    modified = "Tue, 03 Feb 2026 08:00:00 GMT"
    web.pages[JINA] = {
        "data": {"content": PAGES[PRESS], "warning": CACHED, "publishedTime": modified}
    }
    [page] = gather().candidates
    assert (page.text, page.source.published) == (PAGES[PRESS], date(2021, 5, 6))
    monkeypatch.setenv("JINA_API_KEY", "k")
    web.pages[JINA] = Answer({}, 402)
    assert "has no balance" in gather().notices[0]


def test_neither_a_private_result_nor_the_users_own_address_goes_to_jina(web):
    web.pages[SEARCH] = {"results": [{"url": "http://10.0.0.1/", "content": PAGES[PRESS]}]}
    found = gather(Page("https://gone.example/a", "", ""))
    assert (found.sources, len(found.notices), web.requests_to("r.jina.ai")) == ((), 2, [])


def test_nothing_is_searched_unasked_or_for_an_unnamed_employer(web):
    assert gather(NOTE, research=False).notices == ()
    assert "--company" in gather(job=JOB.model_copy(update={"company": ""})).notices[0]
    assert web.seen == []
