from enum import StrEnum

from earned.domain.base import Model


class RequirementKind(StrEnum):
    SKILL = "skill"
    """A tool, a field of knowledge or a kind of experience."""
    SOFT_SKILL = "soft_skill"
    DEGREE = "degree"
    LICENCE = "licence"
    CLEARANCE = "clearance"
    DUTY = "duty"
    """Part of the work, standing in for requirements when a posting lists few."""


class Requirement(Model):
    text: str
    """In the posting's words."""
    required: bool = True
    kind: RequirementKind = RequirementKind.SKILL
    keywords: tuple[str, ...] = ()
    """The tools and subjects it names, in the posting's spelling."""


class Job(Model):
    title: str = ""
    company: str = ""
    """Empty when the posting does not name the employer."""
    url: str = ""
    """Where the web app or an assistant fetched it from, if it did."""
    websites: tuple[str, ...] = ()
    """Addresses that the posting's own page gave for the employer."""
    text: str
    """The whole posting, with one paragraph or list item a line and no markup."""
    requirements: tuple[Requirement, ...] = ()
    duties: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    """Sentences on what the employer or team does; no benefits or legal text."""
    conditions: tuple[str, ...] = ()
    """Sponsorship or residency limits, application instructions and working terms, quoted."""

    def renamed(self, company: str, title: str) -> "Job":
        """An empty name leaves the one that was read."""
        names = {"company": company.strip() or self.company, "title": title.strip() or self.title}
        return self.model_copy(update=names)
