"""What language models did for a result, and what it cost."""

from pydantic import computed_field

from earned.domain.base import Model
from earned.domain.claim import CheckReport, Claim
from earned.domain.wording import counted

BUILT_IN = "built-in"
"""The last tier of every cascade."""
LOWERED_VERB_PENALTY = 0.04


class Call(Model):
    """One question put to the cascade, however many models and retries it took."""

    task: str
    tier: str
    """The model that answered, or `BUILT_IN` if none did."""
    failures: tuple[str, ...] = ()
    """Why each tier above it gave no answer."""
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    reused: bool = False
    """Answered from a stored result, with nothing sent."""

    @property
    def why(self) -> str:
        """Why the answer fell to this tier."""
        if not self.failures:
            return "It is the first model in the cascade."
        return f"No answer from {'; '.join(self.failures)}."


class Usage(Model):
    log: tuple[Call, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def calls(self) -> int:
        return sum(call.requests > 0 for call in self.log)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def tokens(self) -> int:
        return sum(call.input_tokens + call.output_tokens for call in self.log)

    @property
    def summary(self) -> str:
        retries = sum(call.requests for call in self.log) - self.calls
        reused = sum(call.reused for call in self.log)
        parts = (
            counted(self.calls, "call"),
            counted(retries, "further attempt") if retries else "",
            f"{self.tokens:,} tokens",
            f"{counted(reused, 'stored result')} reused" if reused else "",
        )
        return ", ".join(filter(None, parts))


class Lowering(Model):
    """A verb that claimed more than the resume, brought down to the resume's rung."""

    verb: str
    lowered_to: str
    before: str
    after: str
    evidence: str


class Authorship(Model):
    writer: str = BUILT_IN
    why: str = "No language model is set up."
    first_draft_fidelity: float | None = None
    """Of the model's draft with its verbs lowered, less a penalty for each."""
    lowered: tuple[Lowering, ...] = ()

    @property
    def summary(self) -> str:
        writer = "the built-in writer" if self.writer == BUILT_IN else self.writer
        summary, lowered = f"Written by {writer}. {self.why}", len(self.lowered)
        if self.first_draft_fidelity is None:
            return summary
        verbs = f", with {counted(lowered, 'verb')} lowered" if lowered else ""
        return f"{summary} First-draft fidelity {self.first_draft_fidelity:.0%}{verbs}."

    def given_way(self) -> "Authorship":
        """When the model answered, but the built-in writer's text is used."""
        if self.writer == BUILT_IN:
            return self
        why = f"Too little of the draft by {self.writer} passed the check."
        return Authorship(why=why, first_draft_fidelity=self.first_draft_fidelity)


class FormAnswer(Model):
    question: str
    text: str
    limit: int
    check: CheckReport
    left_out: tuple[Claim, ...] = ()
    authorship: Authorship
    usage: Usage | None = None
    notices: tuple[str, ...] = ()
