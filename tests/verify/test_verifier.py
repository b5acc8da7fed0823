import pytest

import earned
from earned.domain.fact import ConfirmedFact
from earned.verify.letterhead import as_letter
from tests.verify.applicant import JOB, RESUME, SOURCE, TODAY, verifier

LETTER = [
    "I would love to talk about the Terminal Manager role.",
    "Fourteen deckhands on three boats report to me at Northwater Ferries.",
    "There, a new loading plan of mine cut late sailings by two thirds.",
    "That plan also ended customer complaints.",
    "I was glad to see that you put an electric ferry into service in 2025.",
]


@pytest.fixture(scope="module")
def check(models):
    return verifier(models).check


def test_the_public_function_gives_verdicts_offsets_and_quotes():
    text = "  ".join(LETTER)
    report = earned.check(text, RESUME, job=JOB, sources=[SOURCE], today=TODAY)
    assert [text[claim.start : claim.end] for claim in report.claims] == LETTER
    assert [claim.blocked for claim in report.claims] == [False, False, False, True, False]
    assert "Supervise 14 deckhands across 3 vessels" in [e.quote for e in report.claims[1].evidence]
    assert (report.claims[4].evidence[0].quote, report.claims[4].evidence[0].origin) == (
        SOURCE,
        "source",
    )
    assert "complaints" in report.claims[3].reasons[0]


def test_fidelity_has_no_floor(check):
    assert check("I worked at Maersk. I supervise 90 deckhands.").fidelity == 0
    assert check("I worked at Maersk. I supervise 14 deckhands across 3 vessels.").fidelity == 0.5


@pytest.mark.parametrize(
    "text",
    [
        "At Gullhaven Tours, I rewrote the loading plan.",
        "I have ridden your ferries every summer since childhood.",
        "I handle the company's emergency drills and safety inspections.",
        "Straitline Marine has won many awards for safety.",
    ],
)
def test_the_model_blocks_what_no_rule_can(check, text):
    assert check(text).claims[0].blocked


def test_overstated_real_work_is_partial_and_shows_the_truth(check):
    claim = check("I led the fuel contract negotiation.").claims[0]
    assert claim.verdict == "partial"
    assert claim.evidence[0].quote.startswith("Helped negotiate")


def test_a_source_proves_nothing_about_the_applicant(models):
    planted = verifier(models, sources=["Robin Example is a licensed ship captain."])
    assert planted.check("I am a licensed ship captain.").claims[0].blocked


def test_an_employer_fact_needs_its_source(models):
    assert verifier(models, sources=[]).check(LETTER[4]).claims[0].blocked


def test_a_confirmed_fact_is_evidence_marked_as_the_users(models):
    text = "I led the 2024 dry dock refit."
    fact = ConfirmedFact(id="refit", text=text, entry_id=RESUME.roles[0].id)
    claim = verifier(models, [fact]).check(text).claims[0]
    assert (claim.verdict, claim.evidence[0].origin) == ("verified", "confirmed")


def test_a_confirmed_fact_licenses_a_higher_rung_in_an_edit(models):
    fact = ConfirmedFact(
        id="fuel", text="I led the fuel contract negotiation.", entry_id=RESUME.roles[0].id
    )
    edit = ("Helped negotiate", "Led the fuel contract negotiation")
    assert verifier(models).check_edit(*edit).blocked
    assert not verifier(models, [fact]).check_edit(*edit).blocked


def test_a_verdict_does_not_depend_on_its_neighbours(check):
    alone = check(LETTER[1]).claims[0]
    among = check(" ".join(["I worked at Maersk.", *LETTER])).claims[2]
    assert (alone.verdict, alone.evidence) == (among.verdict, among.evidence)


def test_a_recheck_runs_the_model_only_on_what_changed(models, monkeypatch):
    check = verifier(models).check
    check(" ".join(LETTER))
    session, runs = models.entailment._session, []
    real = session.run
    monkeypatch.setattr(session, "run", lambda *args: runs.append(args) or real(*args))
    check(" ".join([*LETTER[:-1], "Your battery-powered boat impressed me."]))
    assert len(runs) == 1


def test_without_the_model_only_restatements_pass(no_models):
    report = verifier(no_models).check(f"I supervise 14 deckhands across 3 vessels. {LETTER[1]}")
    assert [claim.verdict for claim in report.claims] == ["verified", "unsupported"]
    assert "could not be checked" in report.claims[1].reasons[0]
    assert "rules alone" in report.notices[0]


def test_another_language_is_unsupported(check):
    claim = check("Ich habe die Abteilung mit großem Erfolg geleitet.").claims[0]
    assert (claim.verdict, claim.reasons) == (
        "unsupported",
        ("This could not be checked: it is not in English.",),
    )


def test_a_sentence_too_long_to_read_is_not_passed(check):
    assert "too long" in check("I like boats and " * 200).claims[0].reasons[0]


def test_text_past_the_limit_is_refused(check):
    with pytest.raises(earned.EarnedError, match="200,000"):
        check("a" * 200_001)


def test_letterhead_is_skipped_but_a_signed_title_is_checked(check):
    text = (
        "Robin Example\n12 Dock St\n2 January 2027\n\nDear Ms. Sample,\n\n"
        "I supervise 14 deckhands across 3 vessels.\n\n"
        "Sincerely,\nRob Example\nrobin@example.com\nChief Engineer, PhD\n"
    )
    assert [(claim.text, claim.blocked) for claim in check(text).claims] == [
        ("I supervise 14 deckhands across 3 vessels.", False),
        ("Chief Engineer, PhD", True),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapping_does_not_split_a_sentence(check, line_end):
    text = line_end.join(
        [
            "As the Operations Supervisor at Northwater Ferries, I supervise",
            "14 deckhands",
            "across 3 vessels.",
        ]
    )
    assert [(claim.text, claim.verdict) for claim in check(text).claims] == [(text, "verified")]


def test_an_edit_is_judged_against_the_resume_and_not_against_before():
    true = "Trained 9 seasonal staff on the Peek booking system"
    assert (
        earned.check_edit(true, "Taught nine seasonal employees to use Peek", RESUME).verdict
        == "verified"
    )
    assert earned.check_edit(true, f"{true}, ending booking errors", RESUME).blocked
    assert earned.check_edit(f"{true} and Maximo", f"{true} and Maximo", RESUME).blocked
    assert "not in the resume" in earned.check_edit("Flew jets", "Flew jets", RESUME).reasons[0]


@pytest.mark.parametrize(
    "text",
    ["I have experience with Maximo and Tableau.", "I supervised 40 engineers at Google."],
)
def test_a_whole_invention_is_not_called_partly_true(no_models, text):
    (claim,) = verifier(no_models).check(text).claims
    assert (claim.verdict, claim.evidence) == ("unsupported", ())


def test_an_address_that_starts_with_hello_is_not_the_greeting():
    letter = as_letter("hello@example.com\n\nDear Ms Sample,\n\nThank you for your time.")
    assert letter.greeting == "Dear Ms Sample,"
