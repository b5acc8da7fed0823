"""Write a letter for every resume in a folder against every posting in another, and check each.

    python benchmarks/apply_everything.py RESUMES POSTINGS [--each N] [--show]

Exits 1 if a letter does not pass the check.
"""

import argparse
import sys
import time
from datetime import date
from pathlib import Path
from statistics import median

import earned
from earned.domain.letter import Answers, LetterOptions
from earned.inference.models import LocalModels
from earned.letter.brief import Brief
from earned.letter.builtin import write_letter
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context


def documents(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir())
    return [path for path in paths if path.is_file() and not path.name.endswith(".labels.json")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("resumes", type=Path)
    parser.add_argument("postings", type=Path)
    parser.add_argument("--each", type=int, help="postings for each resume, taken in rotation")
    parser.add_argument("--show", action="store_true", help="print the letters")
    arguments = parser.parse_args()

    context = Context(LocalModels(), today=date.today())
    jobs = [(path.name, earned.read_job(path)) for path in documents(arguments.postings)]
    each = arguments.each or len(jobs)
    lengths, seconds, failed, redrafted = [], [], 0, 0
    for number, path in enumerate(documents(arguments.resumes)):
        resume = earned.read_resume(path)
        for turn in range(number * each, (number + 1) * each):
            name, job = jobs[turn % len(jobs)]
            fit, check = fit_of(context, resume, job), context.verifier(resume, job).check
            started = time.process_time()
            wishes = (Answers(), LetterOptions())
            brief = Brief(resume, job, fit, (), *wishes, context.today, context.models.embedder)
            draft = write_letter(brief, check)
            seconds.append(time.process_time() - started)
            lengths.append(len(draft.letter.text.split()))
            failed += bool(check(draft.letter.text).blocked)
            redrafted += bool(draft.left_out)
            for claim in draft.left_out:
                print(f"{path.name}, {name}: left out “{claim.text}” {claim.reasons[0]}")
            if arguments.show:
                print(f"== {path.name}, {name}\n{draft.letter.text}")
    print(
        f"{len(lengths)} letters, {failed} blocked, {redrafted} redrafted; "
        f"median {median(lengths):.0f} words (most {max(lengths)}), {median(seconds):.2f} s of CPU"
    )
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
