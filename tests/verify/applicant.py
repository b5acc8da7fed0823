"""One fictional application that the verifier's tests share. No training file resembles it."""

from datetime import date

from earned import parse_job, parse_resume
from earned.verify.verifier import Verifier

TODAY = date(2027, 1, 2)
RESUME = parse_resume("""\
Robin Example
Duluth, MN | robin@example.com | (218) 555-0117

SUMMARY
Ferry operations supervisor with a background in ticketing.

EXPERIENCE
Operations Supervisor, Northwater Ferries
Mar 2022 - Present
- Supervise 14 deckhands across 3 vessels
- Reduced late departures from 18% to 6% by rewriting the loading plan
- Helped negotiate a fuel contract that saved $240,000 a year
- Ran a pilot of mobile boarding passes on one route
- Moved crew scheduling from Excel to Deputy

Ticketing Agent, Gullhaven Tours
Jun 2018 - Feb 2022
- Served about 300 passengers a day at the harbor kiosk
- Trained 9 seasonal staff on the Peek booking system

EDUCATION
BA in Geography, Lakehead Bay College, 2018
MBA, Lakehead Bay College, expected 2028

CERTIFICATIONS
TWIC card, 2022
PMP (in progress)

SKILLS
Excel, Deputy, SQL (basic), radio procedure
""")
JOB = parse_job("""\
Terminal Manager
Straitline Marine

Straitline Marine carries 2 million passengers a year between five islands.

Requirements
- 10 years of experience in marine operations
- Experience with Maximo and Tableau
- Experience leading a team of 40
""")
SOURCE = "Straitline Marine launched its first electric ferry in 2025."


def verifier(models, confirmed=(), sources=(SOURCE,)):
    return Verifier(RESUME, JOB, sources, confirmed, today=TODAY, models=models)
