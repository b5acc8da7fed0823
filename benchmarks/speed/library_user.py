"""A program that uses the library. Each line of its input names a feature and its files."""

import json
import sys
from pathlib import Path

import earned

for line in sys.stdin:
    feature, resume_file, posting_file, letter_file = json.loads(line)
    resume, job = earned.read_resume(resume_file), earned.read_job(posting_file)
    if feature == "fit":
        earned.analyze(resume, job)
    elif feature == "check":
        earned.check(Path(letter_file).read_text("utf-8"), resume, job)
    print("done", flush=True)
