"""Fills every table, as ordinary use would."""

from functools import partial

from earned.domain.history import Application, BlockedText, File, Generation, Status
from earned.domain.identity import Person, RoleMark
from earned.domain.letter import Letter
from earned.store import applications, desks, facts, masters, versions
from earned.store.database import Store
from earned.tailor.applying import apply_changes
from tests.tailor.samples import JOB, RESUME, RESUME_TEXT, edit

UPLOAD = File(name="resume.txt", data=RESUME_TEXT.encode())
SENT = File(name="letter.pdf", data=bytes(range(256)))
LETTER = Letter(greeting="Dear Zoë,", paragraphs=("I moved 40 databases.",))
MANAGED = edit("release calendar", "Managed the release calendar")
GENERATION = Generation(
    kind="tailoring",
    writer="rules",
    passed=(MANAGED.after,),
    blocked=(
        BlockedText(text="Led 12 engineers", bucket="fabricated_number", reasons=("No 12.",)),
    ),
)


def start(store: Store, user: str = "noor") -> Application:
    with store.writing(user) as records:
        master = masters.keep_master(records, UPLOAD, RESUME)
        return applications.open_application(records, master, JOB)


def tailor(store: Store, application: Application, *changes, user: str = "noor"):
    with store.writing(user) as records:
        change = partial(apply_changes, changes=changes)
        return versions.revise(records, application, "Tailored", change)


def fill(store: Store, user: str = "noor") -> Application:
    application = start(store, user)
    tailor(store, application, MANAGED, user=user)
    with store.writing(user) as records:
        applications.save_letter(records, application.id, JOB, ["Founded in 2016."], LETTER)
        desks.change_desk(records, application.id, approved=("a1b2c3",))
        applications.keep_files(records, application.id, [SENT])
        applications.log_generation(records, application.id, GENERATION)
        masters.remember_exports(records, application.master_id, [SENT.sha256])
        role = RoleMark.of(RESUME.roles[1])
        facts.add_fact(records, Person.of(RESUME), role, "I led the payments dashboard.")
        return applications.track(records, application.id, Status.SENT, "Call on Friday")
