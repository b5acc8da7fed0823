import re

import pytest
from lxml import html

from earned.domain.application import ApplicationReport
from earned.domain.claim import CheckReport, Claim, Objection, Rule, Verdict
from earned.domain.edits import Edit, Guard, Rejection
from earned.domain.fact import Fact, Origin
from earned.domain.fit import Fit, MatchStatus, RequirementMatch
from earned.domain.history import Difference, TailoringReport
from earned.domain.review import AtsCheck, GapAdvice, InterviewPrep, InterviewQuestion
from earned.export.report import report_html

TRAINED = Fact(id="b1", quote="Trained 12 new nurses", origin=Origin.RESUME, place="Staff Nurse")
WRONG_NUMBER = Objection(rule=Rule.NUMBER, reason="The resume says 12, not 40.")


@pytest.fixture
def report(resume, job, letter, today):
    letter = letter.model_copy(update={"paragraphs": ("I trained 12 nurses. I led 40. Thanks.",)})

    def claim(text, verdict, *objections):
        start = letter.text.index(text)
        place = {"text": text, "start": start, "end": start + len(text)}
        return Claim(**place, verdict=verdict, objections=objections, evidence=(TRAINED,))

    claims = (
        claim("I trained 12 nurses.", Verdict.VERIFIED),
        claim("I led 40.", Verdict.UNSUPPORTED, WRONG_NUMBER),
        claim("Thanks.", Verdict.NEUTRAL),
    )
    requirements = (
        RequirementMatch(text="Spanish", required=False, status=MatchStatus.MISSING),
        RequirementMatch(text="Teaching", status=MatchStatus.PARTIAL_MATCH, evidence=(TRAINED,)),
    )
    question = InterviewQuestion(claim="c", question="How?", evidence=(TRAINED,), caution="Say 12.")
    gap = GapAdvice(requirement="Spanish", question="Any Spanish?", advice="Say no.")
    return ApplicationReport(
        written_on=today,
        resume=resume,
        job=job,
        fit=Fit(requirements=requirements, blockers=("RN licence",), conditions=("No visas",)),
        letter=letter,
        check=CheckReport(claims=claims, term_coverage=0.999, notices=("Rules only.",)),
        left_out=(claims[1].model_copy(update={"text": "I hired 40."}),),
        ats=(AtsCheck(name="Length", passed=False, reason="Too short.", remedy="Add more."),),
        interview=InterviewPrep(questions=(question,), gaps=(gap,)),
        notices=("Rules only.",),
    )


def text_at(report, element_id):
    element = html.fromstring(report_html(report)).get_element_by_id(element_id)
    return " ".join(" ".join(element.itertext()).split())


def test_blockers_and_conditions_stand_above_the_scores(report):
    assert re.search(
        "RN licence.*No visas.*Fit 30 /100.*Must-haves 60 /100"
        ".*fidelity 50 % 1 of 2 claims verified Term coverage 99 %",
        text_at(report, "summary"),
    )


def test_the_whole_letter_is_shown_and_each_claim_links_to_its_evidence(report):
    (sheet,) = html.fromstring(report_html(report)).find_class("sheet")
    assert "".join(sheet.xpath("text() | a/text()")) == report.letter.text.strip()
    assert sheet.xpath("a/@href") == ["#evidence-1", "#evidence-2"]
    assert sheet.xpath("a/sup/text()") == ["1", "2\xa0unsupported"]
    assert re.search("Verified.*Trained 12 new nurses Resume", text_at(report, "evidence-1"))
    assert re.search("Unsupported.*says 12, not 40", text_at(report, "evidence-2"))


@pytest.mark.parametrize(
    ("element_id", "expected"),
    [
        ("left-out", "Unsupported I hired 40. The resume says 12, not 40."),
        ("requirement-1", "Teaching Partial match Required Trained 12 new nurses"),
        ("requirement-2", "Spanish Missing Preferred"),
        ("ats", "Warn Length Too short. To fix: Add more."),
        ("interview", "Take care: Say 12."),
        ("gaps", "Any Spanish? They ask for: Spanish Say no."),
    ],
)
def test_each_finding_is_given_in_words(report, element_id, expected):
    assert expected in text_at(report, element_id)


def test_tailoring_shows_each_change_with_its_reason_and_what_was_refused(report):
    wording = {"before": "Helped train nurses", "after": "Helped teach nurses"}
    refused = {"path": "summary/a", "before": "Nurse", "after": "Chief nurse"}
    tailoring = TailoringReport(
        application_id="a",
        version_id="v",
        applied=(Edit(path="summary/b", place="Summary", rationale="They say teach.", **wording),),
        differences=(
            Difference(kind="reworded", place="Summary", **wording),
            Difference(kind="reordered", place="Staff Nurse"),
        ),
        rejected=(Rejection(**refused, guard=Guard.UNSUPPORTED, reasons=("No such post.",)),),
        impacts=(),
    )
    tailored = report.model_copy(update={"tailoring": tailoring})
    (diff,) = html.fromstring(report_html(tailored)).find_class("diff")
    assert (diff.findtext("del"), diff.findtext("ins")) == ("train", "teach")
    assert re.search(
        "Summary Reworded. They say teach.*Staff Nurse Reordered. The same lines, in a new order"
        ".*refused No such post. Chief nurse",
        text_at(tailored, "tailoring"),
    )


def test_a_notice_is_given_once(report):
    assert text_at(report, "notices") == "Notices Rules only."


def test_the_chart_draws_each_requirement_at_its_points(report):
    (chart,) = html.fromstring(report_html(report)).find_class("chart")
    assert chart.xpath(".//rect[@class='bar']/@height") == ["60", "0"]


def test_the_page_refers_to_nothing_outside_itself(report):
    page = html.fromstring(report_html(report))
    assert {link for _, _, link, _ in page.iterlinks()} <= {
        f"#{id_}" for id_ in page.xpath("//@id")
    }
    assert not page.xpath("//script")


def test_users_text_stays_text(report):
    markup = '</title></style><script>x</script><img src="x">{{ 7 * 7 }}'
    hostile = report.model_copy(
        update={"job": report.job.model_copy(update={"title": markup}), "notices": (markup,)}
    )
    page = html.fromstring(report_html(hostile))
    assert page.findtext(".//h1") == markup
    assert not page.xpath("//script | //img")


def test_nothing_to_measure_gives_no_figure(report):
    empty = report.model_copy(update={"fit": Fit(requirements=()), "check": CheckReport(claims=())})
    assert text_at(empty, "summary").count("–") == 4
    assert "No requirements were found" in text_at(empty, "fit")
