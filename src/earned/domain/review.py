from earned.domain.base import Model
from earned.domain.fact import Fact


class AtsCheck(Model):
    name: str
    passed: bool
    reason: str
    remedy: str = ""


class InterviewQuestion(Model):
    claim: str
    question: str
    evidence: tuple[Fact, ...]
    caution: str
    """What not to overstate."""


class GapAdvice(Model):
    requirement: str
    question: str
    advice: str
    evidence: tuple[Fact, ...] = ()


class InterviewPrep(Model):
    questions: tuple[InterviewQuestion, ...] = ()
    gaps: tuple[GapAdvice, ...] = ()
