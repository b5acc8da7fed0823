"""The letter with its receipts, and what happens when things go wrong."""

from threading import Event

from playwright.sync_api import expect

from earned.domain.errors import EarnedError, OutOfCreditsError
from earned.domain.views import Readiness
from earned.workflow import credits
from earned.workflow.stages import Stages
from tests.llm import scripts
from tests.llm.scripts import MOVED, PLAIN, REWROTE, letter
from tests.web.browser.visitor import PHONE

BULLET = "Moved 40 customer databases to Postgres with no downtime"


def sentence(page, words):
    return page.locator(".sentence", has_text=words)


def test_a_sentence_and_its_evidence_light_each_other_up(user, page):
    user.apply()
    lit = page.locator(".documents mark.lit")
    sentence(page, "40 customer databases").click()
    expect(lit).to_have_text([BULLET])
    expect(lit).to_be_in_viewport()
    expect(page.locator(".thread .knots")).to_be_visible()
    page.reload()
    expect(lit).to_have_text([BULLET])
    page.locator("mark", has_text="rewrote the invoice service").click()
    expect(page.locator(".sentence.lit")).to_contain_text("Python")

    page.locator(".sentence").first.focus()
    page.keyboard.press("ArrowDown")
    user.sees("Receipt 2 of")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt-2")).to_be_focused()
    user.press("Next receipt")
    page.keyboard.press("Escape")
    expect(page.locator(".sentence").nth(2)).to_be_focused()

    page.set_viewport_size(PHONE)
    sentence(page, "40 customer databases").click()
    expect(page.locator(".slip:visible blockquote")).to_have_text([BULLET])
    user.press("Close the receipt")
    expect(page.locator(".slip:visible")).to_have_count(0)


def test_a_typed_overclaim_is_flagged_then_mended_or_confirmed(user, page):
    user.apply()
    user.retype("40 customer", "400 customer")
    expect(page.locator(".sentence.blocked")).to_contain_text("400 customer")
    expect(page.get_by_label("Your letter")).to_be_focused()
    user.audit()
    user.retype("Sincerely", "I speak Spanish.\n\nSincerely")
    user.press("Done")
    expect(page.locator("#blocked li")).to_have_count(2)
    sentence(page, "400 customer").click()
    user.audit()
    page.locator(".slip:visible").get_by_text("Use the honest version").click()
    expect(page.locator(".sentence.verified", has_text="moved 40 customer")).to_be_visible()
    sentence(page, "Spanish").click()
    user.follow("Confirm it in my own words")
    page.keyboard.insert_text("I speak Spanish.")
    user.press("This is true")
    user.sees("claims verified")
    sentence(page, "Spanish").click()
    expect(page.locator("[data-tab][aria-pressed=true]")).to_have_text("Your own words")
    user.retype("Sincerely", "Best")
    user.press("Done")
    user.step("Send")
    text = user.download("Cover letter: Text")[1].decode()
    assert ("400" in text, "I speak Spanish.\n\nBest," in text) == (False, True)


def test_an_invention_needs_agreement_to_leave_and_one_click_to_go(user, page):
    user.apply()
    honest = page.get_by_label("Your letter").input_value()
    user.retype("Sincerely", "I speak Spanish. \n\nSincerely")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".sentence.blocked.lit")).to_have_text("I speak Spanish.")
    user.press("Done")
    user.follow("PDF")
    expect(page.get_by_role("dialog")).to_contain_text("1 sentence that your documents do not")
    user.press("Cancel")
    user.press("Take it out")
    user.sees("claims verified")
    page.reload()
    expect(page.get_by_label("Your letter")).to_have_value(honest)


