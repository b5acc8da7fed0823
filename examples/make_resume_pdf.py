"""Rebuild resume.pdf from resume.md: python examples/make_resume_pdf.py"""

from pathlib import Path

from earned.domain.design import Design
from earned.export.pdf import resume_pdf
from earned.ingest.resume import read_resume

if __name__ == "__main__":
    source = Path(__file__).with_name("resume.md")
    source.with_suffix(".pdf").write_bytes(resume_pdf(read_resume(source), Design()).data)
