"""Turns a model's draft into text that the verifier passes and that still reads as a whole."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from earned.domain.claim import CheckReport, Claim, Objection, Rule, Verdict
from earned.domain.fact import Fact, Origin
from earned.domain.writing import Lowering
from earned.language.contacts import EMAIL
from earned.language.words import find_phrase, is_stop_word, keys, words
from earned.letter.body import standing_alone
from earned.letter.brief import sentence
from earned.letter.lowering import lowerings
from earned.letter.manuscript import Manuscript, Sentence, paragraphs_of, without_repeats
from earned.letter.stories import Story
from earned.verify.places import SAME_PLACE
from earned.verify.proof import substantive_keys
from earned.verify.second_opinion import Check

LEANS_BACK = re.compile(
    r"^(?:\w+,? ){0,2}?(?:that|this|it|its|these|those|they|their|both|such|the same|the result)\b"
    r"(?! (?:role|position|opportunity))"
    r"|^(?:and|but|so|then|later|earlier|before that|however|similarly|likewise|instead|as a result"
    r"|in doing so|along the way|for (?:example|instance)|second(?:ly)?|finally|another|here)\b"
    r"|\b(?:that|this|these|those|such|the same) (?:\w+ )?(?:work|projects?|efforts?|experiences?"
    r"|results?|skills?|systems?|changes?|approach|background)\b"
    r"|\b(?:did|do|doing) (?:this|that|so)\b",
    re.IGNORECASE,
)
ADDS_ON = re.compile(r"^(?:Also|Additionally|In addition|Moreover|Furthermore), |(?<=\bI )also ")
NOT_PROSE = re.compile(r"[\[\]{}<>]|https?://|www\.")
PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Tt]hank)\b")
THIRD_PERSON = re.compile(r"^(?:They|He|She)\b|\b[Tt]he (?:applicant|candidate)\b")
COURTESY = re.compile(
    r"\b(?:apply|applying|application|role|position|opportunity|chance|welcome|glad|forward|thank"
    r"|discuss|talk|conversation|hope|would|to learn)\b|['’]d\b",
    re.IGNORECASE,
)
SHORTEST_WORDS = 2


class Editor:
    """Keeps the record of everything that it blocked or lowered."""

    def __init__(self, check: Check, stories: Sequence[Story]) -> None:
        self.check = check
        self.left_out: dict[str, Claim] = {}
        self.lowered: list[Lowering] = []
        self.stories = stories

    def judge(self, manuscript: Manuscript) -> dict[Sentence, Claim]:
        """Each sentence's claim, in its context; the worst, should it hold more than one."""
        text = "\n\n".join(paragraphs_of(manuscript))
        claims, judged, end = self.check(text).claims, {}, 0
        for each in (each for paragraph in manuscript for each in paragraph):
            start = text.index(each.text, end)
            end = start + len(each.text)
            unread = Claim(text=each.text, start=start, end=end, verdict=Verdict.NEUTRAL)
            own = [claim for claim in claims if claim.start < end and start < claim.end] or [unread]
            if not each.is_ours:
                own = [claim if claim.blocked else _unless_unfit(claim) for claim in own]
            judged[each] = max(own, key=lambda claim: claim.blocked)
        return judged

    def fidelity(self, manuscript: Manuscript) -> float:
        return CheckReport(claims=tuple(self.judge(manuscript).values())).fidelity

    def blocked(self, manuscript: Manuscript) -> dict[Sentence, Claim]:
        found = {each: claim for each, claim in self.judge(manuscript).items() if claim.blocked}
        self.left_out |= {claim.text: claim for claim in found.values()}
        return found

    def lower_verbs(self, manuscript: Manuscript) -> Manuscript:
        """A lowering is kept only if the sentence then passes."""
        for each, claim in self.judge(manuscript).items():
            evidence = dict.fromkeys((*claim.evidence, *each.cited)) if claim.blocked else ()
            for lowering in lowerings(each.text, evidence):
                lowered = replace(each, text=lowering.after)
                trial = swapped(manuscript, {each: [lowered]})
                verdict = self.judge(trial).get(lowered)
                if verdict and verdict.verdict is Verdict.VERIFIED:
                    manuscript = trial
                    self.lowered.append(lowering)
                    break
        return manuscript

    def settle(self, manuscript: Manuscript) -> Manuscript:
        """A removal can change a neighbour's verdict, so this goes on until nothing is blocked."""
        while fallen := self.blocked(manuscript):
            manuscript = self.without(manuscript, fallen)
        return manuscript

    def strictly(self, manuscript: Manuscript, heard: Collection[str]) -> Manuscript:
        """A claim that no second opinion hears stands only in the words of its own evidence."""
        loose = (
            each
            for each, claim in self.judge(manuscript).items()
            if claim.verdict is Verdict.VERIFIED
            and claim.text not in heard
            and substantive_keys(claim.text)
            - keys(" ".join(f"{fact.place} {fact.quote}" for fact in claim.evidence))
        )
        return self.without(manuscript, [*self.blocked(manuscript), *loose])

    def without(self, manuscript: Manuscript, fallen: Iterable[Sentence]) -> Manuscript:
        """Each gives way to the built-in sentence or goes, and so does what leaned on it."""
        judged, fallen = self.judge(manuscript), set(fallen)
        told = {each: _work(claim.evidence) for each, claim in judged.items() if each not in fallen}
        result: Manuscript = []
        follows_gap = False
        for paragraph in manuscript:
            kept: list[Sentence] = []
            for each in paragraph:
                here = told[kept[-1]][:1] if kept else ()
                if each in fallen or (follows_gap and self._is_adrift(each, told[each], here)):
                    facts = (*told.pop(each, ()), *each.cited, *judged[each].evidence)
                    others = {fact.id for facts in told.values() for fact in facts}
                    retold = None if each.is_ours else self._retold(facts, others, here)
                    if retold:
                        kept.append(retold)
                        told[retold] = retold.cited
                    follows_gap = True
                    continue
                if follows_gap and not kept and not each.is_ours:
                    facts = told[each]
                    each = replace(each, text=sentence(ADDS_ON.sub("", each.text)))
                    told[each] = facts
                kept.append(each)
                follows_gap = False
            result.append(kept)
        return without_repeats(result)

    def _is_adrift(self, each: Sentence, work: Sequence[Fact], here: Sequence[Fact]) -> bool:
        """Whether it points at what is gone, or would now seem to be about another employer."""
        if SAME_PLACE.search(each.text) or LEANS_BACK.search(each.text):
            return True
        story = self._story(work[0]) if work else None
        if story is None or (here and here[0].entry_id == story.entry.id):
            return False
        name = [word.text for word in words(story.entry.organization) if word.lower != "the"]
        return bool(name) and not find_phrase(name[0], each.text)

    def _retold(
        self, facts: Sequence[Fact], told: set[str], here: Sequence[Fact]
    ) -> Sentence | None:
        for fact in facts:
            if fact.id not in told and (story := self._story(fact)):
                is_placed = bool(here) and here[0].entry_id == fact.entry_id
                text = sentence(story.clause) if is_placed else standing_alone(story)
                return None if text in self.left_out else Sentence(text, (fact,), is_ours=True)
        return None

    def _story(self, fact: Fact) -> Story | None:
        return next((story for story in self.stories if story.id.split()[0] == fact.id), None)


