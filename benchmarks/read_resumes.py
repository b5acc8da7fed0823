"""Score and time resume reading on folders of FILE and FILE.labels.json pairs.

    python benchmarks/read_resumes.py FOLDER...

A point each for the name, the email, each school, and each role's employer, title, start year,
end year, number of bullets and first bullet. A role too many costs a point. Roles are compared
in order and names must be equal, but for case and punctuation.
"""

import argparse
import json
import re
import sys
import time
from itertools import zip_longest
from pathlib import Path
from statistics import median

import pypdfium2

import earned
from earned.domain.resume import Entry, Resume, SectionKind

TARGET_MS = 250
RUNS = 5


def letters(text):
    return re.sub(r"\W", "", (text or "").casefold())


def year(iso):
    return int(iso[:4]) if iso else None


def role_points(role, label):
    yield "employer", letters(role.organization) == letters(label["organization"])
    yield "title", letters(role.title) == letters(label["title"])
    yield "start", year(role.period.start) == label["start_year"]
    yield "end", year(role.period.end) == label["end_year"]
    if label["first_bullet"]:
        first = "".join(bullet.text for bullet in role.bullets[:1])
        yield "bullets", len(role.bullets) == label["bullets"]
        yield "first bullet", letters(first).startswith(letters(label["first_bullet"]))


def points(resume, labels):
    schools = {letters(entry.organization) for entry in resume.entries(SectionKind.EDUCATION)}
    yield "name", letters(resume.contact.name) == letters(labels["name"])
    yield "email", letters(resume.contact.email) == letters(labels["email"])
    yield from ((school, letters(school) in schools) for school in labels["schools"])
    for role, label in zip_longest(resume.roles, labels["work"]):
        if label is None:
            yield f"extra role {role.label}", False
        else:
            for field, is_right in role_points(role or Entry(id=""), label):
                yield f"{label['title']}: {field}", is_right and role is not None


def warm_ms(file):
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        earned.read_resume(file)
        times.append(1000 * (time.process_time() - start))
    return median(times)


def measure(folder):
    scored, times = [], []
    for labels in sorted(folder.glob("*.labels.json")):
        file = labels.with_name(labels.name.removesuffix(".labels.json"))
        try:
            resume = earned.read_resume(file)
        except earned.EarnedError as error:
            print(f"{file.name}: {error}")
            resume = Resume()
        results = list(points(resume, json.loads(labels.read_text("utf-8"))))
        scored += [is_right for _, is_right in results]
        if misses := [field for field, is_right in results if not is_right]:
            print(f"{file.name}: {'; '.join(misses)}")
        is_text_pdf = file.suffix == ".pdf" and resume.sections and not resume.notices
        if is_text_pdf and len(pypdfium2.PdfDocument(file)) == 2:
            times.append(warm_ms(file))
    if not scored:
        sys.exit(f"{folder} has no *.labels.json files.")
    print(f"{folder}: {sum(scored) / len(scored):.1%} of {len(scored)} fields right")
    if times:
        print(
            f"{len(times)} two-page PDFs, warm CPU time: median {median(times):.0f} ms, "
            f"slowest {max(times):.0f} ms (target {TARGET_MS} ms)"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    for folder in parser.parse_args().folders:
        measure(folder)
