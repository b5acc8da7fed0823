from earned.match.fit import analyze_fit
from earned.review.interview import prepare_interview
from earned.verify.verifier import Verifier
from tests.letter.samples import JOB, RESUME, TODAY, RulesAlone


def prepared(text):
    check = Verifier(RESUME, JOB, today=TODAY, models=RulesAlone()).check(text)
    return prepare_interview(
        check, analyze_fit(RESUME, JOB, today=TODAY, embedder=None), RESUME, JOB
    )


def test_a_question_names_the_claims_own_figure_and_tool():
    text = "I reduced picking errors from 4% to 1% by introducing barcode checks in Manhattan."
    (asked,) = prepared(text).questions
    assert "from 4% to 1%" in asked.question
    assert "Manhattan" in asked.question
    assert asked.evidence[0].quote.startswith("Reduced picking errors")


def test_shared_work_is_not_to_be_overstated():
    (asked,) = prepared("I helped negotiate a pallet contract that saved $24,000 a year.").questions
    assert "$24,000" in asked.question
    assert "who led?" in asked.question
    assert "“Helped”" in asked.caution


def test_courtesy_and_blocked_claims_get_no_question_and_each_gap_gets_advice():
    prep = prepared("I ran 90 warehouses. Thank you for your time.")
    assert prep.questions == ()
    assert [gap.question for gap in prep.gaps] == ["What experience do you have with SAP?"]


def test_a_count_is_asked_about_with_what_it_counts_and_follow_ups_vary():
    prep = prepared(
        "I supervise 14 pickers across two shifts. I wrote a receiving checklist. "
        "I hold a forklift operator license."
    )
    count, plain, licence = (asked.question for asked in prep.questions)
    assert count.startswith("Tell me more about the 14 pickers.")
    assert plain.endswith("checklist”. What would you do differently now?")
    assert "renewal" in licence
