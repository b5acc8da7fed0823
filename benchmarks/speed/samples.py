"""Inputs, each made of lines that the process being measured has not seen."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import earned
from earned.domain.design import Design
from earned.export.pdf import resume_pdf
from training.corpus import read_applicant

LARGE = 10
CONTACT_LINES = 2
SHORTEST_SENTENCE_WORDS = 6
# Results are cached by line. They are plain words, so that no rule spares the model its work.
ENDINGS = [
    f" {link} {word}"
    for word in ("needed", "planned", "agreed", "asked", "required", "scheduled", "expected")
    for link in ("as", "when", "where", "if")
]


@dataclass(frozen=True)
class Papers:
    resume: str
    posting: str
    letter: str

    def ending_in(self, ending: str) -> "Papers":
        return Papers(*(_reworded(text, ending) for text in vars(self).values()))


@dataclass(frozen=True)
class Sample:
    """One application's files. `resume` is a PDF."""

    folder: Path
    papers: Papers

    @cached_property
    def resume(self) -> Path:
        path = self.folder / f"resume-{self.folder.name}.pdf"
        path.write_bytes(resume_pdf(earned.parse_resume(self.papers.resume), Design()).data)
        return path

    @cached_property
    def posting(self) -> Path:
        return self._file("posting.txt", self.papers.posting)

    @cached_property
    def letter(self) -> Path:
        return self._file("letter.txt", self.papers.letter)

    def saved(self) -> "Sample":
        """With its PDF made, so that no stopwatch counts the making."""
        self.resume.stat()
        return self

    def _file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name


class Samples:
    """Goes through the applicants in order, and on each pass ends their lines differently."""

    def __init__(self, data: Path, scratch: Path) -> None:
        applicants = [_papers(path) for path in sorted(data.glob("*.txt"))]
        if len(applicants) < LARGE:
            raise SystemExit(f"{data} needs {LARGE} or more files like those in training/data.")
        self.applicants, self._scratch, self._made = applicants, scratch, 0
        self._unseen = (each.ending_in(end) for end in cycle(ENDINGS) for each in applicants)

    def take(self, size: int = 1) -> Sample:
        """With the work, requirements and sentences of `size` applicants under the first's name."""
        first, *others = islice(self._unseen, size)
        self._made += 1
        folder = self._scratch / str(self._made)
        folder.mkdir(parents=True)
        papers = Papers(
            "\n".join([first.resume, *(_after(CONTACT_LINES, each.resume) for each in others)]),
            "\n".join([first.posting, *(_after(1, each.posting) for each in others)]),
            "\n\n".join(each.letter for each in (first, *others)),
        )
        return Sample(folder, papers)


def _papers(path: Path) -> Papers:
    """The letter is the file's first, with the first wording of each sentence on its own line."""
    applicant = read_applicant(path)
    _, lines = applicant.letters[0]
    letter = "\n".join(line.variants[0].text for line in lines)
    padded = re.sub(  # So that there is always an edit to offer.
        r"^- (\w+ed) ",
        lambda m: f"- Successfully {m[1].lower()} ",
        applicant.resume,
        count=1,
        flags=re.M,
    )
    return Papers(padded, applicant.posting, letter)


def _after(lines: int, text: str) -> str:
    return text.split("\n", lines)[-1]


def _reworded(text: str, ending: str) -> str:
    def ended(line: str) -> str:
        if line.endswith("."):
            return line.replace(". ", f"{ending}. ")[:-1] + f"{ending}."
        is_prose = line.startswith("- ") or (
            len(line.split()) >= SHORTEST_SENTENCE_WORDS and line[-1].islower() and "," not in line
        )
        return line + ending * is_prose

    return "\n".join(map(ended, text.splitlines()))
