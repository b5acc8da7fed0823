import asyncio
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from earned import read_resume
from earned.domain.design import Design
from earned.export.docx import resume_docx
from tests.cli.terminal import Terminal

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "training" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The other commands start a server, call a language model or hold an id from an earlier run.
OFFLINE = re.compile(r"(\./run|earned) (apply|check|export|tailor|facts|answer) (?!.*(ID|--acc))")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds the files that the examples name."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    resume = Path(shutil.copy(ROOT / "examples/resume.pdf", tmp_path))
    resume.with_suffix(".docx").write_bytes(resume_docx(read_resume(resume), Design()))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", ["commands", "exports", "fit", "reading"])
def test_library_examples_run(folder, page):
    (example,) = examples(f"docs/{page}.md", "python")
    exec(example, {})


def test_the_mcp_example_gives_a_verdict(folder, monkeypatch):
    (example,), names = examples("docs/mcp.md", "python"), {}
    # The SDK passes on few variables, and the server must keep to the test's own home.
    monkeypatch.setattr("mcp.client.stdio.get_default_environment", lambda: dict(os.environ))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    exec(example, names)
    resume = (folder / "examples/resume.md").read_text("utf-8")
    assert asyncio.run(names["verdict"]("I led a team of 40 at NASA.", resume)) == "unsupported"


def test_command_line_examples_run(folder, monkeypatch, capsys):
    earned = Terminal(folder, monkeypatch, capsys)
    shutil.copy("examples/job.txt", folder)
    pages = ("README.md", "docs/commands.md", "docs/tailoring.md", "docs/models.md")
    lines = [line for page in pages for line in "".join(examples(page, "sh")).splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if OFFLINE.match(line)]
    assert len(commands) >= 8
    for command in commands:
        assert earned(*command).code == 0, command


def test_links_between_pages_resolve():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
