"""From a first visit to a sent application."""

import json
from io import BytesIO
from pathlib import Path

import docx
from playwright.sync_api import expect

from earned.ingest.files import file_text
from tests.llm import scripts
from tests.research.samples import BLOG_FACT, OWN_FACT, PRESS_FACT, serve_research
from tests.research.samples import JOB_TEXT as RESEARCHED_JOB
from tests.tailor.samples import JOB_TEXT, RESUME_TEXT

EXAMPLES = Path(__file__).parents[3] / "examples"
SCRIPT = "<script>alert(1)</script>"
PICTURE = '"><img src=x onerror=alert(2)></textarea>'


def test_a_pdf_and_a_posting_become_a_sent_application(user, page):
    page.goto("/")
    user.audit()
    page.get_by_label("Drop your resume").set_input_files(EXAMPLES / "resume.pdf")
    user.sees("3 roles read from resume.pdf")
    page.get_by_label("Choose a file", exact=True).set_input_files(EXAMPLES / "job.txt")
    expect(page.locator("#posting")).not_to_have_value("")
    user.press("Write my letter")
    user.gets_letter()
    user.sees("claims verified")
    user.audit()

    user.step("Fit")
    user.sees("We are unable to sponsor work visas")
    expect(page.locator(".requirement", has_text="Terraform")).to_contain_text("Missing")
    user.unfold("A record of mentoring")
    expect(page.locator(".ring g")).to_have_count(page.locator(".requirement").count())
    user.audit()

    user.step("Sources & tone")
    page.get_by_label("Who is it addressed to").fill("Dr. Okafor")
    page.get_by_label("Why this employer").fill("I want to help store solar power.")
    page.get_by_label("Short").check()
    user.press("Write it again")
    user.sees("Dear Dr. Okafor,")
    user.sees("I want to help store solar power.")

    user.step("Send")
    expect(page.get_by_alt_text("Preview of the letter")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("Classic").check()
    name, sent = user.download("Cover letter: PDF")
    assert name == "Maya-Sample-Brightwater-Energy-letter.pdf"
    assert "Dear Dr. Okafor," in file_text(sent, "letter")
    assert b"Libertinus" in sent
    page.get_by_label("Status").select_option("Sent")
    user.sees("This one was sent")
    page.get_by_label("Their question").fill("Describe your experience with Snowflake.")
    user.press("Draft an answer")
    expect(page.locator("article", has_text="Describe your")).to_contain_text("$210,000")
    user.audit()
    page.get_by_label("Modern").check()
    assert user.download("Cover letter: PDF")[1] != sent
    with page.expect_download() as coming:
        page.locator("li", has_text="This one was sent").get_by_text("letter.pdf").click()
    assert coming.value.path().read_bytes() == sent

    page.get_by_label("Notes").fill("Rang Sam on Friday")
    page.get_by_role("link", name="Applications").click()
    expect(page.locator(".jobs li")).to_contain_text("Rang Sam on Friday")
    expect(page.get_by_label("Status of")).to_have_value("sent")
    user.audit()
    page.get_by_role("searchbox").fill("nursing")
    page.keyboard.press("Enter")
    user.sees("No application matches")


def test_the_example_takes_one_click_and_is_never_offered_as_ones_own_resume(user, page):
    page.goto("/")
    user.press("Try it with an example")
    user.gets_letter()
    user.sees("Maya Sample")
    page.goto("/")
    user.sees("Drop your resume here")


def test_markup_in_a_word_resume_and_a_posting_stays_text(user, page, tmp_path):
    document = docx.Document()
    marked = RESUME_TEXT.replace("no downtime", f"no downtime {SCRIPT}")
    for line in marked.replace("Harbor Ledger", f"Harbor {PICTURE} Ledger").splitlines():
        document.add_paragraph(line)
    document.save(tmp_path / "resume.docx")
    page.goto("/")
    page.get_by_label("Drop your resume").set_input_files(tmp_path / "resume.docx")
    user.sees("read from resume.docx")
    page.locator("#posting").fill(f"{JOB_TEXT}- Experience removing {SCRIPT} from pages\n")
    user.press("Write my letter")
    user.gets_letter()
    expect(page.locator(".documents")).to_contain_text(SCRIPT)
    user.retype("Sincerely", f"I wrote {PICTURE} for 77 banks.\n\nSincerely")
    expect(page.locator("#blocked")).to_contain_text(PICTURE)
    letter = page.url
    for screen in ("letter", "fit", "brief", "resume", "send"):
        page.goto(letter.replace("letter", screen))
        expect(page.locator("main script, main img[src=x]")).to_have_count(0)
    word = docx.Document(BytesIO(user.download("Resume: Word")[1]))
    assert any(SCRIPT in paragraph.text for paragraph in word.paragraphs)
    page.goto("/resumes")
    expect(page.locator(".original")).to_contain_text(SCRIPT)
    expect(page.locator("main script, main img[src=x]")).to_have_count(0)


def test_research_waits_at_the_gate_and_only_what_is_on_gets_through(user, page, web, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "test-key")
    serve_research(web)
    user.paste(posting=RESEARCHED_JOB)
    user.unfold("Add sources")
    page.get_by_label("Research the employer").check()
    user.press("Write my letter")
    own, press, blog = (
        page.locator(".source", has_text=fact).get_by_role("switch")
        for fact in (OWN_FACT, PRESS_FACT, BLOG_FACT)
    )
    expect(own).to_be_checked()
    expect(blog).not_to_be_checked()
    press.uncheck()
    page.reload()
    expect(press).not_to_be_checked()
    user.audit()
    user.press("Write my letter")
    user.gets_letter()
    expect(page.locator(".documents")).to_contain_text(OWN_FACT)
    expect(page.locator("main")).not_to_contain_text("Heron Flats")


def test_edits_are_chosen_applied_and_restored(user, page):
    user.apply()
    user.step("Resume")
    calendar = page.locator(".offer", has=page.locator("del", has_text="Responsible for"))
    django = page.locator(".offer", has=page.locator("del", has_text="Utilized"))
    expect(page.get_by_role("button", name="Apply edits")).to_be_disabled()
    calendar.get_by_role("button", name="Accept").click()
    django.get_by_role("button", name="Reject").click()
    expect(django).to_contain_text("Rejected")
    django.get_by_text("Word it myself").click()
    django.get_by_role("textbox").fill("Used Django to sort 9,000 scanned receipts")
    expect(django.locator(".callout")).to_have_text(
        "Your resume does not prove this. “9,000” is not a figure that your documents give."
    )
    user.audit()
    django.get_by_role("textbox").fill("Sorted scanned receipts with Django")
    expect(django.locator("ins").first).to_contain_text("Sorted")
    user.press("Apply 2 edits")
    expect(page.locator("#applied ins")).to_contain_text(["Manage", "Sorted"])
    user.unfold("What changed")
    expect(page.locator("#history del").first).to_contain_text("Responsible for")
    user.audit()
    user.press("Restore")
    expect(calendar).to_be_visible()
    expect(page.locator("#applied")).to_have_count(0)
    user.sees("Restored: Before tailoring")
    user.press("Accept all")
    user.sees(f"Apply {page.locator('.offer').count()} edits")


def test_a_resume_is_corrected_in_place_and_a_fact_confirmed(user, page):
    page.goto("/resumes")
    user.audit()
    page.get_by_label("Drop your resume").set_input_files(EXAMPLES / "resume.pdf")
    expect(page.get_by_alt_text("The PDF that")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("Phone").fill("(503) 555-0199")
    page.get_by_label("Add a line").nth(1).fill("Responsible for various tasks")
    page.keyboard.press("Enter")
    added = page.locator("li", has_text="Responsible for various tasks")
    added.locator("summary").click()
    expect(added).to_contain_text("names a duty")
    page.get_by_label("What did you do").fill("I wrote Terraform modules for our warehouse.")
    user.press("This is true")
    expect(page.locator(".fact")).to_contain_text("Terraform modules")
    user.audit()
    added.get_by_role("textbox").click()
    user.press("Remove this line")
    expect(added).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Phone")).to_have_value("(503) 555-0199")
    user.press("Withdraw")
    expect(page.locator(".fact")).to_have_count(0)


def test_a_letter_from_elsewhere_is_checked_and_mended(user, page):
    page.goto("/check")
    user.unfold("Paste the text")
    page.get_by_label("The text of your resume").fill(RESUME_TEXT)
    user.press("Read this resume")
    pasted = page.get_by_role("textbox", name="The letter")
    pasted.wait_for()
    page.wait_for_load_state()  # The form shows before its scripts have run.
    spanish = "I speak Spanish."
    pasted.fill(f"{scripts.TICKETS} {scripts.MOVED.replace('40', '400')} {spanish}")
    user.press("Check this letter")
    user.sees("2 of 3 claims not proven")
    page.reload()
    user.sees("2 of 3 claims not proven")
    user.audit()
    user.press("Use the honest version")
    user.sees("1 of 3 claims not proven")
    assert "moved 40 customer" in pasted.input_value()
    user.unfold("It is true")
    page.get_by_label("What did you do").fill(spanish)
    user.press("This is true")
    user.sees("All 3 claims verified")
    pasted.fill("Je suis développeuse et je construis des systèmes pour les petites entreprises.")
    user.press("Check this letter")
    expect(page.get_by_role("alert")).to_contain_text("English")


def test_a_model_needs_consent_a_key_is_never_shown_and_data_can_go(user, page, monkeypatch):
    monkeypatch.delenv("EARNED_MODELS")
    monkeypatch.delenv("GOOGLE_GEMINI_BASE_URL")
    user.apply()
    page.goto("/settings")
    user.unfold("Google Gemini")
    page.get_by_label("Key for Google Gemini").fill("a-fictional-key")
    user.press("Save the key")
    user.sees("The key is saved")
    expect(page.get_by_label("Key for Google Gemini")).to_have_value("")
    assert "a-fictional-key" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
    user.unfold("Use an AI model")
    page.get_by_label("Models, in the order").fill("gemini:some-model")
    user.press("Use these models")
    expect(page.get_by_role("alert")).to_contain_text("Google")
    user.audit()
    page.get_by_label("I agree").check()
    page.get_by_label("Models, in the order").fill("gemini:another-model")
    user.press("Use these models")
    expect(page.get_by_label("I agree")).not_to_be_checked()
    page.get_by_label("I agree").check()
    user.press("Use these models")
    expect(page.locator("#privacy")).not_to_contain_text("never leave")
    user.press("Stop using AI models")
    expect(page.locator("#privacy")).to_contain_text("never leave")

    assert "Harbor Ledger" in json.dumps(json.loads(user.download("Export everything")[1]))
    user.press("Delete everything")
    user.audit()
    user.agree()
    user.sees("Drop your resume here")
    assert page.evaluate("sessionStorage.length") == 0
    page.goto("/applications")
    user.sees("Nothing here yet")
    user.audit()
