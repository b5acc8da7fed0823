import pytest

from earned.letter.retelling import retold


@pytest.mark.parametrize(
    ("line", "clause"),
    [
        ("Design, build and test pumps", "I designed, built and tested pumps"),
        (
            "Mentor three clerks and run the stockroom",
            "I mentored three clerks and ran the stockroom",
        ),
        ("Manage budgets and schedule staff", "my job was to manage budgets and schedule staff"),
        ("Supervises 12 cooks", "I supervised 12 cooks"),
        ("Developing lesson plans", "I developed lesson plans"),
        ("Successfully built billing system for clinics.", "I built a billing system for clinics"),
        ("Led migration of 40 servers", "I led the migration of 40 servers"),
        ("Co-led team of 5", "I co-led a team of 5"),
        ("Cut waste within first year", "I cut waste within the first year"),
        ("Assisted with two audits", "I assisted with two audits"),
        ("Payroll: processed 200 payslips", "I processed 200 payslips"),
        ("Stored parts; drove forklifts", "I stored parts, and drove forklifts"),
        ("Member of the triage team", "I was a member of the triage team"),
        ("Promoted to shift lead", "I was promoted to shift lead"),
        ("Lead welder on a footbridge", "I was a lead welder on a footbridge"),
        ("Calibration of 40 gauges", "my work included the calibration of 40 gauges"),
        ("Global movement of free coding clubs", None),
        ("Used by 40 shops", None),
        ("Research integrated into a product", None),
        ("Goal: cut waste by half", None),
        ("Built a site at www.example.com", None),
    ],
)
def test_a_line_of_a_past_role(line, clause):
    assert retold(line, is_over=True) == clause


def test_a_current_role_keeps_each_line_in_its_own_tense():
    assert retold("Supervises 12 cooks", is_over=False) == "I supervise 12 cooks"
    assert retold("Hired 12 cooks", is_over=False) == "I hired 12 cooks"


def test_a_line_in_capitals_is_not_shouted():
    assert retold("CUT WASTE BY 20% IN SAP", is_over=True) == "I cut waste by 20% in SAP"


def test_a_second_deed_after_a_semicolon_gets_its_and():
    said = retold("Checked carriers' bills; got back $64,000 paid in error", is_over=True)
    assert said == "I checked carriers' bills, and got back $64,000 paid in error"
