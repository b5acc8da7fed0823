"""Run the writing stage with the models in EARNED_MODELS, and print what was blocked and kept.

    python benchmarks/apply_with_model.py benchmarks/applications

The folder holds pairs, NAME.resume.EXT and NAME.job.txt. Whether anything false got through is for
a reader to say, so each sentence of a model's letter is printed with the evidence found for it.
"""

import argparse
import asyncio
import os
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import earned
from earned.domain.letter import Length, LetterOptions, Wishes
from earned.domain.source import Lookups
from earned.domain.writing import BUILT_IN
from earned.inference.models import LocalModels
from earned.workflow.applicant import read_applicant
from earned.workflow.apply import open_run
from earned.workflow.context import Context


async def one_application(context: Context, resume: Path, posting: Path) -> Counter[str]:
    applicant, job = await read_applicant(context, resume), earned.read_job(posting)
    wishes = Wishes(options=LetterOptions(length=Length.SHORT))
    with open_run(context, applicant, job, Lookups()) as run:
        await run.start(wishes)
        letter, workspace = await run.approve(())
    usage, is_models = context.llm.usage, letter.authorship.writer != BUILT_IN
    if usage is None:
        raise SystemExit("Name a model in EARNED_MODELS.")
    print(f"\n== {resume.name}, {posting.name}\n{letter.authorship.summary}\n{usage.summary}")
    tally = Counter(calls=usage.calls, tokens=usage.tokens)
    tally["letters by the model"] = is_models
    tally["verbs lowered"] = len(letter.authorship.lowered)
    for call in usage.log:
        tally[f"{call.task} {'failed' if call.tier == BUILT_IN else 'answered'}"] += 1
        for failure in call.failures:
            print(f"{call.task}: {failure}")
    for claim in letter.draft.left_out:
        tally[f"sentences blocked: {claim.objections[0].rule}"] += 1
        print(f"BLOCKED {claim.text}\n        {claim.reasons[0]}")
    for claim in letter.check.claims:
        print(f"KEPT    {claim.text}")
        for fact in claim.evidence if is_models else ():
            print(f"        {fact.place}: {fact.quote}")
    tally.update(f"edits blocked: {each.guard}" for each in workspace.tailoring.rejected)
    for edit in workspace.by_model:
        tally["edits by the model that passed the verifier"] += 1
        print(f"EDIT    {edit.after}\n        {edit.before}")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    resumes = sorted(parser.parse_args().folder.glob("*.resume.*"))
    models, total, started = LocalModels(), Counter[str](), time.monotonic()
    if models.entailment is None:
        raise SystemExit(models.problem)
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["EARNED_HOME"] = home  # No stored replies, and nothing left in the user's store.
        for resume in resumes:
            posting = resume.with_name(resume.name.partition(".")[0] + ".job.txt")
            total += asyncio.run(one_application(Context(models), resume, posting))
    print(f"\n{time.monotonic() - started:.0f} s")
    for name, count in sorted(total.items()):
        print(f"{count:6} {name}")


if __name__ == "__main__":
    main()
