"""A language model's view of text that the verifier passed. It can only block more."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel, Field

from earned.domain.claim import CheckReport, Claim, Objection, Rule, Verdict
from earned.domain.fact import Fact
from earned.domain.review import InterviewPrep
from earned.language.words import find_phrase, keys
from earned.llm.facts import quoted_fact

Check = Callable[[str], CheckReport]
SHORTEST_QUESTION_WORDS = 6


class Classification(StrEnum):
    VERIFIED = "VERIFIED"
    PARTIAL = "PARTIAL"
    UNSUPPORTED = "UNSUPPORTED"


class Finding(BaseModel):
    number: int
    quote: str = Field(max_length=600)
    verdict: Classification
    overstated: str = Field(max_length=300)
    question: str = Field(max_length=300)


class Findings(BaseModel):
    findings: Sequence[Finding]


def findings_schema(count: int) -> type[Findings]:
    class NumberedFinding(Finding):
        number: int = Field(ge=1, le=count)

    class Opinion(Findings):
        findings: list[NumberedFinding] = Field(min_length=1, max_length=count)

    return Opinion


class Veto(NamedTuple):
    verdict: Verdict
    objection: Objection


@dataclass(frozen=True)
class SecondOpinion:
    """Keyed by the text of a sentence or an edit. Empty, it changes nothing."""

    vetoes: Mapping[str, Veto] = field(default_factory=dict)
    questions: Mapping[str, str] = field(default_factory=dict)
    notice: str = ""

    def after(self, check: Check) -> Check:
        """The same check, which now also blocks what this opinion objects to."""

        def stricter(text: str) -> CheckReport:
            report = check(text)
            return report.model_copy(update={"claims": tuple(map(self._judged, report.claims))})

        return stricter

    def sharpened(self, prep: InterviewPrep) -> InterviewPrep:
        asked = (
            each.model_copy(update={"question": self.questions.get(each.claim, each.question)})
            for each in prep.questions
        )
        return prep.model_copy(update={"questions": tuple(asked)})

    def _judged(self, claim: Claim) -> Claim:
        if claim.blocked or claim.text not in self.vetoes:
            return claim
        verdict, objection = self.vetoes[claim.text]
        return claim.model_copy(update={"verdict": verdict, "objections": (objection,)})


def read_findings(reply: Findings, texts: Sequence[str], facts: Sequence[Fact]) -> SecondOpinion:
    """An objection has to point at words that the text really holds."""
    vetoes, questions = {}, {}
    for finding in reply.findings:
        text, question = texts[finding.number - 1], " ".join(finding.question.split())
        span = find_phrase(finding.overstated, text) if keys(finding.overstated) else None
        if span and finding.verdict is not Classification.VERIFIED:
            fact = quoted_fact(finding.quote, facts)
            reason = f"The second opinion finds that “{text[span[0] : span[1]]}” goes beyond " + (
                f"“{fact.quote}”." if fact else "your documents."
            )
            objection = Objection(rule=Rule.SECOND_OPINION, reason=reason)
            vetoes[text] = Veto(Verdict(finding.verdict.lower()), objection)
        is_question = question.endswith("?") and len(question.split()) >= SHORTEST_QUESTION_WORDS
        if is_question and keys(question) & keys(text) and "[" not in question:
            questions[text] = question
    unread = len(texts) - len({finding.number for finding in reply.findings})
    notice = f"The second opinion skipped {unread} of {len(texts)} lines; the local verdicts stand."
    return SecondOpinion(vetoes, questions, notice if unread else "")
