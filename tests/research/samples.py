"""A fictional employer, what the web says about it, and an applicant with public accounts."""

from datetime import date

from earned.ingest.job import parse_job
from tests.net.stand_in import html
from tests.tailor.samples import RESUME_TEXT

TODAY = date(2027, 1, 2)
JOB_TEXT = """\
Senior Backend Engineer
Brightwater Energy

About us
Brightwater Energy runs battery sites that store solar power for the evening peak.
Read more at www.brightwater.example, and about our partner at voltline.example.

Requirements
- Strong Python
- Experience with PostgreSQL
- Experience with Django
"""
JOB = parse_job(JOB_TEXT)
LINKED_RESUME = RESUME_TEXT.replace(
    "Portland, OR\n", "Portland, OR\ngithub.com/noor-example | huggingface.co/noor-example\n"
).replace("Postgres, Docker", "Postgres, Docker, Go, React")

OWN_FACT = "Brightwater Energy publishes the accuracy of its demand forecasts every quarter."
PRESS_FACT = "Brightwater Energy opened a 40-megawatt battery site at Heron Flats in Oregon."
BLOG_FACT = "Brightwater Energy installs 900 rooftop solar panels a week for its battery members."
PAGES = {
    "www.brightwater.example/about": f"{OWN_FACT}\nWe are owned by the members whom we serve.",
    "www.reuters.com/heron-flats": f"{PRESS_FACT}\nThe site stores solar power at midday.",
    "blog.example/panels": f"{BLOG_FACT}\nThat is what a neighbour who works there told me.",
}
SEARCH = "api.tavily.com/search"


def serve_research(web):
    web.pages |= {
        place: html(text, place.partition("/")[2].title()) for place, text in PAGES.items()
    }
    results = [{"url": f"https://{place}", "content": "", "raw_content": None} for place in PAGES]
    results[1]["published_date"] = f"{date.today():%a, %d %b %Y} 08:00:00 GMT"
    web.pages[SEARCH] = {"results": results[::-1]}


def repository(name, language, **fields):
    url = f"https://github.com/noor-example/{name}"
    return {"name": name, "html_url": url, "fork": False, "language": language, **fields}
