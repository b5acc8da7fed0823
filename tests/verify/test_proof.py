import pytest

from earned.verify.evidence import Evidence
from earned.verify.proof import prove
from earned.verify.reader import Reader
from tests.letter.samples import JOB, RESUME, TODAY

READER = Reader(Evidence.gather(RESUME, JOB, (), (), TODAY), None)


def proof_of(*sentences):
    *_, last = READER.letter(sentences)
    return prove(last)


@pytest.mark.parametrize(
    ("sentence", "quoted"),
    [
        ("At Larkfield Freight, I supervise 14 pickers across two shifts.", "Supervise 14"),
        ("Earlier, at Alder Creek Foods, I wrote a receiving checklist.", "Wrote"),
        ("I counted and reconciled 3,000 stock lines each month.", "Count and"),
        (
            "I cut write-offs by 30% with weekly cycle counts, and I wrote a receiving checklist.",
            "Cut",
        ),
        ("Since 2022 I have been a Warehouse Supervisor at Larkfield Freight.", "Warehouse Sup"),
        ("I was an Inventory Clerk at Alder Creek Foods from 2018 to 2022.", "Inventory Clerk"),
        (
            "Over the past seven years, I have moved from Inventory Clerk to Warehouse Supervisor.",
            "Inv",
        ),
        ("I hold a B.A. in Geography from Cascade Lakes University.", "B.A."),
        ("I am studying for an MBA at Heron Flats College.", "MBA"),
        ("I hold a forklift operator license.", "Forklift"),
        ("I have used Excel and Manhattan.", "Manhattan, Excel"),
        ("You ask for Manhattan, and I have used it at Larkfield Freight.", "Reduced"),
        ("At present I am a Warehouse Supervisor at Larkfield Freight.", "Warehouse Sup"),
        ("You ask for experience with SAP.", "Experience with SAP"),
        ("I mention this because the role calls for experience with SAP.", "Experience with SAP"),
        (
            "I was an Inventory Clerk at Alder Creek Foods, where I wrote a receiving checklist.",
            "Wr",
        ),
        (
            "My closest experience is at Alder Creek Foods, where I wrote a receiving checklist.",
            "Wr",
        ),
        ("I hold a forklift operator license, and I am applying for this position.", "Forklift"),
    ],
)
def test_a_true_sentence_is_proved_by_its_line(sentence, quoted):
    proof = proof_of(sentence)
    assert proof.is_final
    assert proof.facts[0].quote.startswith(quoted)


@pytest.mark.parametrize(
    "sentence",
    [
        "I am applying for the Warehouse Manager position at Brightwater Supply.",
        "Please consider me for the Warehouse Manager position at Brightwater Supply.",
        "I would welcome the chance to talk, and I look forward to hearing from you.",
        "I have not yet worked with SAP, but I would be glad to learn it.",
    ],
)
def test_courtesy_and_an_admitted_gap_claim_nothing(sentence):
    assert proof_of(sentence).facts == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "At Alder Creek Foods, I supervise 14 pickers across two shifts.",
        "As an Inventory Clerk at Larkfield Freight, I wrote a receiving checklist.",
        "I count and reconcile 3,000 stock lines each month.",
        "I negotiated a pallet contract that saved $24,000 a year.",
        "I helped negotiate a pallet contract that saved €24,000 a year.",
        "I built a loading planner in Excel.",
        "I built a loading planner in Excel, but it was adopted.",
        "I reduced picking errors from 1% to 4% by introducing barcode checks in Manhattan.",
        "I wrote a receiving checklist, cutting write-offs by 30% with weekly cycle counts.",
        "I wrote receiving checklists.",
        "I am a Warehouse Supervisor at Alder Creek Foods.",
        "I am an Inventory Clerk at Alder Creek Foods.",
        "I am a Warehouse Manager.",
        "I am a Chief Visionary.",
        "Since 2018 I have been a Warehouse Supervisor at Larkfield Freight.",
        "Over the past ten years, I have moved from Inventory Clerk to Warehouse Supervisor.",
        "I hold an MBA from Heron Flats College.",
        "I hold a B.A. in Geography from Heron Flats College.",
        "I hold Six Sigma Green Belt certification.",
        "I hold First Aid certification.",
        "I have used SQL.",
        "I have used SAP.",
        "You ask for Manhattan, and I have used it at Alder Creek Foods.",
        "I ship solar panels and batteries to 400 installers in Oregon.",
        "I read that Brightwater Supply ships solar panels to 400 installers in Texas.",
        "I would like to bring my experience as Warehouse Manager at Brightwater Supply.",
        "I would like to join you, and I work at Brightwater Supply.",
        "Thank you for speaking with me.",
        "Please consider me for my experience with SAP.",
        "It is a pleasure to work at Brightwater Supply.",
        "I am pleased to work at Brightwater Supply.",
        "Thank you for your time, and I doubled sales.",
        "The role involves payroll.",
        "My role involves SAP.",
        "Since 2018 I have been with Larkfield Freight, first as an Inventory Clerk and now as a "
        "Warehouse Supervisor.",
        "I have not yet worked with SAP, but I have used Oracle.",
        "I am a Warehouse Supervisor at Larkfield Freight, where I wrote a receiving checklist.",
        "I am a Warehouse Supervisor at Larkfield Freight, where I doubled sales.",
        "I am a Warehouse Manager at Alder Creek Foods, where I wrote a receiving checklist.",
        "My closest experience is at Larkfield Freight, where I wrote a receiving checklist.",
        "At Larkfield Freight, I supervise 14 pickers across two shifts, and I wrote a receiving "
        "checklist.",
        "I have used SAP, and I am applying for this position.",
        "I hold a forklift operator license, and I would like to bring my SAP skills to you.",
        "I would like to bring that experience in SAP to the role.",
        "I would draw on that experience to run a team of 40, as I did before.",
        "I mention this because I have experience with SAP.",
    ],
)
def test_a_false_sentence_is_never_proved(sentence):
    assert proof_of(sentence) is None


def test_there_means_the_place_last_named():
    deed = "There I wrote a receiving checklist."
    assert proof_of("I was an Inventory Clerk at Alder Creek Foods.", deed)
    assert not proof_of("I am a Warehouse Supervisor at Larkfield Freight.", deed)
