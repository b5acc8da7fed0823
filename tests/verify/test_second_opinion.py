from earned.domain.claim import CheckReport, Claim
from earned.domain.fact import Fact
from earned.verify.second_opinion import findings_schema, read_findings

FACT = Fact(id="1", quote="Helped run the night shift", origin="resume")
TEXT = "I ran the whole night shift."


def judged(local, verdict, overstated="", quote=""):
    finding = {"verdict": verdict, "overstated": overstated, "quote": quote}
    reply = findings_schema(1)(findings=[finding | {"number": 1, "question": ""}])
    report = CheckReport(claims=[Claim(text=TEXT, start=0, end=len(TEXT), verdict=local)])
    return read_findings(reply, [TEXT], [FACT]).after(lambda text: report)(TEXT).claims[0]


def test_it_never_unblocks_or_softens():
    assert judged("unsupported", "VERIFIED").verdict == "unsupported"
    assert judged("unsupported", "PARTIAL", "whole").verdict == "unsupported"


def test_an_objection_must_point_at_the_text():
    assert judged("verified", "UNSUPPORTED", "day shift").verdict == "verified"
    assert judged("verified", "UNSUPPORTED", "ran the whole").verdict == "unsupported"


def test_only_a_quote_that_is_found_is_shown():
    assert FACT.quote in judged("verified", "PARTIAL", "whole", "helped run").reasons[0]
    assert judged("verified", "PARTIAL", "whole", "Watched").reasons[0].endswith("your documents.")
