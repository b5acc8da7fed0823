"""Reading a resume from a file, from its bytes or from pasted text."""

import re
from pathlib import Path

from earned.domain.errors import EarnedError
from earned.domain.fact import applicant_facts
from earned.domain.limits import require_text_within_limit
from earned.domain.resume import Resume, SectionKind
from earned.ingest.document import Document
from earned.ingest.files import read_bytes, read_content
from earned.ingest.formats.plain import read_plain
from earned.ingest.resume.json_file import is_json, read_json_resume
from earned.ingest.resume.structure import structure
from earned.language.english import require_english

HISTORY = (
    SectionKind.EXPERIENCE,
    SectionKind.EDUCATION,
    SectionKind.PROJECTS,
    SectionKind.VOLUNTEERING,
)
LETTER = re.compile(r"^(?:dear |to whom it may concern)", re.IGNORECASE | re.MULTILINE)
POSTING = re.compile(
    r"\b(?:we are|we['’]re|we offer|you will|you['’]ll|you have|about (?:us|you|the role)|apply"
    r"|applicants?|candidates? (?:must|will|should)|equal opportunity|(?:minimum|preferred) qual\w+"
    r"|requirements|benefits|salary|job description|must have|years of experience|our team)\b",
    re.IGNORECASE,
)


def read_resume(path: str | Path) -> Resume:
    """PDF, DOCX, Markdown, text, HTML, JSON Resume or, with the `ocr` extra, a picture."""
    return resume_from_bytes(read_bytes(path, "resume"))


def resume_from_bytes(data: bytes) -> Resume:
    content = read_content(data, "resume")
    return parse_resume(content) if isinstance(content, str) else _from_document(content)


def parse_resume(text: str) -> Resume:
    """Plain text, Markdown or JSON Resume."""
    require_text_within_limit(text, "resume")
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise EarnedError("The resume is empty; paste its text or choose its file.")
    if not is_json(text):
        return _from_document(read_plain(text))
    resume = read_json_resume(text)
    require_english("\n".join(fact.quote for fact in applicant_facts(resume)), "resume")
    return _with_name_checked(resume)


def _from_document(document: Document) -> Resume:
    require_english(document.text, "resume")
    resume = structure(document)
    if reason := _why_no_resume(resume, document.text):
        raise EarnedError(f"The file given as the resume {reason}.")
    return _with_name_checked(resume)


def _with_name_checked(resume: Resume) -> Resume:
    if resume.contact.name:
        return resume
    notice = "No name was found in the resume; put it on the first line."
    return resume.model_copy(update={"notices": (*resume.notices, notice)})


def _why_no_resume(resume: Resume, text: str) -> str | None:
    contact = resume.contact
    is_reachable = bool(contact.email or contact.phone or contact.links)
    entries = resume.entries(*HISTORY)
    cues = {cue.lower() for cue in POSTING.findall(text)}
    # "Intern, Summer 2027" at the top of a posting looks like a dated role.
    is_anonymous_advert = len(cues) > 1 and not (contact.name or is_reachable)
    if any(entry.period.text and entry.label for entry in entries) and not is_anonymous_advert:
        return None
    has_history = bool(entries or resume.lines(*HISTORY, SectionKind.SKILLS))
    if is_reachable and len(text) > 600 and text.strip().count("\n") < 2:
        return "is all on one line; give the original file, or paste it with its line breaks"
    if LETTER.search(text[:1500]):
        return "is a letter; choose the file that lists your work and education"
    is_advert = cues and not (is_reachable and has_history) and len(text) > 600
    if len(cues) > 2 or is_advert or is_anonymous_advert:
        return "reads like a job posting; give the resume first and the posting second"
    if not has_history or not (contact.name or is_reachable or entries):
        return (
            "shows no work, education or skills; check that it is the right file, "
            'and that its sections have headings such as "Experience"'
        )
    return None
