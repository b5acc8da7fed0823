import pytest

from earned.ingest.job import parse_job


def asks(text):
    return [(ask.text, ask.required) for ask in parse_job(f"Technician\n{text}").requirements]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "You need a journeyman license, four years in the trade and the ability to read plans.",
            [("a journeyman license", True), ("four years in the trade", True),
             ("the ability to read plans", True)],
        ),
        (
            "Requirements: BSN; ACLS and PALS. Preferred: CEN or TCRN.",
            [("BSN", True), ("ACLS", True), ("PALS", True), ("CEN or TCRN", False)],
        ),
        (
            "Requirements\n- 5+ years of sales experience, SaaS preferred",
            [("5+ years of sales experience", True), ("SaaS preferred", False)],
        ),
        (
            "Requirements\n- Experience with SQL (Postgres preferred)\n- Docker is a plus",
            [("Experience with SQL (Postgres preferred)", True), ("Docker is a plus", False)],
        ),
        (
            "Preferred Skills\nThe candidate should have:\n- Welding",
            [("Welding", False)],
        ),
        (
            "Requirements\n1. A degree in biology; or\n2. Four years of laboratory work.",
            [("A degree in biology; or Four years of laboratory work", True)],
        ),
        ("- Java\n- C++ or C#", [("Java", True), ("C++ or C#", True)]),
        (
            "Requirements\n- Knowledge of salary benchmarking\n- No degree is required\n"
            "- We offer a pension",
            [("Knowledge of salary benchmarking", True)],
        ),
    ],
)  # fmt: skip
def test_each_ask_is_one_requirement(text, expected):
    assert asks(text) == expected


ITEMS = [
    "Experience with hydraulic presses and conveyor belts",
    "Knowledge of the National Electrical Code",
    "Ability to read wiring diagrams and ladder logic",
    "Familiarity with Maximo or a similar system",
    "Must have experience with variable frequency drives",
]


@pytest.mark.parametrize("joint", [" ", " - ", "  •\t", " * "])
def test_a_list_that_lost_its_line_breaks_is_split(joint):
    text = (
        f"We make paper. Minimum Qualifications:{joint}{joint.join(ITEMS)} Desired Skills: Welding"
    )
    assert asks(text) == [*((item, True) for item in ITEMS), ("Welding", False)]


def test_duties_stand_in_when_nothing_is_asked():
    job = parse_job("Baker\nYou will bake sourdough bread and decorate wedding cakes.")
    assert [(ask.kind, ask.keywords) for ask in job.requirements] == [
        ("duty", ("sourdough bread",)),
        ("duty", ("wedding cakes",)),
    ]


@pytest.mark.parametrize(
    ("item", "keywords"),
    [
        ("A record of mentoring engineers", ("mentoring",)),
        ("Driving experience", ("driving",)),
        ("Experience in a regulated or audited environment", ("regulated", "audited")),
        ("Able to run salary reviews", ("salary reviews",)),
        ("A valid forklift license, which must be maintained", ("forklift license",)),
        ("Have run services on AWS", ("AWS",)),
    ],
)
def test_a_listed_requirement_is_never_dropped(item, keywords):
    job = parse_job(f"Technician\nRequirements\n- Welding\n- {item}")
    assert [ask.keywords for ask in job.requirements[1:]] == [keywords]


@pytest.mark.parametrize(
    "text",
    [
        "Qualifications\nEssential\n- Welding\nDesirable\n- Brazing\n"
        "Experience\nEssential\n- Rigging",
        "Person specification\n- Welding (E)\n- Brazing (D)\n- Rigging (E)",
        "Person specification\nWelding\tE\tA/I\nBrazing\tD\tA\nRigging\tE\tI",
        "Requirements\n- Welding\n- Brazing (desirable)\n- Rigging\nIn return\n- A van",
    ],
)
def test_a_person_specification_says_what_is_essential(text):
    assert asks(text) == [("Welding", True), ("Brazing", False), ("Rigging", True)]


def test_a_choice_set_out_as_a_list_is_one_requirement():
    text = "Requirements\n- Skill in one of the following:\n  - Java\n  - Go\n- Experience with SQL"
    assert [text for text, _ in asks(text)] == [
        "Skill in one of the following: Java or Go",
        "Experience with SQL",
    ]


def test_a_job_board_around_the_posting_is_not_read_as_part_of_it():
    job = parse_job(
        "Welder\nRequirements\nTIG welding\nBlueprint reading\nReport job\n"
        "Apply for this job\nWill you need visa sponsorship?"
    )
    assert [ask.text for ask in job.requirements] == ["TIG welding", "Blueprint reading"]
    assert job.conditions == ()


def test_a_wish_in_prose_is_preferred():
    text = "You must know conduit bending. Fire alarm experience would be a big plus."
    assert asks(text)[1] == ("Fire alarm experience", False)


@pytest.mark.parametrize(
    "text",
    [
        "What You Bring to the Table\nWelding\nRigging\nWhy You'll Love It Here\nCompany truck",
        "💪 What you need\n\n🔧 Welding\n🔧 Rigging\n\nWe've got you covered:\nCompany truck",
        "You're our person if...\n- Welding\n- Rigging\nOur fleet\n- Electric vans",
    ],
)
def test_a_chatty_heading_opens_and_closes_the_list(text):
    assert asks(text) == [("Welding", True), ("Rigging", True)]


@pytest.mark.parametrize(
    "aside",
    [
        "We want a visible leader who develops others and knows people by name.",
        "We need a manager for our large building in Sparks, with employees on three shifts.",
        "Requirements\nSubmit a resume, a letter and three references by January 25.",
        "Requirements\nInterviews consist of a phone call, a pairing session and a meeting.",
    ],
)
def test_a_character_and_the_way_to_apply_are_no_requirements(aside):
    asked = asks(f"We require Excel, a forklift license and a suspicious mind.\n{aside}")
    assert [text for text, _ in asked] == ["Excel", "a forklift license"]


def test_a_credential_and_a_skill_joined_by_and_are_two_asks():
    assert asks("A BSN and Epic experience are preferred.") == [
        ("A BSN", False),
        ("Epic experience", False),
    ]
