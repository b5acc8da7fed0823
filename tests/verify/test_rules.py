import pytest

from earned.domain.claim import Rule
from tests.verify.applicant import verifier


@pytest.fixture(scope="module")
def objecting(no_models):
    check = verifier(no_models).check
    return lambda text: {o.rule for o in check(text).claims[-1].objections} - {Rule.UNCHECKED}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (Rule.NUMBER, "I supervise 19 deckhands."),
        (Rule.NUMBER, "I supervise three deckhands."),
        (Rule.NUMBER, "I supervise a team of 40."),
        (Rule.NUMBER, "I helped negotiate a fuel contract that saved $240,000 a month."),
        (Rule.NUMBER, "I helped negotiate a fuel contract that saved €240,000 a year."),
        (Rule.NUMBER, "I doubled ticket sales."),
        (Rule.NUMBER, "At Northwater Ferries, I served 300 passengers a day."),
        (Rule.NUMBER, "I started at Gullhaven Tours. There, I supervised 14 deckhands."),
        (Rule.NUMBER, "Straitline Marine carries 7 million passengers a year."),
        (Rule.DATE, "I have ten years of experience in marine operations."),
        (Rule.DATE, "I look forward to bringing my twelve years of ferry work."),
        (Rule.DATE, "I have eight years of work on boats, seven of them at Gullhaven Tours."),
        (Rule.DATE, "I spent six years at Gullhaven Tours."),
        (Rule.DATE, "I have worked at Northwater Ferries since 2020."),
        (Rule.NAME, "I track maintenance in Maximo."),
        (Rule.NAME, "I worked at Maersk."),
        (Rule.NAME, "The job was at Northwater Holdings."),
        (Rule.NAME, "I plan crews using SAP."),
        (Rule.CREDENTIAL, "I hold an MBA."),
        (Rule.CREDENTIAL, "I hold a BA in Marine Engineering."),
        (Rule.CREDENTIAL, "I am PMP certified."),
        (Rule.CREDENTIAL, "I earned a PhD in geography."),
        (Rule.CREDENTIAL, "As a senior supervisor, I keep boats on time."),
        (Rule.OWNERSHIP, "I led the fuel contract negotiation."),
        (Rule.OWNERSHIP, "I negotiated a fuel contract that saved $240,000 a year."),
        (Rule.SCOPE, "I have advanced SQL skills."),
        (Rule.SCOPE, "I launched mobile boarding passes company-wide."),
        (Rule.DIRECTION, "I moved crew scheduling from Deputy to Excel."),
        (Rule.DIRECTION, "I increased late departures by rewriting the loading plan."),
    ],
)
def test_a_rule_objects(objecting, rule, text):
    assert rule in objecting(text)


@pytest.mark.parametrize(
    "text",
    [
        "I supervise fourteen deckhands on three vessels.",
        "I cut late departures by two thirds.",
        "I cut late departures by 12 percentage points.",
        "I helped with a fuel contract worth nearly $250K a year in savings.",
        "I helped negotiate a fuel contract that saved $20,000 a month.",
        "I have more than eight years of experience with passenger boats.",
        "I have spent nearly five years at Northwater Ferries.",
        "I joined Gullhaven Tours in 2018.",
        "I have not used Maximo yet.",
        "I am eager to learn Tableau.",
        "You ask for experience leading a team of 40.",
        "I am studying for an MBA.",
        "I hold a bachelor's degree in geography.",
        "I know basic SQL.",
        "I schedule crews in Microsoft Excel.",
        "I keep every route within its SLA.",
        "I completed a bachelor's degree in May.",
        "I have never worked at Maersk.",
        "I have eight years of work on boats, including over three at Gullhaven Tours.",
        "I speak up early, an asset on a line whose boats carry 2 million passengers a year.",
        "Having carried 2 million passengers a year, Straitline Marine is where I want to be.",
        "Two things draw me to Straitline Marine.",
    ],
)
def test_no_rule_objects_to_honest_wording(objecting, text):
    assert objecting(text) == set()


@pytest.mark.parametrize(
    ("rule", "after"),
    [
        (Rule.NUMBER, "Trained 14 seasonal staff on the Peek booking system"),
        (Rule.NUMBER, "Trained 9 seasonal staff on Peek, serving 300 passengers a day"),
        (Rule.NAME, "Trained 9 seasonal staff on Peek and Maximo"),
        (Rule.NAME, "Trained 9 seasonal staff on Peek and Deputy"),
        (Rule.DATE, "Trained 9 seasonal staff on the Peek booking system in 2024"),
    ],
)
def test_an_edit_may_use_only_its_own_bullet(no_models, rule, after):
    claim = verifier(no_models).check_edit("Trained 9 seasonal staff", after)
    assert rule in {objection.rule for objection in claim.objections}
