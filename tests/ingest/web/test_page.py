from datetime import date

import pytest

from earned.ingest.address import shared_address, web_address
from earned.ingest.web.page import read_page
from earned.net.messages import Reply
from tests.net.stand_in import html

TEXT = (
    "Heron Power opened its first battery site on March 3, 2016, and plans ten more by 2030.\n"
    "Last updated figures: 12.05.2026. The sites store solar power for the evening peak."
)


@pytest.mark.parametrize(
    ("page", "published"),
    [
        (html(TEXT, "Outlook 2026-01-05"), None),
        (
            html(TEXT, head='<meta property="article:published_time" content="2021-04-09T08:00Z">'),
            date(2021, 4, 9),
        ),
        (
            html(
                TEXT,
                head='<script type="application/ld+json">{"datePublished": "2024-02-01"}</script>',
            ),
            date(2024, 2, 1),
        ),
        (html(f'<time datetime="2023-07-08">Saturday</time>\n{TEXT}'), date(2023, 7, 8)),
    ],
    ids=["prose and footer", "meta", "json-ld", "time"],
)
def test_the_date_comes_from_markup_and_never_from_the_text(page, published):
    url = "https://site.example/news"
    read = read_page(url, Reply(url, 200, {"content-type": "text/html"}, page.encode()))
    assert (read.published, read.text.endswith("evening peak.")) == (published, True)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" <HTTPS://site.example/a?b=1> ", "https://site.example/a?b=1"),
        ("https:\\site.example\\a", "https://site.example/a"),
        ("www.site.example", "https://www.site.example"),
        ("job.txt", None),
        ("saved.jobs/nurse.txt", None),
    ],
)
def test_an_address_is_told_from_a_file(typed, address):
    assert web_address(typed) == address


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("Look at this job (https://example.com/7).", "https://example.com/7"),
        (
            "Nurse at Elm Clinic\nhttps://example.com/7?from=share",
            "https://example.com/7?from=share",
        ),
        ("jobs.example.de/7 ", "https://jobs.example.de/7"),
        ("node.js/react", None),
        ("https://example.com/7 or https://example.com/8", None),
        ("We need a baker who knows sourdough. " * 6 + "https://example.com/7", None),
    ],
)
def test_a_shared_link_is_found_but_not_one_inside_a_posting(typed, address):
    assert shared_address(typed) == address
