import json
import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.domain.errors import EarnedError
from earned.domain.resume import SectionKind
from earned.ingest.resume import parse_resume

RESUME = """\
ANA MCRUIZ, RN
Emergency Nurse
Tucson, AZ | ana@example.com | (520) 555-0114 | linkedin.com/in/example

PROFILE
Emergency nurse who has worked in trauma centres and small rural hospitals, and who teaches triage.

CLINICAL EXPERIENCE
Ocotillo Medical Center (Level II trauma) - Tucson, AZ
Charge Nurse | March 2022 - Present
- Led a sepsis screening project that cut the time from door to antibiotic from 94 minutes to 52
- Precepted 9 new graduates

Staff Nurse, Emergency Department | 2019 - 2022
- Triaged up to 60 patients a shift

Freelance Writer | 2018
- Wrote 12 patient leaflets

EDUCATION
BSN, Verdemont College, 2018
Coursework included pharmacology
MSN Nursing Education, Tallis University, expected May 2028
Evening course in Spanish, 2024

CERTIFICATIONS & ACTIVITIES
ACLS (expired 2025)

TOOLS AND METHODS
Epic, triage

BEEKEEPING
Six hives
"""


def roles(text):
    return [
        (role.title, role.organization, role.period.start, [bullet.text for bullet in role.bullets])
        for role in parse_resume(text).roles
    ]


def experience(lines):
    return parse_resume(f"Ana Ruiz\nana@example.com\n\nExperience\n{lines}\n").roles


def test_contact_details():
    resume = parse_resume(RESUME)
    assert resume.headline == "Emergency Nurse"
    assert resume.contact.model_dump() == {
        "name": "Ana McRuiz, RN",
        "email": "ana@example.com",
        "phone": "(520) 555-0114",
        "location": "Tucson, AZ",
        "links": ({"url": "https://linkedin.com/in/example", "label": "linkedin.com/in/example"},),
    }


def test_one_employer_line_serves_its_roles_but_not_freelance_work():
    charge, staff, writer = parse_resume(RESUME).roles
    assert charge.label == "Charge Nurse, Ocotillo Medical Center"
    assert (staff.title, staff.organization, staff.location, staff.detail) == (
        "Staff Nurse, Emergency Department", "Ocotillo Medical Center", "Tucson, AZ",
        "Level II trauma",
    )  # fmt: skip
    assert staff.heading == (
        "Ocotillo Medical Center (Level II trauma) - Tucson, AZ\n"
        "Staff Nurse, Emergency Department | 2019 - 2022"
    )
    assert (writer.title, writer.organization) == ("Freelance Writer", "")


def test_degrees_their_details_and_short_courses():
    resume = parse_resume(RESUME)
    done, expected = resume.entries(SectionKind.EDUCATION)
    assert (done.label, done.period.end) == ("BSN, Verdemont College", "2018")
    assert done.description[0].text == "Coursework included pharmacology"
    assert (expected.organization, expected.period.end) == ("Tallis University", "2028-05")
    assert resume.lines(SectionKind.EDUCATION)[0].text == "Evening course in Spanish, 2024"


def test_compound_and_unknown_headings():
    assert [(section.kind, section.heading) for section in parse_resume(RESUME).sections[3:]] == [
        ("certifications", "CERTIFICATIONS & ACTIVITIES"),
        ("skills", "TOOLS AND METHODS"),
        ("other", "BEEKEEPING"),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "Site Engineer, Brule & Sons, Duluth, MN, 2019 - 2021",
        "Brule & Sons — Site Engineer (2019–2021)",
        "Site Engineer at Brule & Sons, 2019 to 2021",
        "2019 - 2021      Site Engineer | Brule & Sons",
        "Site Engineer\nBrule & Sons\n2019 - 2021\nDuluth, MN",
        "2019 - 2021\nBrule & Sons, Duluth\nSite Engineer",
        "Brule & Sons, 2015 - 2021\nSite Engineer, 2019 - 2021",
        "Employer: Brule & Sons\nJob title: Site Engineer\nDates: 2019 - 2021",
        "### Site Engineer\n**Brule & Sons** · *2019 - 2021*",
    ],
)
def test_ways_to_head_a_role(lines):
    (role,) = experience(f"{lines}\n- Built 3 bridges in 2020")
    assert (role.title, role.organization) == ("Site Engineer", "Brule & Sons")
    assert (role.period.start, role.period.end, len(role.bullets)) == ("2019", "2021", 1)


def test_a_role_with_no_readable_dates_is_still_a_role():
    cook, porter = experience(
        "Cook, The Anchor, 2020 - 2021\n- Ran the grill\nPorter, Hotel Elm\n- Washed up"
    )
    assert (porter.label, porter.period.start) == ("Porter, Hotel Elm", None)
    assert [bullet.text for bullet in cook.bullets] == ["Ran the grill"]


def test_a_role_in_prose():
    (role,) = experience("Cook, The Anchor (2019–2021): Ran the grill. Trained two porters.")
    assert role.label == "Cook, The Anchor"
    assert role.description[0].text == "Ran the grill. Trained two porters."


def test_a_label_inside_a_role_opens_no_section():
    first, second = experience(
        "Cook, The Anchor, 2020 - 2021\nAchievements:\n- Won a prize\n\nPorter, Elm, 2019 - 2020"
    )
    assert (first.bullets[0].text, second.label) == ("Won a prize", "Porter, Elm")


def test_roles_under_no_heading_and_a_diploma_under_training():
    resume = parse_resume(
        "Ana Ruiz\nana@example.com\nWelder, Skerrow Ltd, 2019 - 2021\n- Welded beams\n\n"
        "Training\nDiploma in Welding, Corbrook College, 2017\nForklift card"
    )
    assert [entry.label for entry in resume.entries()] == [
        "Welder, Skerrow Ltd",
        "Diploma in Welding, Corbrook College",
    ]
    assert resume.lines(SectionKind.CERTIFICATIONS)[0].text == "Forklift card"


