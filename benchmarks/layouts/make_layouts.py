"""Set the applicants in `people.toml` in every layout here, with labels for read_resumes.py.

    python benchmarks/layouts/make_layouts.py OUT [LAYOUT...]

Needs `chromium` and `soffice` on the path.
"""

import argparse
import json
import subprocess
import tempfile
import tomllib
from datetime import date
from pathlib import Path

import typst
from jinja2 import Environment, FileSystemLoader
from word_layouts import LAYOUTS

HERE = Path(__file__).parent


def dates(role, form, to=" – ", now="Present"):
    start, end = (role.get(key) and date(*role[key], 1).strftime(form) for key in ("start", "end"))
    return f"{start} {now}" if not end and now.startswith("to ") else f"{start}{to}{end or now}"


def write_labels(file, person):
    is_prose = file.name.startswith("prose")
    work = [
        {
            "organization": role["employer"],
            "title": role["title"],
            "start_year": role["start"][0],
            "end_year": role.get("end", [None])[0],
            "bullets": 0 if is_prose else len(role["bullets"]),
            "first_bullet": None if is_prose else role["bullets"][0],
        }
        for role in person["roles"]
    ]
    labels = {key: person[key] for key in ("name", "email")}
    labels |= {"schools": [person["school"]], "work": work}
    Path(f"{file}.labels.json").write_text(json.dumps(labels), "utf-8")


def print_page(template, person, file, scratch):
    pages = Environment(loader=FileSystemLoader(HERE), autoescape=True)
    page = scratch / "page.html"
    page.write_text(pages.get_template(template.name).render(person, dates=dates), "utf-8")
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={scratch}"]
    command = ["chromium", *options, f"--print-to-pdf={file}", page.as_uri()]
    subprocess.run(command, check=True, capture_output=True)


def make(out, only, scratch):
    people = tomllib.loads((HERE / "people.toml").read_text("utf-8"))["people"]
    word_files = []
    for number, person in enumerate(people, 1):
        for role in person["roles"]:
            role.update(months=dates(role, "%b %Y"), years=dates(role, "%Y", "–"))
        for template in (*HERE.glob("*.html"), *HERE.glob("*.typ")):
            file = out / f"{template.stem}-{number}.pdf"
            if only and template.stem not in only:
                continue
            if template.suffix == ".typ":
                typst.compile(template, file, sys_inputs={"person": json.dumps(person)})
            else:
                print_page(template, person, file, scratch)
            write_labels(file, person)
        for layout in LAYOUTS:
            if not only or layout.__name__ in only:
                word_files.append(file := out / f"{layout.__name__}-{number}.docx")
                layout(person).save(file)
                write_labels(file, person)
                write_labels(file.with_suffix(".pdf"), person)
    if word_files:
        profile = f"-env:UserInstallation={(scratch / 'office').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", out]
        subprocess.run([*command, *word_files], check=True, capture_output=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("layouts", nargs="*")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        make(arguments.out.resolve(), arguments.layouts, Path(scratch))


if __name__ == "__main__":
    main()
