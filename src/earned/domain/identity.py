"""Recognising a person and a role in a resume that was saved again with changes.

Ids come from content, so they change with it. In doubt the answer is no: a fact that goes
missing is an annoyance, while one under the wrong person or role proves a falsehood.
"""

import re
from datetime import datetime
from typing import Self

from earned.domain.base import Model
from earned.domain.resume import Entry, Resume

GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})
SMALL_WORDS = frozenset({"the", "of", "and", "inc", "ltd", "llc", "co", "plc", "corp", "gmbh"})


class RoleMark(Model):
    title: str
    organization: str
    start: str | None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        title = entry.title or ("" if entry.organization else entry.heading)
        return cls(title=title, organization=entry.organization, start=entry.period.start)

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.title, self.organization)))

    def find(self, resume: Resume) -> Entry | None:
        """The one entry that is this role, with at most one part of its heading touched up."""
        entries = [(self._changes(RoleMark.of(entry)), entry) for entry in resume.entries()]
        fewest = min((changes for changes, _ in entries), default=0)
        nearest = [entry for changes, entry in entries if changes == fewest <= 1]
        return nearest[0] if len(nearest) == 1 else None

    def _changes(self, other: "RoleMark") -> int:
        """One for each part that was touched up, and two for each that is something else."""
        title, other_title = _words(self.title), _words(other.title)
        employer, other_employer = _words(self.organization), _words(other.organization)
        # Only a start date tells a reworded title from a promotion.
        is_retitled = bool(self.start and title & other_title)
        return (
            (0 if title == other_title else 1 if is_retitled else 2)
            + (0 if employer == other_employer else 1 if _nested(employer, other_employer) else 2)
            + (0 if self.start == other.start else 1 if _near(self.start, other.start) else 2)
        )


class Person(Model):
    name: str
    email: str
    roles: tuple[RoleMark, ...]

    @classmethod
    def of(cls, resume: Resume) -> Self:
        marks = tuple(map(RoleMark.of, resume.roles or resume.entries()))
        return cls(name=resume.contact.name, email=resume.contact.email.casefold(), roles=marks)

    def is_same(self, other: "Person") -> bool:
        """Families share addresses and strangers share names, so it takes two signs."""
        name, other_name = _words(self.name), _words(other.name)
        same_email = bool(self.email) and self.email == other.email
        same_role = bool(self._dated_roles & other._dated_roles)
        if (name ^ other_name) & GENERATIONS:
            return False
        if _nested(name, other_name):
            return same_email or same_role or self == other
        same_first_name = self.name.casefold().split()[:1] == other.name.casefold().split()[:1]
        return (same_first_name and same_email and same_role) or self == other

    @property
    def _dated_roles(self) -> set[tuple[frozenset[str], frozenset[str], str]]:
        return {(_words(r.title), _words(r.organization), r.start) for r in self.roles if r.start}


class KeptFact(Model):
    """A confirmed fact as stored: tied to a person and a role, not to one file."""

    id: str
    text: str
    person: Person
    role: RoleMark | None
    created_at: datetime


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold())) - SMALL_WORDS


def _nested(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool(first and second) and (first <= second or second <= first)


def _near(first: str | None, second: str | None) -> bool:
    return not first or not second or abs(int(first[:4]) - int(second[:4])) <= 1