def swapped(manuscript: Manuscript, changes: Mapping[Sentence, Sequence[Sentence]]) -> Manuscript:
    return without_repeats(
        [[new for old in paragraph for new in changes.get(old, [old])] for paragraph in manuscript]
    )


def _work(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """Deeds before headings."""
    return tuple(sorted((fact for fact in facts if fact.entry_id), key=lambda f: f.is_heading))


def _opens_alike(text: str, fact: Fact) -> bool:
    first = words(text)[:1]
    is_same = [word.lower for word in first] == [word.lower for word in words(fact.quote)[:1]]
    return fact.origin is Origin.RESUME and is_same and not any(map(is_stop_word, first))


def _only_titles(claim: Claim) -> bool:
    """Without "I", a job title from the resume is said of somebody or something else."""
    return any(fact.is_heading for fact in claim.evidence) and not any(
        fact.entry_id and not fact.is_heading for fact in claim.evidence
    )


def _unless_unfit(claim: Claim) -> Claim:
    """The verifier passes whatever claims nothing, and a model can be made to say anything."""
    text = claim.text
    if NOT_PROSE.search(text) or EMAIL.search(text):
        reason = "It holds a blank, a link or markup."
    elif not PERSONAL.search(text) and any(_opens_alike(text, fact) for fact in claim.evidence):
        reason = "It is a line of your resume, not a sentence."
    elif not PERSONAL.search(text) and (THIRD_PERSON.search(text) or _only_titles(claim)):
        reason = "It is not written in your voice."
    elif len(text.split()) < SHORTEST_WORDS or (
        claim.verdict is Verdict.NEUTRAL and not (PERSONAL.search(text) and COURTESY.search(text))
    ):
        reason = "It rests on nothing in your documents, and is no courtesy."
    else:
        return claim
    objections = (Objection(rule=Rule.UNFIT, reason=reason),)
    return claim.model_copy(update={"verdict": Verdict.UNSUPPORTED, "objections": objections})
