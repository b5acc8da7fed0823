from datetime import date

import pytest

from earned.domain.source import Page
from earned.ingest.job import parse_job
from earned.research.employer import Employer
from earned.research.filter import sift
from tests.research.samples import JOB, JOB_TEXT, PRESS_FACT, TODAY

TEXT = f"{PRESS_FACT} It stores solar power at midday."
NAMESAKE = (
    "Brightwater Energy sells caffeinated drinks in cans. Its mango flavour is new this year."
)
UNLINKED = parse_job(JOB_TEXT.replace("www.brightwater.example", "our site"))


def sifted(*pages, job=JOB, given=(), website=""):
    return [each.source for each in sift(given, pages, Employer(job, website), TODAY)]


@pytest.mark.parametrize(
    ("host", "tier"),
    [
        ("news.brightwater.example", 1), ("www.sec.gov", 1), ("WWW.Reuters.com.", 2),
        ("www.bbc.co.uk", 2), ("brightwater.example.example.org", 3),
        ("reuters.com.example.org", 3),
        ("notreuters.com", 3), ("sec.gov.example.org", 3), ("voltline.example", 3),
        ("example.org/www.reuters.com", 3), ("brightwater.github.io", 3),
    ],
)  # fmt: skip
def test_the_tier_goes_by_registered_domain(host, tier):
    [source] = sifted(Page(f"https://{host}/a", "", TEXT))
    assert (source.tier, source.is_recommended) == (tier, tier < 3)


@pytest.mark.parametrize(
    ("published", "shown", "is_recommended"),
    [
        (date(2026, 11, 5), "2026-11-05", True),
        (date(2024, 11, 5), "2024-11-05, stale", False),
        (None, "undated", True),
        (date(2031, 1, 1), "undated", True),
    ],
)
def test_freshness(published, shown, is_recommended):
    [source] = sifted(Page("https://apnews.com/a", "", f"{TEXT} In 2027.", published))
    assert source.standing == f"tier 2, established press · {shown}"
    assert source.is_recommended is is_recommended


def test_copies_merge_into_the_best_and_take_the_oldest_date():
    [source] = sifted(
        Page("https://copy.example/a", "", TEXT, date(2020, 1, 1)),
        Page("https://apnews.com/a", "", f"{TEXT} Officials came to the opening."),
        Page("http://www.apnews.com/a/?utm_source=x", "", "Brightwater Energy: solar battery news"),
    )
    assert (source.url, source.also_at) == ("https://apnews.com/a", ("https://copy.example/a",))
    assert source.is_stale


@pytest.mark.parametrize(
    ("url", "text", "reason"),
    [
        ("https://reuters.com/a", NAMESAKE, "may be another Brightwater Energy"),
        ("https://reuters.com/a", TEXT.replace("Brightwater", "Voltline"), "does not name"),
        ("https://brightwaterenergy.co.uk/", TEXT, "site is brightwater.example"),
    ],
)
def test_another_company_is_held_back_whatever_its_tier(url, text, reason):
    [source] = sifted(Page(url, "", text))
    assert (reason in source.held_back, source.is_recommended) == (True, False)


def test_an_unconfirmed_domain_is_the_employers_only_if_it_alone_agrees_with_the_posting():
    def tiers(*pages, **given):
        return {source.url: source.tier for source in sifted(*pages, job=UNLINKED, **given)}

    first, second = "https://brightwaterenergy.example", "https://brightwater-energy.test"
    own, other = Page(first, "", TEXT), "Brightwater Energy has solar panels and a battery."
    assert tiers(own, Page(second, "", NAMESAKE)) == {first: 1, second: 3}
    assert tiers(own, Page(second, "", other)) == {first: 3, second: 3}
    assert tiers(own, Page(second, "", other), website=second) == {first: 3, second: 1}


def test_the_users_own_sources_come_first_in_their_order_and_are_never_held_back():
    given = [
        Page("", "notes.txt", NAMESAKE),
        Page("https://a.example", "Old", TEXT, date(2001, 1, 1)),
    ]
    sources = sifted(Page("https://brightwater.example", "Home", "We are hiring."), given=given)
    assert [(each.title, each.is_recommended) for each in sources] == [
        ("notes.txt", True), ("Old", True), ("Home", True),
    ]  # fmt: skip


def test_we_speaks_for_the_employer_only_on_its_own_site():
    text = f"We have no plans for any more battery sites. {TEXT}"
    own, press = (
        sift((), [Page(f"https://{host}", "", text)], Employer(JOB), TODAY)[0].text
        for host in ("brightwater.example", "apnews.com")
    )
    assert (own, press.strip()) == (text, TEXT)
