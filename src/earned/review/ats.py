"""Five checks of how an applicant tracking system will read the exported resume. No score."""

import re
from collections.abc import Sequence

from earned.domain.errors import EarnedError
from earned.domain.fit import Fit
from earned.domain.resume import Resume, SectionKind
from earned.domain.review import AtsCheck
from earned.export.blocks import resume_document
from earned.ingest.files import read_pdf_text
from earned.language.wordlists import word_lists
from earned.language.words import find_phrase, is_stop_word, keys, words

FEWEST_WORDS = 150
MOST_WORDS = 1200
MOST_PAGES = 2
MOST_LISTED = 6
STANDARD_HEADINGS = (SectionKind.EXPERIENCE, SectionKind.EDUCATION, SectionKind.SKILLS)


def ats_checks(resume: Resume, fit: Fit, pdf: bytes, pages: int) -> tuple[AtsCheck, ...]:
    """`pdf` is the export of `resume`, and takes `pages` pages."""
    try:
        text = read_pdf_text(pdf)
    except EarnedError:
        text = ""  # What we cannot read a tracking system cannot either, and the checks say so.
    return (
        _text_extracts(resume, text),
        _contact_details(resume, text),
        _headings_and_dates(resume),
        _keywords(fit, text),
        _length(text, pages),
    )


def _text_extracts(resume: Resume, text: str) -> AtsCheck:
    name = "Text extracts in order"
    lines = [block.text for block in resume_document(resume).blocks]
    extracted, position = _squeezed(text), 0
    for line in lines:
        position = extracted.find(_squeezed(line), position)
        if position < 0:
            fault = "out of order" if _squeezed(line) in extracted else "changed or not at all"
            remedy = "Send the Word file instead, or retype that line with plain characters."
            return _warning(name, f"“{line}” comes out of the PDF {fault}.", remedy)
        position += len(_squeezed(line))
    return _pass(name, f"All {len(lines)} lines come out of the PDF intact and in order.")


def _contact_details(resume: Resume, text: str) -> AtsCheck:
    name, contact, extracted = "Contact details", resume.contact, _squeezed(text)
    details = {"name": contact.name, "email address": contact.email, "phone number": contact.phone}
    missing = [
        label for label, value in details.items() if not value or _squeezed(value) not in extracted
    ]
    if missing:
        remedy = f"Add your {_listed(missing)} as plain text at the top of the resume."
        return _warning(name, f"The PDF's text has no {_listed(missing, 'or')}.", remedy)
    return _pass(name, "Your name, email address and phone number are in the PDF's text.")


def _headings_and_dates(resume: Resume) -> AtsCheck:
    name = "Standard headings and dates"
    problems: list[tuple[str, str]] = []
    if not any(section.kind in STANDARD_HEADINGS[:2] for section in resume.sections):
        problems.append(("There is no Experience or Education section.", "Add those headings."))
    for section in resume.sections:
        if section.kind in STANDARD_HEADINGS and section.heading:
            usual = word_lists("ats")[section.kind]
            if not any(find_phrase(phrase, section.heading) for phrase in usual):
                reason = f"“{section.heading}” is not a standard heading."
                problems.append((reason, f"Rename it “{section.kind.title()}”."))
    if undated := [f"“{role.label}”" for role in resume.roles if not role.period.start]:
        reason = f"No start date can be read for {_listed(undated)}."
        problems.append((reason, "Write dates like “Mar 2021 – Present”."))
    if problems:
        return _warning(name, *(" ".join(sentences) for sentences in zip(*problems, strict=True)))
    return _pass(name, "The main sections have standard headings and no role lacks a date.")


def _keywords(fit: Fit, text: str) -> AtsCheck:
    """Only keywords the applicant has: adding the others would be a lie."""
    name = "Posting keywords"
    found = dict.fromkeys(word for match in fit.requirements for word in match.found_keywords)
    held = [
        word for word in found if _is_search_term(word) or (" " in word and find_phrase(word, text))
    ]
    if not found and any(match.keywords for match in fit.requirements):
        reason = "The resume shows none of the posting's keywords."
        return _warning(name, reason, "Add any that are true of you, with where you used them.")
    if not held:
        return _pass(name, "The posting names no tool or subject of yours to search for.")
    # A recruiter's search knows word endings but not aliases: "Postgres" misses "PostgreSQL".
    offered = _word_keys(text)
    if absent := [f"“{keyword}”" for keyword in held if _word_keys(keyword) - offered]:
        reason = f"You have {_listed(absent)}, but the resume does not use the posting's wording."
        return _warning(name, reason, "Use the posting's term where you describe that work.")
    return _pass(name, f"A search of the resume finds {_listed(held)}.")


def _is_search_term(keyword: str) -> bool:
    """A name, or a subject that we know by name; not a turn of the posting's phrase."""
    is_name = not any(word.islower() for word in keyword.split() if word not in ("of", "and"))
    subjects = (*word_lists("implied"), *word_lists("aliases"))
    return is_name or any(keys(subject) == keys(keyword) for subject in subjects)


def _length(text: str, pages: int) -> AtsCheck:
    name, count = "Length", len(words(text))
    size = f"{count:,} words on {pages} page{'s' if pages != 1 else ''}"
    if pages > MOST_PAGES or count > MOST_WORDS:
        remedy = "Unless this is an academic or government CV, cut the oldest, least relevant work."
        return _warning(name, f"{size} is more than most recruiters read.", remedy)
    if count < FEWEST_WORDS:
        remedy = "Say what you did and what came of it in each role or project."
        return _warning(name, f"{size} gives a search little to find.", remedy)
    return _pass(name, f"{size} is a usual length.")


def _squeezed(text: str) -> str:
    """Spaces and hyphens depend on where lines break, so texts are compared without them."""
    return re.sub(r"[\s-]", "", text)


def _word_keys(text: str) -> set[str]:
    return {word.key for word in words(text) if not is_stop_word(word)}


def _listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) > MOST_LISTED + 1:
        items = [*items[:MOST_LISTED], f"{len(items) - MOST_LISTED} more"]
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _pass(name: str, reason: str) -> AtsCheck:
    return AtsCheck(name=name, passed=True, reason=reason)


def _warning(name: str, reason: str, remedy: str) -> AtsCheck:
    return AtsCheck(name=name, passed=False, reason=reason, remedy=remedy)
