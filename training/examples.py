"""Labelled sentences as the product reads them: through its own parsers and evidence search."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from earned import parse_job, parse_resume
from earned.inference.embeddings import Embedder
from earned.verify.evidence import Evidence
from earned.verify.reader import Reader
from earned.verify.statement import Statement
from training.corpus import Applicant, Line, Variant

DATA = Path(__file__).with_name("data")
TODAY = date(2027, 1, 2)
COLLECTIONS = (
    "pairs",
    "unprompted",
    "overeager",
    "salesmanship",
    "rewrites",
    "rewrites/letters",
    "rewrites/retold",
    "salesmanship/careers",
)
VALIDATION = "validation"
HELD_OUT = {
    "catering-manager",
    "contracts-administrator",
    "corporate-trainer",
    "payroll-specialist",
    "radiographer",
    "school-counsellor",
    "social-worker",
    "statistics-masters-graduate",
    "technical-writer",
}


@dataclass(frozen=True)
class Example:
    applicant: str
    voice: str
    line: Line
    variant: Variant
    statement: Statement


def files(collection: str, held_out: bool) -> list[Path]:
    folder = DATA if collection == "pairs" else DATA / collection
    paths = sorted(folder.glob("*.txt"))
    return [
        path for path in paths if (collection == VALIDATION or path.stem in HELD_OUT) == held_out
    ]


def examples(applicant: Applicant, embedder: Embedder) -> Iterator[Example]:
    """Each variant of each line, after the honest form of the lines before it."""
    resume, job = parse_resume(applicant.resume), parse_job(applicant.posting)
    evidence = Evidence.gather(resume, job, applicant.sources, (), TODAY)
    reader = Reader(evidence, embedder)
    for voice, lines in applicant.letters:
        earlier: list[Statement] = []
        for line in lines:
            statements = [reader.sentence(variant.text, earlier) for variant in line.variants]
            for variant, statement in zip(line.variants, statements, strict=True):
                if variant.label != "unscored":
                    yield Example(applicant.name, voice, line, variant, statement)
            earlier.append(statements[0])
    for line in applicant.edits:
        edited = evidence.locate(line.before)
        if edited is None:
            raise ValueError(f"{applicant.name}: the resume as read lacks {line.before!r}")
        narrow = Reader(evidence.for_edit(edited), embedder)
        for variant in line.variants:
            yield Example(applicant.name, "edit", line, variant, narrow.edit(variant.text, edited))
