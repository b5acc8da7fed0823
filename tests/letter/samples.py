from datetime import date

from earned.inference.models import LocalModels
from earned.ingest.job import parse_job
from earned.ingest.resume import parse_resume

TODAY = date(2026, 3, 1)

RESUME = parse_resume("""Robin Sample
Chief Visionary
robin@example.com | (503) 555-0142

Objective
To become a warehouse director

Experience

Warehouse Supervisor, Larkfield Freight
Mar 2022 - Present
- Supervise 14 pickers across two shifts
- Reduced picking errors from 4% to 1% by introducing barcode checks in Manhattan
- Helped negotiate a pallet contract that saved $24,000 a year
- Built a loading planner in Excel, but it was not adopted

Inventory Clerk, Alder Creek Foods
Jun 2018 - Feb 2022
- Count and reconcile 3,000 stock lines each month
- Cut write-offs by 30% with weekly cycle counts
- Wrote a receiving checklist

Education
B.A. in Geography, Cascade Lakes University, 2017
MBA, Heron Flats College, expected 2027

Certifications
Forklift operator license, 2023
Six Sigma Green Belt, in progress
First Aid, expired 2024

Skills
Manhattan, Excel, SQL (basic)
""")

JOB = parse_job("""Warehouse Manager
Brightwater Supply

About Brightwater Supply
Brightwater Supply ships solar panels and batteries to 400 installers in Oregon.

Requirements
- Experience with Manhattan
- Experience with cycle counts
- Experience with SAP
- A forklift operator license
""")


class RulesAlone(LocalModels):
    def _load(self, make):
        return None
