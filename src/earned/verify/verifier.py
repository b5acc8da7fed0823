"""Verdicts: rules first, then what they can prove, then the entailment model."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from earned.domain.claim import CheckReport, Claim, Rule, Verdict
from earned.domain.fact import ConfirmedFact, Fact
from earned.domain.job import Job
from earned.domain.limits import require_text_within_limit
from earned.domain.resume import Resume
from earned.inference.models import LocalModels
from earned.language.english import is_english
from earned.language.sentences import Span, sentences
from earned.language.words import keys
from earned.verify.cues import FIRST_PERSON, cues
from earned.verify.evidence import Evidence, keys_of
from earned.verify.letterhead import body_spans
from earned.verify.opinion import TOO_LONG, Opinion, opinion
from earned.verify.proof import prove, substantive_keys
from earned.verify.reader import Reader
from earned.verify.rules.all import objections
from earned.verify.statement import Statement

LONGEST_SENTENCE = 1200
REAL_WORK_OVERLAP = 2
REAL_WORK_SHARE = 0.35


class Verifier:
    """Checks text against one set of documents. Reuse it: their index is built once."""

    def __init__(
        self,
        resume: Resume,
        job: Job | None = None,
        sources: Sequence[str] = (),
        confirmed: Sequence[ConfirmedFact] = (),
        *,
        today: date,
        models: LocalModels,
    ) -> None:
        for source in sources:
            require_text_within_limit(source, "source")
        self._models = models
        self._evidence = Evidence.gather(resume, job, sources, confirmed, today)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._evidence, self._models.embedder)

    def check(self, text: str) -> CheckReport:
        require_text_within_limit(text, "letter")
        spans = body_spans(text, self._evidence)
        statements = self._reader.letter([_tidy(span.text) for span in spans])
        claims = [self._claim(span, each) for span, each in zip(spans, statements, strict=True)]
        return CheckReport(
            claims=tuple(claims),
            term_coverage=self._term_coverage(claims),
            notices=self._models.notices,
        )

    def check_edit(self, before: str, after: str, *, passage_id: str | None = None) -> Claim:
        """`before` only locates the passage: the evidence is what the resume says there."""
        require_text_within_limit(after, "edit")
        edited = self._evidence.locate(before, passage_id)
        if edited is None:
            lost = Opinion.unchecked("the text it replaces is not in the resume")
            return Claim(
                text=after,
                start=0,
                end=len(after),
                verdict=Verdict.UNSUPPORTED,
                objections=lost.objections,
            )
        reader = Reader(self._evidence.for_edit(edited), self._models.embedder)
        parts = [
            self._claim(span, reader.edit(_tidy(span.text), edited)) for span in sentences(after)
        ]
        blocked = [part for part in parts if part.blocked]
        verdict = Verdict.VERIFIED if parts else Verdict.NEUTRAL
        if blocked:
            is_all_false = all(part.verdict is Verdict.UNSUPPORTED for part in parts)
            verdict = Verdict.UNSUPPORTED if is_all_false else Verdict.PARTIAL
        cited = dict.fromkeys([edited, *(fact for part in parts for fact in part.evidence)])
        return Claim(
            text=after,
            start=0,
            end=len(after),
            verdict=verdict,
            objections=tuple(objection for part in blocked for objection in part.objections),
            evidence=tuple(cited),
        )

    def _claim(self, span: Span, statement: Statement) -> Claim:
        found = self._judge(statement)
        verdict = Verdict.VERIFIED if found.evidence else Verdict.NEUTRAL
        evidence = found.evidence
        if found.objections:
            evidence = tuple(_real_work(statement))
            was_checked = found.objections[0].rule is not Rule.UNCHECKED
            verdict = Verdict.PARTIAL if evidence and was_checked else Verdict.UNSUPPORTED
        return Claim(
            text=span.text,
            start=span.start,
            end=span.end,
            verdict=verdict,
            objections=found.objections,
            evidence=evidence,
        )

    def _judge(self, statement: Statement) -> Opinion:
        if len(statement.text) > LONGEST_SENTENCE:
            return TOO_LONG
        proof = prove(statement)
        if not proof and not is_english(statement.text):
            return Opinion.unchecked("it is not in English")
        if objected := tuple(objections(statement)):
            return Opinion(objections=objected)
        model = None if proof and proof.is_final else self._models.entailment
        if model:
            return opinion(statement, model)
        if proof:
            return Opinion(evidence=tuple(sorted(proof.facts, key=lambda fact: fact.is_heading)))
        return Opinion.unchecked("the checking model is missing, and it is not a close restatement")

    def _term_coverage(self, claims: Sequence[Claim]) -> float | None:
        known = self._evidence.applicant_keys
        found = [
            key in known or key in keys_of(claim.evidence) or key in keys(self._evidence.job_label)
            for claim in claims
            if claim.verdict is not Verdict.NEUTRAL
            for key in substantive_keys(claim.text)
        ]
        return sum(found) / len(found) if found else None


def _tidy(text: str) -> str:
    """Without the list markers, emphasis and odd spaces that editors add."""
    text = re.sub(r"^[-*•·]\s+|\*\*|[\u200b\u00ad\ufeff]", "", text)
    return " ".join(text.split())[: LONGEST_SENTENCE + 1] or "."


def _real_work(statement: Statement) -> Iterator[Fact]:
    """The facts that a blocked sentence is a stretched version of."""
    # Anyone "led" something, so those verbs do not show that it is the same work.
    verbs = {key for cue in cues(statement.text, "led", "ladder") for key in keys(cue.text)}
    said = keys(statement.text) - verbs
    is_own = FIRST_PERSON.match(statement.text)
    clauses = {clause.nearest: keys(clause.text) - verbs for clause in statement.clauses}
    for fact in statement.found:
        shared = len(said & keys(fact.quote))
        if fact == statement.edited:
            least = 0.0
        elif fact in clauses or fact == statement.found[0]:
            least = REAL_WORK_SHARE * len(clauses.get(fact, said))
        else:
            continue
        if shared >= max(REAL_WORK_OVERLAP, least) and (fact.origin.is_applicant or not is_own):
            yield fact
