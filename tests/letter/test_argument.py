import pytest

from earned.domain.letter import Answers, Length, LetterOptions, Tone
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.language.sentences import sentences
from earned.letter.brief import Brief
from earned.letter.builtin import write_letter
from earned.letter.needs import needs_of
from earned.match.fit import analyze_fit
from earned.verify.verifier import Verifier
from tests.letter.samples import TODAY, RulesAlone

RESUME = parse_resume("""\
Ida Sample
ida@example.com

Experience
Software Engineer, Tollbrook, Mar 2022 - Present
- Built a quoting service in Java that handles 2,000,000 requests a day
- Cut the latency of the tracking API from 800 ms to 300 ms by adding caching
- Mentored two junior engineers through their first releases
- Shadowed the on-call engineer for two weeks

Developer, Marrowfield, Jun 2019 - Feb 2022
- Tuned slow PostgreSQL database queries, shortening a report from 3 hours to 50 minutes

Barista, Corner Cup, 2016 - 2018
- Poured 300 coffees a day and raised pastry sales by 20%
""")
JOB = parse_job("""\
Backend Engineer, Quillmark. Quillmark makes payment software for 900 independent grocers.
You will improve the latency of our APIs, mentor junior engineers, tune database queries, \
join the on-call rotation, build pipelines on Kafka and design a new billing ledger. \
You will also attend team meetings.
""")


def brief_for(embedder, **options):
    fit = analyze_fit(RESUME, JOB, today=TODAY, embedder=embedder)
    return Brief(RESUME, JOB, fit, (), Answers(), LetterOptions(**options), TODAY, embedder)


def letter_for(embedder, **options):
    check = Verifier(RESUME, JOB, today=TODAY, models=RulesAlone()).check
    draft = write_letter(brief_for(embedder, **options), check)
    assert draft.left_out == ()
    return draft.letter


@pytest.fixture(params=["words", "meaning"])
def model(request):
    return request.getfixturevalue("embedder") if request.param == "meaning" else None


def test_a_need_is_neither_a_chore_nor_a_tool_that_the_applicant_lacks():
    assert [need.text for need in needs_of(brief_for(None)) if not need.keyword] == [
        "improve the latency of your APIs",
        "mentor junior engineers",
        "tune database queries",
        "join the on-call rotation",
        "design a new billing ledger",
    ]


def test_each_need_shares_a_paragraph_with_the_work_that_answers_it(embedder):
    paragraphs = letter_for(embedder).paragraphs
    for need, work in (
        ("improve the latency of your APIs", "from 800 ms to 300 ms"),
        ("mentor junior engineers", "I mentored two junior engineers"),
        ("tune database queries", "I tuned slow PostgreSQL"),
    ):
        assert [need in text for text in paragraphs] == [work in text for text in paragraphs]
        assert sum(need in text for text in paragraphs) == 1


def test_the_opening_has_the_defining_work_and_the_close_a_duty_not_yet_named(embedder):
    first, *_, last = letter_for(embedder).paragraphs
    assert "at Tollbrook, where I built a quoting service" in first
    assert last.startswith("Quillmark makes payment software")
    assert "how I could help design a new billing ledger." in last


def test_looking_on_and_work_in_another_line_are_left_out(embedder):
    text = letter_for(embedder, length=Length.LONG).text
    assert "shadowed" not in text
    assert "coffees" not in text


@pytest.mark.parametrize("tone", Tone)
def test_rules_alone_prove_it_and_no_two_sentences_open_alike(model, tone):
    said = [
        span.text for text in letter_for(model, tone=tone).paragraphs for span in sentences(text)
    ]
    openings = [tuple(text.split()[:3]) for text in said]
    assert len(set(openings)) == len(openings) > 8
