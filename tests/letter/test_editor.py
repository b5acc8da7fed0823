from datetime import date

import pytest

from earned.domain.claim import CheckReport, Claim
from earned.domain.fact import Fact, Origin, applicant_facts
from earned.domain.letter import Answers, LetterOptions
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.letter.brief import Brief
from earned.letter.editor import Editor
from earned.letter.lowering import lowerings
from earned.letter.manuscript import Cited, Sentence, paragraphs_of, read_sentences
from earned.letter.stories import gather
from earned.match.fit import analyze_fit
from earned.verify.verifier import Verifier
from tests.tailor.samples import JOB, RESUME_TEXT

TODAY = date(2026, 1, 1)
RESUME = parse_resume(RESUME_TEXT.replace("\nDeveloper, Harbor Ledger", "\nDeveloper, Quill Pay"))
MOVED = "At Harbor Ledger, I moved 40 customer databases to Postgres with no downtime."
TICKETS = "I answered support tickets from 200 merchants."
FALSE = "At Quill Pay, I ran Kubernetes."


@pytest.fixture
def settled(no_models):
    fit = analyze_fit(RESUME, JOB, today=TODAY, embedder=None)
    stories = gather(Brief(RESUME, JOB, fit, (), Answers(), LetterOptions(), TODAY))
    editor = Editor(Verifier(RESUME, JOB, today=TODAY, models=no_models).check, stories)

    def settle(*sentences):
        paragraph = [Sentence(each) if isinstance(each, str) else each for each in sentences]
        return " ".join(paragraphs_of(editor.settle([paragraph])))

    return settle


def test_a_blocked_sentence_gives_way_to_the_built_in_one_unless_that_is_told(settled):
    cited = tuple(fact for fact in applicant_facts(RESUME) if "40 customer" in fact.quote)
    inflated = Sentence(MOVED.replace("40", "400"), cited)
    assert settled(inflated) == settled(MOVED, inflated) == MOVED


@pytest.mark.parametrize("follower", [f"There, {TICKETS}", TICKETS.replace("I ", "I also ")])
def test_what_leaned_on_a_removed_sentence_names_its_own_employer(settled, follower):
    assert settled(MOVED, FALSE, follower) == f"{MOVED} At Quill Pay, {TICKETS}"


def test_a_courtesy_that_points_at_a_removed_sentence_goes_too(settled):
    assert settled(MOVED, FALSE, "I would like to contribute to that work.") == MOVED


def test_a_copied_bullet_is_retold_as_a_sentence(settled):
    assert settled("Moved 40 customer databases to Postgres with no downtime.") == MOVED


def test_a_claim_that_no_second_opinion_hears_must_keep_to_its_evidence():
    cited = tuple(fact for fact in applicant_facts(RESUME) if "40 customer" in fact.quote)

    def passing(text):
        claim = Claim(text=text, start=0, end=len(text), verdict="verified", evidence=cited)
        return CheckReport(claims=[claim])

    def stands(text, *heard):
        return Editor(passing, []).strictly([[Sentence(text)]], heard) == [[Sentence(text)]]

    loose = MOVED.replace("moved", "flawlessly shepherded")
    assert (stands(MOVED), stands(loose), stands(loose, loose)) == (True, False, True)


def test_the_third_person_is_blocked_even_when_verified():
    text = "They moved 40 customer databases."
    claim = Claim(text=text, start=0, end=len(text), verdict="verified")
    editor = Editor(lambda text: CheckReport(claims=[claim]), [])
    assert editor.settle([[Sentence(text)]]) == [[]]
    assert editor.left_out[text].reasons == ("It is not written in your voice.",)


def test_also_cannot_open_what_is_left(settled):
    assert settled(FALSE, MOVED.replace("I moved", "I also moved")) == MOVED


@pytest.mark.parametrize(
    ("said", "shown", "lowered"),
    [
        ("I spearheaded the audit.", "Helped with the audit", "I helped with the audit."),
        ("I single-handedly led the audit.", "Supported the audit", "I supported the audit."),
        ("I lead the audit.", "Contribute to the audit", "I contribute to the audit."),
        ("I built the app.", "Assisted in building the app", "I helped build the app."),
        ("I chaired the panel.", "Member of the panel", "I took part in the panel."),
        ("I led the audit.", "Ran the audit, and helped new staff", None),
    ],
)
def test_a_verb_comes_down_to_the_resumes_rung(said, shown, lowered):
    found = lowerings(said, [Fact(id="1", quote=shown, origin=Origin.RESUME)])
    assert next((each.after for each in found), None) == lowered


def test_a_models_greeting_citations_and_sign_off_are_not_sentences():
    text = "Dear Hiring Manager, I **ran** it [1, 2]. It grew\n\nSincerely,\n[Your Name]"
    read = read_sentences([Cited(facts=[], text=text)], [])
    assert [each.text for each in read] == ["I ran it.", "It grew."]


def test_the_applicants_own_job_is_not_the_position_on_offer():
    text = "The position is for a Clerk at Acme."
    heading = Fact(id="job", entry_id="job", quote="Clerk, Acme", origin="resume")
    claim = Claim(text=text, start=0, end=len(text), verdict="verified", evidence=[heading])
    assert Editor(lambda text: CheckReport(claims=[claim]), []).settle([[Sentence(text)]]) == [[]]


def test_an_admitted_gap_is_kept(no_models):
    admission = Sentence("I have not yet used SAP, but I am eager to learn it.")
    job = parse_job("Buyer\nRequirements\n- Experience with SAP")
    check = Verifier(RESUME, job, today=TODAY, models=no_models).check
    assert Editor(check, ()).settle([[admission]]) == [[admission]]
