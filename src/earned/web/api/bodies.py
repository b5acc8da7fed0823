"""What requests share: ids, wishes for the letter, and lookups."""

from typing import Annotated

from pydantic import ConfigDict, Field

from earned.domain.base import Model
from earned.domain.letter import Answers, Length, LetterOptions, Tone, Wishes
from earned.domain.source import Lookups
from earned.domain.typed import typed_text
from earned.workflow.desk.starting import Order
from earned.workflow.sources import typed_sources

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,64}$")]
LONGEST_NAME, LONGEST_SAMPLE = 200, 20_000


class Body(Model):
    model_config = ConfigDict(defer_build=False)  # FastAPI cannot wrap a deferred model.


class Writer(Body):
    built_in: bool = Field(False, description="Use no language model. It costs no credit.")


class Wished(Writer):
    """A field that is left out stays as it was."""

    why: str | None = Field(None, description="Why this employer, in the applicant's words.")
    proud_of: str | None = Field(None, description="One result, in the applicant's words.")
    addressee: str | None = None
    referrer: str | None = None
    tone: Tone | None = None
    length: Length | None = None
    name_gap: bool | None = Field(None, description="Name one missing skill honestly.")
    voice: str | None = Field(None, description="A writing sample for a language model.")
    company: str = Field("", description="In place of the name that was read from the posting.")
    title: str = ""

    def order(self, before: Wishes) -> Order:
        given = {name: value for name, value in self if value is not None}
        answers = Answers(
            **{name: str(given.get(name, old)).strip() for name, old in before.answers}
        )
        options = LetterOptions(**{name: given.get(name, old) for name, old in before.options})
        voice = typed_text(given.get("voice", before.voice), "writing sample", LONGEST_SAMPLE)
        company = typed_text(self.company, "employer's name", LONGEST_NAME)
        title = typed_text(self.title, "job title", LONGEST_NAME)
        return Order(Wishes(answers, options, voice), self.built_in, company, title)


class Looked(Body):
    sources: list[str] = Field([], description="Pages about the employer: each a URL or a text.")
    research: bool = Field(False, description="Search the web for the employer and the role.")
    website: str = Field("", description="The employer's own domain.")
    github: bool = Field(False, description="Look for proof in the resume's GitHub account.")
    hugging_face: bool = False

    def lookups(self) -> Lookups:
        website = typed_text(self.website, "website", LONGEST_NAME)
        given = typed_sources(self.sources)
        return Lookups(given, self.research, website, self.github, self.hugging_face)


class Text(Body):
    text: str
