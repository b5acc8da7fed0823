"""What a model is told for a letter, and how its checked sentences become a whole one."""

import re
from collections.abc import Iterable

from earned.domain.claim import Claim, Verdict
from earned.domain.fit import MatchStatus
from earned.domain.letter import Letter
from earned.language.words import find_phrase
from earned.letter.answers import answer_facts, greeting
from earned.letter.brief import Brief, Line
from earned.letter.closing import closing
from earned.letter.editor import Editor
from earned.letter.manuscript import Manuscript, Sentence, paragraphs_of, without_repeats
from earned.letter.opening import application, opening
from earned.letter.qualifications import gap

FEWEST_OWN_CLAIMS = 2
APPLIES = re.compile(r"\b(?:apply|applying|application)\b", re.IGNORECASE)
MET = (MatchStatus.STRONG_MATCH, MatchStatus.PARTIAL_MATCH)


def employer_documents(brief: Brief) -> dict[str, str]:
    job = brief.job
    met = sorted(
        (m for m in brief.fit.requirements if m.status in MET), key=lambda m: not m.required
    )
    return {
        "position": f"Title: {job.title or 'not given'}\nEmployer: {job.company or 'not named'}",
        "posting": job.text,
        "sources": "\n\n".join(brief.sources),
        "list of needs that the applicant meets": "\n".join(match.text for match in met),
    }


def finished(manuscript: Manuscript, brief: Brief, editor: Editor) -> Letter | None:
    """None when too little of the model's own writing about the applicant has stood."""
    manuscript = editor.settle(manuscript)
    judged = editor.judge(manuscript)
    # "You ask for Kubernetes" cannot stand once its answer has gone.
    stranded = [p for p in manuscript[1:-1] if not any(_is_own(judged[each]) for each in p)]
    manuscript = editor.settle(editor.without(manuscript, (each for p in stranded for each in p)))
    manuscript = editor.settle(without_repeats(_completed(manuscript, brief, editor)))
    judged = editor.judge(manuscript)
    written = sum(_is_own(claim) for each, claim in judged.items() if not each.is_ours)
    if written < FEWEST_OWN_CLAIMS or not any(manuscript[1:-1]):
        return None
    letter = Letter(
        greeting=greeting(brief.answers.addressee),
        paragraphs=paragraphs_of(manuscript),
        closing=brief.toned("closing"),
        signature=brief.resume.contact.name,
    )
    return None if editor.check(letter.text).blocked else letter


def _completed(manuscript: Manuscript, brief: Brief, editor: Editor) -> Manuscript:
    """With the position named, the user's answers in, and a close."""
    first, *middle, last = manuscript
    judged = editor.judge(manuscript)
    used = {fact.id for claim in judged.values() for fact in claim.evidence}
    own = {
        fact.id: [Sentence(fact.text, is_ours=True)]
        for fact in answer_facts(brief.answers)
        if fact.id not in used
    }
    said = " ".join(each.text for each in first)
    if not (APPLIES.search(said) or find_phrase(brief.job.title, said)):
        first = _ours(application(brief) if first else opening(brief)) + first
    if not last:
        last = _ours(closing(brief, " ".join(paragraphs_of(manuscript))))
        last = [each for each in last if "why" in own or each.text not in _answers(brief)]
    elif judged[last[-1]].verdict is not Verdict.NEUTRAL:
        last = [*last, *_ours(brief.first([brief.toned("thanks")]))]
    further = [*own.get("proud-of", ()), *_ours(gap(brief))]
    return [[*first, *own.get("referrer", ())], *middle, further, [*own.get("why", ()), *last]]


def _answers(brief: Brief) -> set[str]:
    return {fact.text for fact in answer_facts(brief.answers)}


def _ours(lines: Iterable[Line]) -> list[Sentence]:
    return [Sentence(line.text, is_ours=True) for line in lines]


def _is_own(claim: Claim) -> bool:
    return not claim.blocked and any(fact.origin.is_applicant for fact in claim.evidence)
