from earned.domain.json_resume import from_json_resume
from earned.domain.resume import SectionKind
from earned.ingest.resume import parse_resume

DOCUMENT = {
    "basics": {
        "name": "Ana Ruiz",
        "image": "ana.png",
        "location": {"city": "Leeds", "postalCode": "LS1", "countryCode": "GB"},
    },
    "work": [
        {
            "name": "Acme",
            "position": "Nurse",
            "startDate": "2020-01-15",
            "highlights": ["Ran triage", "Trained 4 students"],
            "x-manager": "Bo",
        }
    ],
    "education": [{"institution": "Elm College", "studyType": "BSc", "area": "Nursing"}],
    "skills": [{"name": "Charting", "level": "Expert", "keywords": ["Epic", "Cerner"]}],
    "awards": [],
    "meta": {"theme": "plain"},
}


def test_import_reads_entries_and_lines():
    resume = from_json_resume(DOCUMENT)
    (role,) = resume.roles
    assert (role.label, role.period.start, role.period.current) == (
        "Nurse, Acme",
        "2020-01-15",
        True,
    )
    assert resume.entries(SectionKind.EDUCATION)[0].title == "BSc in Nursing"
    assert resume.lines(SectionKind.SKILLS)[0].text == "Charting (Expert): Epic, Cerner"


def test_an_import_exports_as_it_came():
    assert from_json_resume(DOCUMENT).to_json_resume() == DOCUMENT


def test_an_edit_changes_only_its_own_field():
    resume = from_json_resume(DOCUMENT)
    work, *others = resume.sections
    role = work.entries[0].model_copy(update={"bullets": work.entries[0].bullets[1:]})
    edited = resume.model_copy(
        update={"sections": (work.model_copy(update={"entries": (role,)}), *others)}
    )
    expected = DOCUMENT | {"work": [DOCUMENT["work"][0] | {"highlights": ["Trained 4 students"]}]}
    assert edited.to_json_resume() == expected


def test_sections_outside_the_schema_survive_export():
    resume = parse_resume(
        "Ana Ruiz\n\nOBJECTIVE\nA ward post.\n\nEXPERIENCE\nNurse, Acme (care homes), 2020 - 2021\n"
        "- Ran triage\n\nSKILLS\nCharting: Epic (basic, 2019), Cerner\n\nBEEKEEPING\nSix hives\n"
    )
    back = from_json_resume(resume.to_json_resume())
    assert {line.text for line in back.lines()} == {
        "A ward post.",
        "Charting: Epic (basic, 2019), Cerner",
        "Six hives",
    }
    assert back.lines(SectionKind.OBJECTIVE)[0].text == "A ward post."
    assert back.roles[0].detail == "care homes"
