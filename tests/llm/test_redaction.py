import pytest
from hypothesis import given
from hypothesis import strategies as st

from earned.domain.resume import Contact, Link
from earned.llm.redaction import Redactor

CONTACT = Contact(
    name="Will Muñoz-Sample, RN",
    phone="+1 503 555 0117",
    location="Lindenweg 4, Springfield",
    links=(Link(url="https://wills.example/"),),
)
HIDDEN = [
    ("WILL MUÑOZ-SAMPLE wrote it.", "[NAME_1] wrote it."),
    ("By Sample, W. and Munoz.", "By [NAME_1], W. and [NAME_2]."),
    ("Will's team will grow.", "[NAME_1]'s team will grow."),
    ("Write to j.doe+jobs@mail.example.org.", "Write to [EMAIL_1]."),
    ("Call (503) 555-0117 or +44 20 7946 0958.", "Call [PHONE_1] or [PHONE_2]."),
    ("Tel.555.0117/evenings", "Tel.[PHONE_1]/evenings"),
    ("See linkedin.com/in/someone, wills.example or @wms.", "See [LINK_1], [LINK_2] or [LINK_3]."),
    ("At 12 N. Alder St, Apt 4 or PO Box 9.", "At [ADDRESS_1] or [ADDRESS_2]."),
    ("I live at Lindenweg 4.", "I live at [ADDRESS_1]."),
    ("Assisted Dr. Ana Fictional with dana okafor.", "Assisted [NAME_1] with [NAME_2]."),
    ("Please contact Imre Nobody today.", "Please contact [NAME_1] today."),
]


@pytest.mark.parametrize(("text", "sent"), HIDDEN)
def test_details_are_hidden_and_come_back_verbatim(text, sent):
    redactor = Redactor(CONTACT, ["Dana Okafor, a nurse on the ward"])
    assert redactor.hide(text) == sent
    assert redactor.restore(sent) == text


@pytest.mark.parametrize(
    "text",
    [
        "RN at Booking.com, 2018 - 2021 and 01.2020 - 03.2022, using ASP.NET and Node.js.",
        "Moved 40 customers to drive $1,200,000 in sales for 3 teams in one place.",
        "Dear Hiring Manager, I use MS Excel, MS SQL and DR Planning tools.",
        "12. 2018 - 2021 (3 years) Clerk",
        "Built ASP.NET/C# services and Socket.io/Redis queues.",
    ],
)
def test_the_work_itself_is_left_alone(text):
    assert Redactor(CONTACT).hide(text) == text


@given(st.lists(st.sampled_from([text for text, _ in HIDDEN]) | st.text(max_size=12), max_size=6))
def test_restoring_undoes_hiding(pieces):
    redactor, text = Redactor(CONTACT), " ".join(pieces)
    assert redactor.restore(redactor.hide(text)) == text
