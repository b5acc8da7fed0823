import asyncio
import json
from html import escape
from pathlib import Path

import pytest

from earned import EarnedError, read_job
from tests.net.stand_in import Answer, html, redirect

TITLE, COMPANY = "Billing Engineer", "Heron Power"
ABOUT = "<p>Heron Power builds battery sites that store solar power for the evening peak.</p>"
ITEMS = "<li>3+ years of Python</li><li>Experience with R&amp;D billing systems</li>"
BODY = f"{ABOUT}<h2>Requirements</h2><ul>{ITEMS}</ul>"
NEEDS = ["3+ years of Python", "Experience with R&D billing systems"]
PAGE, URL = "heronpower.example/jobs/7", "https://heronpower.example/jobs/7"

GREENHOUSE = "boards-api.greenhouse.io/v1/boards/heron/jobs/7"
GREENHOUSE_JOB = {"title": TITLE, "company_name": COMPANY, "content": escape(escape(BODY))}
LEVER_JOB = {
    "text": TITLE,
    "description": ABOUT,
    "lists": [{"text": "Requirements", "content": ITEMS}],
}
WORKDAY_JOB = {
    "jobPostingInfo": {"title": TITLE, "jobDescription": BODY},
    "hiringOrganization": {"name": "1200 Heron Power, Inc."},
}
ASHBY = "api.ashbyhq.com/posting-api/job-board/heron-power"
BOARDS = [
    ("https://job-boards.greenhouse.io/heron/jobs/7?gh_src=x", GREENHOUSE, GREENHOUSE_JOB),
    ("https://boards.greenhouse.io/embed/job_app?for=heron&token=7", GREENHOUSE, GREENHOUSE_JOB),
    ("https://boards.greenhouse.io/embed/job_app?token=7&for=heron", GREENHOUSE, GREENHOUSE_JOB),
    ("jobs.lever.co/heronpower/a-7/apply", "api.lever.co/v0/postings/heronpower/a-7", LEVER_JOB),
    ("https://jobs.eu.lever.co/hp/a-7", "api.eu.lever.co/v0/postings/hp/a-7", LEVER_JOB),
    (
        "https://jobs.ashbyhq.com/heron-power/a-7/application",
        ASHBY,
        {
            "jobs": [
                {"id": "b", "title": "Cook"},
                {"id": "a-7", "title": TITLE, "descriptionHtml": BODY},
            ]
        },
    ),
    (
        "https://heron.wd5.myworkdayjobs.com/en-US/Careers/job/Salem/Billing_R7/apply?source=x",
        "heron.wd5.myworkdayjobs.com/wday/cxs/heron/Careers/job/Salem/Billing_R7",
        WORKDAY_JOB,
    ),
    (
        "https://wd1.myworkdaysite.com/en-US/recruiting/heron/Careers/job/Salem/Billing_R7",
        "wd1.myworkdaysite.com/wday/cxs/heron/Careers/job/Salem/Billing_R7",
        WORKDAY_JOB,
    ),
    (
        "https://jobs.smartrecruiters.com/HeronPower/7-billing-engineer",
        "api.smartrecruiters.com/v1/companies/HeronPower/postings/7",
        {
            "name": TITLE,
            "company": {"name": COMPANY},
            "jobAd": {
                "sections": {
                    "companyDescription": {"text": ABOUT},
                    "qualifications": {"text": ITEMS},
                }
            },
        },
    ),
    (
        "https://apply.workable.com/heron-power/j/A7/",
        "apply.workable.com/api/v2/accounts/heron-power/jobs/A7",
        {"title": TITLE, "description": ABOUT, "requirements": ITEMS, "benefits": None},
    ),
]


def linked(visible="", **fields):
    job = {"@type": ["JobPosting"], "title": TITLE, "description": escape(BODY), **fields}
    script = json.dumps({"@graph": [{"@type": "WebSite"}, job]})
    scripts = (f'<script type="application/ld+json">{text}</script>' for text in ("{,", script))
    return html(visible, head="".join(scripts))


