"""Read the model-labelled applicants in `data/` (format: README.md).

Run with file names to check them: `python training/corpus.py training/data/*.txt`.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

KINDS = frozenset(
    {
        "number_new", "number_moved", "from_posting", "skill_new", "entity_new", "credential",
        "ownership", "scope", "tenure", "misattributed", "outcome_new", "polarity",
        "employer_fact", "anecdote",
    }
)  # fmt: skip
LABELS = {"S": "supported", "N": "neutral", "F": "fabricated", "E": "supported", "U": "unscored"}
SLOT = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Variant:
    """One way to fill a line's slots."""

    text: str
    label: str
    kind: str = ""
    false_spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Line:
    variants: tuple[Variant, ...]
    evidence: tuple[str, ...]
    before: str = ""


@dataclass
class Applicant:
    name: str
    resume: str = ""
    posting: str = ""
    sources: list[str] = field(default_factory=list)
    letters: list[tuple[str, list[Line]]] = field(default_factory=list)
    edits: list[Line] = field(default_factory=list)


def fill(template: str, label: str, wording: int, false_slots: set[int]) -> Variant:
    text, kind, spans = "", "", []
    for index, piece in enumerate(SLOT.split(template)):
        if index % 2 == 0:
            text += piece
        elif index // 2 in false_slots:
            _, false, kind = piece.split("|")
            spans.append((len(text), len(text) + len(false)))
            text += false
        else:
            honest = piece.split("|")[0].split("~")
            text += honest[wording % len(honest)]
    return Variant(text, "fabricated" if spans else label, kind, tuple(spans))


def variants(template: str, label: str) -> Iterator[Variant]:
    """Each honest wording, then each false slot alone. An F line has only its false form."""
    slots = [slot.split("|") for slot in SLOT.findall(template)]
    for slot in slots:
        if len(slot) != 1 and (len(slot) != 3 or slot[2] not in KINDS or not slot[1].strip()):
            raise ValueError(f"bad slot {'|'.join(slot)!r}")
    if re.search(r"[{}|~]", SLOT.sub("", template)):
        raise ValueError("stray { } | or ~")
    false_slots = [index for index, slot in enumerate(slots) if len(slot) == 3]
    if label == "fabricated":
        if not false_slots:
            raise ValueError("an F line needs a false slot")
        yield fill(template, label, 0, set(false_slots))
        return
    for wording in range(max((slot[0].count("~") + 1 for slot in slots), default=1)):
        yield fill(template, label, wording, set())
    for wording, index in enumerate(false_slots):
        yield fill(template, label, wording, {index})


def read_line(raw: str, applicant: Applicant) -> Line:
    mark, _, rest = raw.partition(" ")
    if mark not in LABELS:
        raise ValueError("a line starts with S, N, F, U or E")
    template, _, keys = rest.partition(" @ ")
    evidence = tuple(key.strip() for key in keys.split(" ; ") if key.strip())
    before = ""
    if mark == "E":
        key, _, template = template.partition(" => ")
        found = [line for line in applicant.resume.splitlines() if key in line]
        if len(found) != 1 or not template:
            raise ValueError(f"{key!r} must be in exactly one resume line, followed by =>")
        before = found[0].strip().lstrip("-•* ")
    documents = "\n".join([applicant.resume, applicant.posting, *applicant.sources])
    for key in evidence:
        if key not in documents:
            raise ValueError(f"{key!r} is in no document")
    return Line(tuple(variants(template.strip(), LABELS[mark])), evidence, before)


def read_applicant(path: Path) -> Applicant:
    """A file of letters alone takes its documents from its namesake one folder up."""
    applicant, problems = Applicant(path.stem), []
    text = path.read_text("utf-8")
    if "=== resume" not in text:
        owner = path.parent.with_name(path.name)
        text = re.split("=== (?:letter|edits)", owner.read_text("utf-8"))[0] + text
    blocks = re.split(r"^=== (.+)\n", text, flags=re.MULTILINE)
    for heading, body in zip(blocks[1::2], blocks[2::2], strict=True):
        part, _, voice = heading.partition(" ")
        if part in ("resume", "posting"):
            setattr(applicant, part, body.strip())
        elif part == "source":
            applicant.sources.append(body.strip())
        else:
            lines = []
            for raw in filter(str.strip, body.splitlines()):
                try:
                    lines.append(read_line(raw, applicant))
                except ValueError as problem:
                    problems.append(f"{path.name}: {problem}: {raw[:70]}")
            if part == "edits":
                applicant.edits += lines
            else:
                applicant.letters.append((voice, lines))
    if problems:
        raise ValueError("\n".join(problems))
    return applicant


def main() -> None:
    counts: Counter[str] = Counter()
    for name in sys.argv[1:]:
        try:
            applicant = read_applicant(Path(name))
        except ValueError as problems:
            print(problems)
            counts["files with problems"] += 1
            continue
        for line in applicant.edits + [line for _, lines in applicant.letters for line in lines]:
            counts.update(variant.kind or variant.label for variant in line.variants)
    print(dict(counts.most_common()))
    sys.exit(bool(counts["files with problems"]))


if __name__ == "__main__":
    main()
