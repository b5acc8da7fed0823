"""Answers to the questions on an application form, by the built-in writer."""

from collections.abc import Iterator, Sequence
from functools import cache

from earned.domain.resume import SectionKind
from earned.ingest.posting.keywords import keywords
from earned.language.openings import phrase_pattern
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, keys
from earned.letter.body import standing_alone
from earned.letter.brief import Brief, listed, sentence, subjects
from earned.letter.manuscript import Sentence
from earned.letter.qualifications import studies
from earned.letter.stories import Story

PERSONAL_TOPICS = ("pay", "the right to work", "relocation", "a start date", "who you are")
MOST_FACTS = 3
ENOUGH_BEARING = 0.5


def personal_topic(question: str) -> str | None:
    """What the question asks that no resume answers and no writer may guess."""
    return next((topic for topic in PERSONAL_TOPICS if _asks(topic, question)), None)


def asks_for_motive(question: str) -> bool:
    return _asks("motive", question) and not _asks("general", question)


def built_in_answer(question: str, brief: Brief, stories: Sequence[Story]) -> list[Sentence]:
    """The facts that speak to the question, best first. None, if the resume does not."""
    if _asks("studies", question):
        return [Sentence(line.text, is_ours=True) for line in studies(brief)]
    is_open = _asks("general", question) or asks_for_motive(question)
    names = keys(f"{brief.job.company} {brief.job.title if is_open else ''}")
    wanted = keys(question) - _framing() - names
    tools = [name for name in keywords(question) if not name.islower() and keys(name) & wanted]

    def bearing(story: Story) -> float:
        is_the_job = bool(wanted) and wanted <= keys(story.entry.title)
        share = max(is_the_job, len(wanted & keys(story.clause)) / max(len(wanted), 1))
        return share + any(find_phrase(tool, story.clause) for tool in tools)

    told = sorted((s for s in stories if bearing(s) > ENOUGH_BEARING), key=bearing, reverse=True)
    told = (told or list(stories if is_open and not tools else ()))[:MOST_FACTS]
    texts = [*_retold(told), *_listed_skills(question, brief, told)]
    return [Sentence(text, is_ours=True) for text in texts]


def within(limit: int, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Whole sentences from the start, so that none is left without the one it follows."""
    kept = list(sentences)
    while len(" ".join(each.text for each in kept)) > limit:
        kept.pop()
    return kept


def _retold(told: Sequence[Story]) -> Iterator[str]:
    for before, story in zip([None, *told], told, strict=False):
        is_placed = before and before.entry is story.entry
        yield sentence(story.clause) if is_placed else standing_alone(story)


def _listed_skills(question: str, brief: Brief, told: Sequence[Story]) -> Iterator[str]:
    skills = "\n".join(line.text for line in brief.resume.lines(SectionKind.SKILLS))
    said = " ".join(story.clause for story in told)
    asked = (name for name in keywords(question) if subjects(name) - _framing())
    if names := [n for n in asked if find_phrase(n, skills) and not find_phrase(n, said)]:
        yield f"My skills include {listed(names)}."


def _asks(name: str, question: str) -> bool:
    return bool(phrase_pattern("forms", name).search(question.replace("’", "'")))


@cache
def _framing() -> frozenset[str]:
    lists = word_lists("forms")
    return keys(" ".join((*lists["framing"], *lists["general"], *lists["motive"])))