def assert_is_the_job(job):
    assert (job.title, job.company) == (TITLE, COMPANY)
    assert [need.text for need in job.requirements] == NEEDS


@pytest.mark.parametrize(("url", "api", "reply"), BOARDS, ids=[url[8:30] for url, *_ in BOARDS])
def test_a_board_is_read_through_its_json_and_a_404_means_closed(web, url, api, reply):
    with pytest.raises(EarnedError, match=r"closed.*paste its text"):
        read_job(url)
    web.pages[api] = reply
    assert_is_the_job(read_job(url))


def test_redirects_and_embeds_lead_to_the_board(web):
    web.pages[GREENHOUSE] = GREENHOUSE_JOB
    embed = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=heron"></script>'
    web.pages[PAGE] = html("", head=embed)
    assert_is_the_job(read_job(f"{URL}?gh_jid=7"))
    web.pages[PAGE] = redirect("https://boards.greenhouse.io/heron/jobs/7")
    assert_is_the_job(read_job(URL))


@pytest.mark.parametrize(
    "reply", [{"jobs": []}, Answer("", 404), Answer("Oops", 500), "<p>", {"jobs": 7}, [1]]
)
def test_when_a_boards_json_fails_its_page_is_read(web, reply):
    web.pages[ASHBY], web.pages["jobs.ashbyhq.com/heron-power/a-7"] = reply, linked()
    assert_is_the_job(read_job("https://jobs.ashbyhq.com/heron-power/a-7"))


def test_json_ld_gives_the_employer_and_its_site(web):
    employer = {"name": COMPANY, "sameAs": "https://hp.example"}
    web.pages[PAGE] = linked(hiringOrganization=employer, validThrough="2999-01-01T00:00")
    job = read_job(Path(URL))
    assert_is_the_job(job)
    assert job.websites == ("https://hp.example", URL)
    assert read_job(URL, company="Other").company == "Other"


def test_any_other_page_gives_its_visible_main_text_even_inside_an_event_loop(web):
    hidden = '<p style="display:none">This job has expired.</p>'
    more = "<h2>Benefits</h2><p>Free lunch in our café, and a month of paid leave every year.</p>"
    page = f"<h1>{TITLE}</h1>{BODY}{hidden}{more}<p>Open until the position is filled.</p>"
    data = html("X").replace("<p>X</p>", page).encode("cp1252")
    web.pages[PAGE] = Answer(data, headers={"Content-Type": "text/html; charset=ISO-8859-1"})

    async def inside_a_loop():
        return read_job(URL)

    job = asyncio.run(inside_a_loop())
    assert (job.title, job.company) == (TITLE, COMPANY)
    assert [need.text for need in job.requirements][:2] == NEEDS
    assert [word in job.text for word in ("café", "Sign in", "expired")] == [True, False, False]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (html("Sign in to view this job and thousands more like it."), "sign in"),
        (redirect("/account/login?next=7"), "sign in"),
        (html("Checking your browser before you continue.", "Just a moment..."), "a person"),
        (Answer("", 999), "a person"),
        (Answer("", 403), "turns programs away"),
        (Answer("", 503), "error 503"),
        (Answer("", 410), "closed"),
        (redirect("/jobs"), "closed"),
        (linked("Sorry, this position has been filled."), "closed"),
        (linked("The job you're looking for is no longer open."), "closed"),
        (linked(validThrough="2020-03-01"), "closed on 2020-03-01"),
        ('<html><body><div id="root"></div><script>start()</script></body></html>', "scripts"),
        ("", "scripts"),
        (html(""), "scripts"),
        (html(ABOUT * 2 + "<p>The first opened in the spring.</p>"), "no job description"),
        (Answer(bytes(range(256)), headers={"Content-Type": "video/mp4"}), "not a file"),
    ],
    ids=range(16),
)
def test_what_is_not_the_posting_asks_for_the_text(web, page, cause):
    web.pages[PAGE] = page
    web.pages["heronpower.example/account/login"] = web.pages["heronpower.example/jobs"] = html(
        BODY
    )
    with pytest.raises(EarnedError, match=rf"{cause}.*; paste its text"):
        read_job(URL)
