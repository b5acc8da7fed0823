"""Confirmed facts: the one way, besides the resume, that something becomes evidence."""

from earned.domain.errors import EarnedError, NotFoundError
from earned.domain.identity import KeptFact, Person, RoleMark
from earned.domain.letter import Answers
from earned.domain.resume import Entry, Resume
from earned.domain.typed import typed_line
from earned.language.english import require_english
from earned.language.words import words
from earned.store import facts
from earned.store.applications import generation_log
from earned.store.records import Records
from earned.workflow.context import Context

LONGEST_FACT = 600


async def confirm_fact(context: Context, resume: Resume, text: str, role: str | None) -> KeptFact:
    """For text that the user typed. Nothing that handles a writer's output may call this."""
    return await _confirm(
        context, resume, text, None if role is None else _named_role(resume, role)
    )


async def confirm_about(
    context: Context, resume: Resume, text: str, entry_id: str | None
) -> KeptFact:
    """The same, with the role given by its id."""
    entry = next((entry for entry in resume.entries() if entry.id == entry_id), None)
    if entry_id and entry is None:
        raise NotFoundError("That role is not on the resume; choose one that is.")
    return await _confirm(context, resume, text, entry)


async def _confirm(context: Context, resume: Resume, text: str, role: Entry | None) -> KeptFact:
    text = typed_line(text, "fact", LONGEST_FACT)
    require_english(text, "fact")
    mark = None if role is None else RoleMark.of(role)
    if mark and mark.find(resume) is None:
        raise EarnedError(
            f"Two roles read as “{mark.label}” with the same start; tell them apart in the resume."
        )
    return await context.write(_add_own_words, Person.of(resume), mark, text)


async def list_facts(context: Context, resume: Resume | None) -> list[KeptFact]:
    return await context.read(facts.list_facts, Person.of(resume) if resume else None)


async def remove_fact(context: Context, fact_id: str) -> None:
    await context.write(facts.remove_fact, fact_id)


def require_own_words(records: Records, text: str) -> None:
    if not text:
        return
    drafts = (each.text for run in generation_log(records) for each in run.generation.blocked)
    if _spelling(text) in map(_spelling, drafts):
        raise EarnedError(
            "That is a drafted sentence that was blocked; say what you did in your own words."
        )


def require_own_answers(records: Records, answers: Answers, earlier: Answers) -> None:
    """These two become evidence, just as a confirmed fact does."""
    for text in {answers.why, answers.proud_of} - {earlier.why, earlier.proud_of}:
        require_own_words(records, text)


def _add_own_words(records: Records, person: Person, role: RoleMark | None, text: str) -> KeptFact:
    require_own_words(records, text)
    return facts.add_fact(records, person, role, text)


def _named_role(resume: Resume, name: str) -> Entry:
    """By any words of its heading. A whole title, with or without its employer, settles a tie."""
    wanted = set(_spelling(name))
    found = [
        entry for entry in resume.entries() if wanted and wanted <= set(_spelling(_full(entry)))
    ]
    exact = [
        entry
        for entry in found
        if wanted in (set(_spelling(entry.title)), set(_spelling(entry.label)))
    ]
    if len(chosen := exact or found) == 1:
        return chosen[0]
    choices = "; ".join(map(_full, chosen or resume.entries())) or "none"
    problem = "fits several roles" if chosen else "fits no role on the resume"
    raise EarnedError(f'"{name}" {problem}; give words from one of these: {choices}.')


def _full(entry: Entry) -> str:
    return ", ".join(filter(None, (RoleMark.of(entry).label, entry.period.text)))


def _spelling(text: str) -> list[str]:
    return [word.lower for word in words(text)]
