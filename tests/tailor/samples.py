"""A fictional applicant with much to tailor, and two roles at one employer."""

from earned.domain.edits import Edit, Proposal
from earned.domain.resume import Resume
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume
from earned.tailor.paths import Slot, editable_slots

RESUME_TEXT = """\
Noor Example
noor@example.com | (503) 555-0117 | Portland, OR

SUMMARY
Backend developer who builds billing systems for small businesses.

EXPERIENCE
Senior Developer, Harbor Ledger
Mar 2021 - Present
- Responsible for managing the release calendar
- Moved 40 customer databases to Postgres with no downtime
- Successfully rewrote the invoice service in Python in order to cut page loads by 35%
- Reviewed pull requests for the billing team

Developer, Harbor Ledger
Jun 2018 - Feb 2021
- Assisted with building the payments dashboard
- Reviewed pull requests for the billing team
- Answered support tickets from 200 merchants

PROJECTS
Tidy Receipts
2022
- Utilized Django to sort scanned receipts

EDUCATION
B.S. in Computer Science, Cascade Lakes University
2014 - 2018
- Responsible for organizing the chess club

SKILLS
Python, Django, Postgres, Docker
"""

JOB_TEXT = """\
Senior Backend Engineer
Brightwater Energy

About the role
At Brightwater Energy you will lead a team of 12 engineers who build our customer billing platform.

Requirements
- Strong Python
- Experience with PostgreSQL
- Experience with Django
- Experience running services on Kubernetes
"""

RESUME = parse_resume(RESUME_TEXT)
JOB = parse_job(JOB_TEXT)


def slot(words: str, resume: Resume = RESUME) -> Slot:
    return next(each for each in editable_slots(resume).values() if words in each.passage.text)


def proposal(words: str, after: str, resume: Resume = RESUME) -> Proposal:
    found = slot(words, resume)
    return Proposal(path=found.path, before=found.passage.text, after=after, rationale="")


def edit(words: str, after: str, resume: Resume = RESUME) -> Edit:
    return Edit(**dict(proposal(words, after, resume)))


def texts(resume: Resume) -> list[str]:
    return [each.passage.text for each in editable_slots(resume).values()]
