"""Export every resume in a folder as PDF and DOCX, in both typefaces, and read each back.

Usage: python benchmarks/export_round_trip.py FOLDER
"""

import sys
import time
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from earned.domain.design import Design, Typeface
from earned.domain.fit import Fit
from earned.domain.resume import Resume
from earned.export.docx import resume_docx
from earned.export.pdf import resume_pdf
from earned.ingest.resume import read_resume
from earned.review.ats import ats_checks


def roles_and_bullets(resume: Resume) -> list[object]:
    """Each role's title, employer and dates to the month, then its bullets."""
    items: list[object] = []
    for role in resume.roles:
        months = [(day or "")[:7] for day in (role.period.start, role.period.end)]
        items.append((role.title, role.organization, *months, role.period.current))
        items += [bullet.text for bullet in role.bullets]
    return items


def first_difference(resume: Resume, exported: bytes) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "resume"
        path.write_bytes(exported)
        pairs = zip_longest(roles_and_bullets(resume), roles_and_bullets(read_resume(path)))
    return next((f"{before!r} became {after!r}" for before, after in pairs if before != after), "")


def main(folder: Path) -> None:
    paths = [path for path in sorted(folder.iterdir()) if not path.name.endswith(".labels.json")]
    passed: Counter[str] = Counter()
    seconds = []
    for path in paths:
        resume = read_resume(path)
        for typeface in Typeface:
            design, started = Design(typeface=typeface), time.process_time()
            pdf = resume_pdf(resume, design)
            seconds.append(time.process_time() - started)
            extraction = ats_checks(resume, Fit(requirements=()), pdf.data, pdf.pages)[0]
            faults = {
                "PDF reads back": first_difference(resume, pdf.data),
                "DOCX reads back": first_difference(resume, resume_docx(resume, design)),
                "PDF text extracts in order": "" if extraction.passed else extraction.reason,
            }
            for name, fault in faults.items():
                passed[name] += not fault
                if fault:
                    print(f"{path.name}, {typeface}, {name}: {fault}")
    for name, count in passed.items():
        print(f"{name}: {count} of {len(seconds)}")
    print(f"CPU time for a PDF: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
