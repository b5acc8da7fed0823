import pytest

from earned.domain.fact import ConfirmedFact
from earned.domain.letter import Answers, Length, LetterOptions, Tone
from earned.domain.resume import Resume
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.language.sentences import sentences
from earned.letter.answers import answer_facts
from earned.letter.brief import Brief
from earned.letter.builtin import write_letter
from earned.match.fit import analyze_fit
from earned.verify.verifier import Verifier
from tests.letter.samples import JOB, RESUME, TODAY, RulesAlone

NO_ANSWERS, STANDARD = Answers(), LetterOptions()


def written(resume=RESUME, job=JOB, answers=NO_ANSWERS, options=STANDARD, believed=None):
    """`believed` is the resume that the verifier has, if not the writer's."""
    verifier = Verifier(
        believed or resume, job, (), answer_facts(answers), today=TODAY, models=RulesAlone()
    )
    fit = analyze_fit(resume, job, today=TODAY, embedder=None)
    draft = write_letter(Brief(resume, job, fit, (), answers, options, TODAY), verifier.check)
    assert not verifier.check(draft.letter.text).blocked
    return draft


def test_a_letter_answers_the_posting_from_the_resume():
    text = written().letter.text
    for expected in (
        "the Warehouse Manager position at Brightwater Supply.",
        "Since 2022 I have been a Warehouse Supervisor at Larkfield Freight, where I ",
        "I reduced picking errors",
        "experience with cycle counts.",
        "I cut write-offs by 30%",
        "I hold a forklift operator license.",
        "400 installers in Oregon, and I want to be part of that work.",
    ):
        assert expected in text
    for unwanted in ("Visionary", "director", "@", "555", "not adopted", "SAP", "Green Belt"):
        assert unwanted not in text


@pytest.mark.parametrize("tone", Tone)
@pytest.mark.parametrize("length", Length)
def test_rules_alone_prove_every_option(tone, length):
    draft = written(options=LetterOptions(tone=tone, length=length, name_gap=True))
    assert draft.left_out == ()
    assert "I have not yet worked with SAP" in draft.letter.text


def test_answers_appear_and_their_bullet_is_not_told_twice():
    answers = Answers(
        why="because I like solar power", proud_of="cut write-offs by 30%", referrer="Dana Lee"
    )
    text = written(answers=answers).letter.text
    assert "because I like solar power." in text
    assert "Dana Lee referred me" in text
    assert text.count("30%") == 1


def test_a_blocked_fact_is_listed_and_the_letter_is_redrafted_around_it():
    believed = Resume.model_validate_json(RESUME.model_dump_json().replace("4% to 1%", "4% to 3%"))
    draft = written(believed=believed)
    assert "picking errors" in draft.left_out[0].text
    assert "picking errors" not in draft.letter.text
    assert "experience with Manhattan." not in draft.letter.text


def test_a_poor_fit_is_said_to_the_user_and_no_employer_is_guessed():
    job = parse_job(
        "Requirements\n- Experience with Rust\n- Experience with Kubernetes\n- A PhD in physics"
    )
    draft = written(job=job)
    assert draft.letter.paragraphs[0].endswith(" to this position.")
    assert "shows little of what this posting asks for" in draft.notices[0]


DRIVER = parse_resume("""\
Gus Sample
gus@example.com

Summary
Truck driver with six years on regional grocery routes.

Experience
Truck Driver, Platte Haulage, May 2019 - Present
- Cut idle time from 19% to 8% by planning stops the night before
- Complete pre-trip inspections on 3 trailers a day
- Helped the dispatcher with route planning

Certifications
Commercial Driver's License, Class A, Nebraska, with hazmat endorsement
""")


def driver_letter(posting):
    draft = written(DRIVER, parse_job(f"Delivery Driver\n{posting}"))
    assert draft.left_out == ()
    return draft.letter


@pytest.mark.parametrize("tone", Tone)
def test_the_opening_does_not_start_two_sentences_running_with_i(tone):
    draft = written(DRIVER, options=LetterOptions(tone=tone))
    starts = [span.text.split()[0] for span in sentences(draft.letter.paragraphs[0])]
    assert draft.left_out == ()
    assert starts == ["I", "Since"]


def test_a_licence_is_named_without_the_details_after_it():
    letter = driver_letter("Requirements\n- Class A CDL\n- Hazmat endorsement")
    assert "I hold a Commercial Driver's License." in letter.text


def test_part_of_a_duty_can_be_the_theme():
    letter = driver_letter(
        "Duties\n- Perform pre-trip inspections (daily)\nRequirements\n- CDL\n- Forklift\n- Spanish"
    )
    assert "pre-trip inspections. At Platte Haulage, I complete" in letter.paragraphs[1]


def test_helping_is_offered_as_something_to_build_on_and_not_as_an_answer():
    letter = driver_letter("Requirements\n- CDL\n- Experience with route planning")
    assert "route planning. I mention this because" in letter.paragraphs[1]


def test_approved_public_work_is_told_in_its_own_words():
    proofs = [
        ConfirmedFact(id=name, text=text, url=f"https://example.com/{name}")
        for name, text in (
            ("a", "I published poems on GitHub, a repository that is written in Lua."),
            ("b", "I published cycle-counts on GitHub, a repository that is written in SQL."),
        )
    ]
    verifier = Verifier(RESUME, JOB, (), proofs, today=TODAY, models=RulesAlone())
    fit = analyze_fit(RESUME, JOB, today=TODAY, embedder=None)
    brief = Brief(RESUME, JOB, fit, (), NO_ANSWERS, STANDARD, TODAY, public_work=proofs)
    text = write_letter(brief, verifier.check).letter.text
    assert proofs[1].text in text
    assert "poems" not in text


def test_a_new_graduate_opens_with_the_degree_and_a_placement_is_named_as_one():
    resume = parse_resume("""\
Sam Sample
sam@example.com

Clinical Education
Student PT, Palouse Rehab, May 2025 - Aug 2025
- Carried 10 patients a day under supervision

Employment
Rehab Aide, Latah Sports Medicine, Sep 2025 - Jan 2026
- Guided 20 patients a day through prescribed exercises

Education
DPT, Selkirk University, 2025. Five-week rural rotation. Washington PT license, 2025.
""")
    letter = written(resume, parse_job("Physical Therapist\nRequirements\n- A DPT")).letter
    assert letter.paragraphs[0].startswith("I hold a DPT from Selkirk University, and I would like")
    assert "s a Student PT at Palouse Rehab, I carried 10 patients" in letter.text