def test_roles_under_an_unknown_heading_beside_a_known_one():
    text = RESUME.replace("Six hives", "Hive Manager, Elm Honey, 2015 - 2017\n- Kept six hives")
    assert roles(text)[-1] == ("Hive Manager", "Elm Honey", "2015", ["Kept six hives"])


RESHAPED = {
    "upper case": str.upper,
    "lower case": str.lower,
    "double spacing": lambda text: text.replace("\n", "\r\n\r\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "wide spaces": lambda text: text.replace(" ", " \xa0"),
    "other bullets": lambda text: text.replace("\n- ", "\n\uf0b7\t"),
    "no markers": lambda text: text.replace("\n- ", "\n"),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 76) for line in text.splitlines()),
}


@pytest.mark.parametrize("change", RESHAPED)
def test_reshaped_text_gives_the_same_roles(change):
    assert str(roles(RESHAPED[change](RESUME))).lower() == str(roles(RESUME)).lower()


def test_ids_follow_content_not_position():
    first = "Cook, Anchor, 2020 - 2021\n- Washed up\n- Washed up"
    second = "Porter, Elm, 2019 - 2020\n- Washed up"
    one, other = (
        {bullet.id for role in experience(text) for bullet in role.bullets}
        for text in (f"{first}\n{second}", f"{second}\n{first}")
    )
    assert one == other
    assert len(one) == 3


def test_json_with_dates_and_keys_as_people_type_them():
    work = {"Name": "Acme", "position": "Nurse", "startdate": "Jan 2020", "endDate": "Present"}
    resume = parse_resume(f"```json\n{json.dumps({'Work': [work]})}\n```")
    (role,) = resume.roles
    assert resume.notices[0].startswith("No name was found")
    assert (role.label, role.period.start, role.period.current) == ("Nurse, Acme", "2020-01", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("Ana Ruiz\nana@example.com\n\nDear Ms Lee,\nI would like to join you.", "is a letter"),
        ("Nurse\nWe are hiring. You will run a ward.\n\nSkills\nEpic\nApply now", "job posting"),
        ("Intern, Summer 2027\nYou will write Go.\nRequirements:\n- Git", "job posting"),
        ("Lemon Cake\n\nIngredients\n- 2 eggs\n\nMethod\nBeat the eggs.", "shows no work"),
        (
            "Ana Ruiz\nSoy enfermera y tengo diez años de experiencia en urgencias.",
            "not in English",
        ),
        ('{"basics": {"name": "Ana",}}', "not valid JSON at line 1"),
        ('{"name": "my-package"}', "JSON Resume format"),
    ],
)
def test_what_is_no_resume_is_refused(text, message):
    with pytest.raises(EarnedError, match=message):
        parse_resume(text)


BODY = RESUME.splitlines()[4:]
MARKS = [
    "(",
    ")",
    ", ",
    " | ",
    "\t",
    ": ",
    " at ",
    "- ",
    "# ",
    "**",
    "2020",
    " – ",
    "\n",
    "Nurse",
    ".",
]
NOISE = st.lists(st.sampled_from(MARKS) | st.text(max_size=3), max_size=8).map("".join)


@given(st.lists(st.sampled_from(BODY) | NOISE, max_size=25))
def test_any_text_is_read_or_refused_and_ids_are_unique(lines):
    with suppress(EarnedError):
        resume = parse_resume("\n".join(lines))
        passages = [passage for entry in resume.entries() for passage in entry.passages]
        ids = [item.id for item in (*resume.lines(), *resume.entries(), *passages)]
        assert len(ids) == len(set(ids))


@given(st.permutations(BODY))
def test_in_any_order_no_line_is_dropped(lines):
    text = "Experience\nCook, Anchor, 2001 - 2002\n- Washed up\n" + "\n".join(lines)
    kept = parse_resume(text).model_dump_json().replace("\\n", " ")
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", kept))


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.just("2020-13"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "startDate", "highlights", "location"]), inner)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(["basics", "work", "skills", "meta"]), JSON))
def test_any_json_is_refused_or_exported_unchanged(document):
    with suppress(EarnedError):
        assert parse_resume(json.dumps(document)).to_json_resume() == document


@pytest.mark.parametrize(
    "dates",
    [
        "January 2021 -\nFebruary 2023",
        "January 2021\n- February 2023",
        "January\n2021 to February 2023",
        "January 2021 - February\n2023",
        "January 2021 February 2023",
    ],
)
def test_dates_that_wrapped_or_lost_their_dash_are_one_range(dates):
    resume = parse_resume(
        "Ana Sample\nana@example.com\n\nExperience\nNurse, Elm Hospital, March 2023 Present\n"
        f"- Ran triage\nNursing Aide, Oak Clinic, {dates}\n- Took vital signs\n"
    )
    assert [
        (r.organization, r.period.start, r.period.end, len(r.bullets)) for r in resume.roles
    ] == [
        ("Elm Hospital", "2023-03", None, 1),
        ("Oak Clinic", "2021-01", "2023-02", 1),
    ]


@pytest.mark.parametrize("mark", ["*", "~", "|", "■", "\\"])
def test_any_mark_separates_contact_details(mark):
    header = f"Ana Example\nana@example.com  {mark}  Bend, OR"
    contact = parse_resume(f"{header}\n\nSkills\nWelding, rigging and blueprint reading").contact
    assert (contact.email, contact.location) == ("ana@example.com", "Bend, OR")
