import threading

from tests.net.stand_in import Answer, html
from tests.tailor.samples import JOB_TEXT

URLS = [f"https://jobs.example/{number}" for number in range(3)]


def test_addresses_are_fetched_together_and_a_bad_posting_costs_only_its_row(earned, web):
    together = threading.Barrier(3, timeout=5)
    harder = JOB_TEXT.replace("Strong Python", "Strong Haskell")
    for url, page in zip(URLS, (Answer("", 403), html(harder), html(JOB_TEXT)), strict=True):
        web.pages[url.removeprefix("https://")] = lambda _, page=page: (together.wait(), page)[1]
    rows = earned.json("rank", "resume.txt", *URLS, "gone.txt")
    assert [row["file"] for row in rows] == [URLS[2], URLS[1], URLS[0], "gone.txt"]
    assert "Strong Haskell" in rows[1]["gaps"]
    assert (rows[2]["score"], "paste its text" in rows[2]["error"]) == (None, True)

    shown = earned("rank", "resume.txt", URLS[2], "gone.txt")
    assert (shown.code, "Not read" in shown.out, len(web.seen)) == (0, True, 3)


def test_with_no_readable_posting_it_fails(earned):
    result = earned("rank", "resume.txt", "gone.txt")
    assert (result.code, result.out, "check the path" in result.err) == (2, "", True)
