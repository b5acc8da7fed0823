import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "training" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_library_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.S
    )
    names = {}
    exec(example, names)
    assert names["edit"].verdict == "partial"


def test_links_between_pages_resolve():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
