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
        ("duty", ("sourdough bread", "wedding cakes"))
    ]
