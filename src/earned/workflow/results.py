"""The folder of results: written whole, and never over someone's other work."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from earned.domain.base import Model
from earned.domain.design import Design
from earned.domain.errors import EarnedError
from earned.domain.fact import ConfirmedFact
from earned.domain.job import Job
from earned.domain.resume import Contact, Resume

REPORT = "report.json"
OWN_LAYOUT = "resume-own-layout.docx"
RESUME_NAMES = ("resume.pdf", "resume.docx", OWN_LAYOUT)
NAMES = ("letter.txt", "letter.pdf", "letter.docx", *RESUME_NAMES, "report.html", REPORT)


class Earlier(Model):
    """What a later command needs from an earlier `report.json`."""

    contact: Contact
    job: Job
    sources: tuple[str, ...]
    confirmed: tuple[ConfirmedFact, ...]
    design: Design
    sha256: dict[str, str]


def earlier_results(folder: Path, resume: Resume) -> Earlier | None:
    """The application in a folder, if it is this applicant's."""
    try:
        report = json.loads((folder / REPORT).read_bytes())
        fields = {name: report[name] for name in Earlier.model_fields if name != "contact"}
        earlier = Earlier(contact=report["resume"]["contact"], **fields)
    except (OSError, ValueError, LookupError, TypeError):
        return None
    theirs, ours = earlier.contact, resume.contact
    return earlier if (theirs.name, theirs.email) == (ours.name, ours.email) else None


def require_room(folder: Path, resume: Resume, job: Job, ours: Collection[str] = ()) -> None:
    """Only this same application's files, untouched since we wrote them, may be replaced."""
    earlier = earlier_results(folder, resume)
    if earlier is None or earlier.job.text != job.text:
        require_absent(folder, NAMES)
    else:
        written = [name for name in NAMES if name != REPORT]
        require_absent(folder, changed_files(folder, written, {*earlier.sha256.values(), *ours}))


def changed_files(folder: Path, names: Iterable[str], ours: Collection[str]) -> list[str]:
    """Those present whose SHA-256 is not one of ours."""
    present = (name for name in names if (folder / name).is_file())
    return [name for name in present if _digest((folder / name).read_bytes()) not in ours]


def require_absent(folder: Path, names: Iterable[str]) -> None:
    if present := [name for name in names if (folder / name).exists()]:
        raise EarnedError(
            f"{folder} already holds other or edited results ({', '.join(present)}); "
            "choose another --out folder, or add --force to replace them."
        )


def report_json(report: Model, files: Mapping[str, bytes]) -> bytes:
    digests = {name: _digest(data) for name, data in sorted(files.items())}
    content = report.model_dump(mode="json") | {"sha256": digests}
    return json.dumps(content, indent=2, ensure_ascii=False).encode()


def write_files(folder: Path, files: Mapping[str, bytes], mode: int = 0o666) -> None:
    """Nothing is replaced until every file has been written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as staging:
            for name, data in files.items():
                Path(staging, name).touch(mode)
                Path(staging, name).write_bytes(data)
            for name in files:
                Path(staging, name).replace(folder / name)
    except OSError as error:
        raise EarnedError(
            f"The results could not be written to {folder} ({error.strerror}); "
            "close any that are open, or choose another --out folder."
        ) from error


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
