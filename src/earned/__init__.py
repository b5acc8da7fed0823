"""Job applications that say only what the applicant earned."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from earned.domain.errors import EarnedError
    from earned.ingest.job import parse_job, read_job
    from earned.ingest.resume import parse_resume, read_resume
    from earned.workflow.library import analyze, check, check_edit

__all__ = [
    "EarnedError",
    "analyze",
    "check",
    "check_edit",
    "parse_job",
    "parse_resume",
    "read_job",
    "read_resume",
]

# Loaded on first use, so that `earned --help` does not wait for PDF engines and models.
_MODULES = {
    "EarnedError": "domain.errors",
    "analyze": "workflow.library",
    "check": "workflow.library",
    "check_edit": "workflow.library",
    "parse_job": "ingest.job",
    "parse_resume": "ingest.resume",
    "read_job": "ingest.job",
    "read_resume": "ingest.resume",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'earned' has no attribute {name!r}")
    return getattr(import_module(f"earned.{_MODULES[name]}"), name)
