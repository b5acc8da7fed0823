"""What stands between any proposal and the user."""

from collections.abc import Iterable
from functools import cache

from earned.domain.claim import Claim, Rule
from earned.domain.edits import MAX_EDITS, Edit, Guard, Proposal, Rejection
from earned.domain.resume import Resume
from earned.language.words import keys
from earned.tailor.paths import editable_slots
from earned.verify.verifier import Verifier

KEPT_SHARE = 0.3
FABRICATIONS = {
    Rule.DATE: Guard.FABRICATED_DATE,
    Rule.NUMBER: Guard.FABRICATED_NUMBER,
    Rule.NAME: Guard.FABRICATED_PROPER_NOUN,
}


class Guards:
    """`resume` is the version being edited; `verifier` knows only the master that it came from.

    So each round of tailoring is judged against the original, and rounds cannot add up to drift.
    """

    def __init__(self, resume: Resume, master: Resume, verifier: Verifier) -> None:
        self._slots = editable_slots(resume)
        self._originals = editable_slots(master)
        # What was checked when it was offered is not checked again when it is accepted.
        self._check_edit = cache(verifier.check_edit)

    def screen(self, proposals: Iterable[Proposal]) -> tuple[list[Edit], list[Rejection]]:
        """The first eight that pass, and those that failed on the way."""
        edits: list[Edit] = []
        rejected: list[Rejection] = []
        for proposal in proposals:
            if rejection := self.judge(proposal):
                rejected.append(rejection)
                continue
            edits.append(_offer(proposal, self._slots[proposal.path].place))
            if len(edits) == MAX_EDITS:
                break
        return edits, rejected

    def judge(self, proposal: Proposal) -> Rejection | None:
        slot = self._slots.get(proposal.path)
        if slot is None:
            reason = "Only an existing summary, experience or project passage can be edited."
            return _rejection(proposal, Guard.INVALID_PATH, reason)
        if proposal.before != slot.passage.text:
            return _rejection(
                proposal, Guard.STALE_BEFORE, "The passage no longer reads like that."
            )
        if proposal.after.split() == proposal.before.split():
            return _rejection(proposal, Guard.NO_OP, "It changes nothing.")
        return self.check_wording(proposal) or _unless_rewording(proposal)

    def audit(self, tailored: Resume) -> list[Rejection]:
        """Checks every passage that no longer reads as it does in the master."""
        original = {path: slot.passage.text for path, slot in self._originals.items()}
        changed = (
            Proposal.model_construct(path=path, before="", after=slot.passage.text, rationale="")
            for path, slot in editable_slots(tailored).items()
            if slot.passage.text != original.get(path)
        )
        return list(filter(None, map(self.check_wording, changed)))

    def check_wording(self, proposal: Proposal) -> Rejection | None:
        original = self._originals.get(proposal.path)
        if original is None:
            reason = "Your resume no longer has this passage, so nothing supports it."
            return _rejection(proposal, Guard.UNSUPPORTED, reason)
        if not proposal.after.strip():
            return _rejection(proposal, Guard.UNSUPPORTED, "It leaves the passage empty.")
        passage = original.passage
        claim = self._check_edit(passage.text, proposal.after, passage_id=passage.id)
        return _rejection(proposal, _bucket(claim), *claim.reasons) if claim.blocked else None


def _unless_rewording(proposal: Proposal) -> Rejection | None:
    """Text that claims nothing passes the verifier, but would wipe out what the passage says."""
    before = keys(proposal.before)
    if len(before & keys(proposal.after)) >= KEPT_SHARE * len(before):
        return None
    return _rejection(proposal, Guard.UNSUPPORTED, "It drops most of what the passage says.")


def _bucket(claim: Claim) -> Guard:
    broken = {objection.rule for objection in claim.objections}
    return next(
        (guard for rule, guard in FABRICATIONS.items() if rule in broken), Guard.UNSUPPORTED
    )


def _rejection(proposal: Proposal, guard: Guard, *reasons: str) -> Rejection:
    return Rejection(
        path=proposal.path,
        before=proposal.before,
        after=proposal.after,
        guard=guard,
        reasons=reasons,
    )


def _offer(proposal: Proposal, place: str) -> Edit:
    """Copies a proposal's own fields alone, so no proposer can pass its text off as typed."""
    return Edit(**proposal.model_dump(include=set(Proposal.model_fields)), place=place)
