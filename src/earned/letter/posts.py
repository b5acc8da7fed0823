"""An entry's title and employer as they are said in a sentence, and which role is the latest."""

from earned.domain.resume import Entry
from earned.ingest.posting.casing import titled
from earned.language.openings import names_a_role
from earned.language.sentences import sentences
from earned.language.wordlists import word_set
from earned.letter.articles import as_title, with_the
from earned.letter.brief import Brief, has, subjects
from earned.verify.proof.posts import has_ended, short_employer, short_title

LONGEST_INITIALS = 5


def employer_of(entry: Entry) -> str:
    """Empty for "Freelance" and the like, and for a name that would seem to end the sentence."""
    name = short_employer(entry.organization).rstrip("!")
    first = name.lower().replace("-", " ").partition(" ")[0]
    is_nobody = first in ("various", "remote", "confidential") or (
        first in word_set("roles", "independent") and len(name.split()) <= 2
    )
    return "" if is_nobody or len(sentences(f"{name} then")) > 1 else with_the(_calm(name))


def title_of(entry: Entry) -> str:
    return _calm(short_title(entry.title)).replace(" & ", " and ")


def post_of(entry: Entry) -> str:
    """ "A Staff Nurse at Mercy Hospital"."""
    return " at ".join(filter(None, (as_title(title_of(entry)), employer_of(entry))))


def latest_first(brief: Brief) -> list[Entry]:
    roles = [
        role
        for role in brief.resume.roles
        if not has("pauses", role.title)
        and role.title
        and (role.period.start or role.period.end or names_a_role(f"{role.title} at "))
    ]
    # Of two jobs held at once, the one more like the posting comes first.
    return sorted(
        roles,
        key=lambda role: (
            role.period.current,
            role.period.current and bool(subjects(role.title) & subjects(brief.job.title)),
            role.period.end or "" if has_ended(role) else "",
        ),
        reverse=True,
    )


def is_only_current(entry: Entry, brief: Brief) -> bool:
    return [role for role in brief.resume.roles if role.period.current] == [entry]


def _calm(name: str) -> str:
    is_shouted = name.isupper() and " " in name and len(name) > 2 * LONGEST_INITIALS
    return titled(name) if is_shouted else name
