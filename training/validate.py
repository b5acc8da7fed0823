"""Score the shipped verifier on applicants never trained on: `python -m training.validate`."""

import argparse
from collections import Counter
from collections.abc import Iterator

from earned import parse_job, parse_resume
from earned.domain.claim import Claim
from earned.inference.models import LocalModels
from earned.verify.verifier import Verifier
from training.corpus import Applicant, Variant, read_applicant
from training.examples import COLLECTIONS, TODAY, VALIDATION, files

CONTEXT_SENTENCES = 3


def judged(applicant: Applicant, models: LocalModels) -> Iterator[tuple[str, Variant, list[Claim]]]:
    resume, job = parse_resume(applicant.resume), parse_job(applicant.posting)
    verifier = Verifier(resume, job, applicant.sources, today=TODAY, models=models)
    for voice, lines in applicant.letters:
        for number, line in enumerate(lines):
            earlier = lines[max(0, number - CONTEXT_SENTENCES) : number]
            lead = "".join(f"{each.variants[0].text} " for each in earlier)
            for variant in (each for each in line.variants if each.label != "unscored"):
                claims = verifier.check(lead + variant.text).claims
                yield voice, variant, [claim for claim in claims if claim.end > len(lead)]
    for line in applicant.edits:
        for variant in line.variants:
            yield "edit", variant, [verifier.check_edit(line.before, variant.text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    parser.add_argument(
        "collection", nargs="?", default=VALIDATION, choices=[VALIDATION, *COLLECTIONS[:3]]
    )
    args = parser.parse_args()
    models = LocalModels()
    total: Counter[str] = Counter()
    wrong: Counter[str] = Counter()
    for applicant in map(read_applicant, files(args.collection, held_out=True)):
        for voice, variant, claims in judged(applicant, models):
            is_false = variant.label == "fabricated"
            is_wrong = any(claim.blocked for claim in claims) != is_false
            side = "missed" if is_false else "blocked"
            for key in (
                side,
                f"{side}/voice/{voice}",
                f"{side}/kind/{variant.kind or variant.label}",
            ):
                total[key] += 1
                wrong[key] += is_wrong
            if args.show and is_wrong:
                reasons = [reason for claim in claims for reason in claim.reasons]
                print(f"{applicant.name} [{variant.kind or side}] {variant.text}", *reasons)
    for key in sorted(total):
        print(f"{key:30} {wrong[key] / total[key]:6.1%} of {total[key]}")


if __name__ == "__main__":
    main()