def test_a_models_invention_is_listed_and_never_in_the_letter(user, page, stand_in):
    invented = ("At Harbor Ledger, I answered support tickets from 9,000 merchants.", "tickets")
    draft, may_answer = letter([MOVED, REWROTE, invented]), Event()
    replies = PLAIN | {"letter": lambda request: may_answer.wait(30) and draft(request)}
    stand_in.answer = scripts.scripted(**replies)
    user.paste()
    user.press("Write my letter")
    user.sees("Writing and checking the letter")
    page.reload()
    user.audit()
    may_answer.set()
    user.gets_letter()
    expect(page.locator("#words")).not_to_contain_text("9,000")
    expect(page.locator("#blocked li")).to_contain_text("Left out for you")
    expect(page.locator("#blocked li")).to_contain_text("9,000")
    user.audit()


def test_typing_outlives_a_reload_back_and_a_stopped_server(user, page, server):
    user.paste(posting="Baker at Crumb & Co")
    page.get_by_role("link", name="Settings").click()
    page.go_back()
    expect(page.locator("#posting")).to_have_value("Baker at Crumb & Co")
    expect(page.get_by_label("The text of your resume")).to_be_visible()
    page.evaluate("sessionStorage.clear()")

    user.apply()
    user.retype("Sincerely", "Kind regards")
    page.reload()
    expect(page.locator("#words")).to_contain_text("Kind regards")
    user.sees("Saved")

    server.stop()
    user.retype("Kind regards", "Warm regards")
    user.sees("Not saved yet")
    expect(page.get_by_text("claims verified")).to_be_hidden()
    server.start()
    expect(page.locator(".toolbar .saved")).to_have_text("Saved")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#words")).to_contain_text("Warm regards")

    user.retype("Warm regards", "Respectfully")
    expect(page.locator(".toolbar .saved")).to_have_text("Saved")
    other.get_by_role("button", name="Edit").click()
    other.keyboard.insert_text(" Thank you.")
    other.get_by_role("button", name="Use the other version").click()
    expect(other.locator("#words")).to_contain_text("Respectfully")


def test_an_edited_letter_can_be_brought_back_after_a_new_draft(user, page):
    user.apply()
    user.retype("Sincerely", "Kind regards")
    user.step("Sources & tone")
    user.press("Write it again")
    expect(page.locator("#words")).to_contain_text("Sincerely")
    user.unfold("The last one")
    user.press("Bring it back")
    user.agree()
    expect(page.locator("#words")).to_contain_text("Kind regards")


def test_bad_input_says_what_to_do_and_keeps_what_was_typed(user, page):
    page.goto("/")
    page.locator("#posting").fill("Baker at Crumb & Co")
    user.press("Write my letter")
    expect(page.get_by_role("alert")).to_contain_text("Add your resume first")
    broken = {"name": "resume.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 cut off"}
    page.get_by_label("Drop your resume").set_input_files(broken)
    expect(page.get_by_role("alert").first).to_contain_text("damaged")
    expect(page.locator("#posting")).to_have_value("Baker at Crumb & Co")
    user.audit()
    assert page.goto("/applications/nothing/letter").status == 404
    user.sees("That page is not here")
    user.audit()


def test_a_failed_run_can_be_tried_again_without_a_credit(user, page, monkeypatch):
    async def fail(*_):
        raise EarnedError("The disk is full; make some room.")

    async def refuse(*_, built_in):
        if not built_in:
            raise OutOfCreditsError("You have no credits left.")

    with monkeypatch.context() as broken:
        broken.setattr(Stages, "letter", fail)
        user.paste()
        user.press("Write my letter")
        user.sees("The disk is full; make some room.")
    monkeypatch.setattr(credits, "reserve", refuse)
    user.press("Try again")
    user.sees("You have no credits left.")
    user.audit()
    user.press("Use the built-in writer")
    user.gets_letter()


def test_the_download_banner_goes_when_the_model_is_ready(user, page, rules, monkeypatch):
    monkeypatch.setattr(rules, "readiness", Readiness(state="loading", message="Downloading"))
    page.goto("/")
    user.sees("Downloading")
    rules.readiness = Readiness(state="ready", message="")
    expect(page.locator(".banner")).to_have_count(0)
