"""What a newcomer tries, including what they get wrong."""

from playwright.sync_api import expect

from tests.llm.scripts import MOVED, PLAIN, REWROTE, letter, scripted
from tests.net.stand_in import html
from tests.tailor.samples import JOB_TEXT

DROP = """(field, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "job.txt"));
    field.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_one_click_shows_overclaims_being_caught(user, page):
    page.goto("/")
    user.press("See it catch an overclaim")
    blocked = page.locator(".sentence.blocked")
    expect(blocked).to_contain_text(["fifteen years", "$500,000", "Terraform", "led two HIPAA"])
    expect(page.locator(".sentence.verified", has_text="140 nightly jobs")).to_be_visible()
    user.audit()
    page.locator(".blocked-list li", has_text="$500,000").get_by_text("Use the honest").click()
    expect(page.locator(".sentence.verified", has_text="$210,000")).to_be_visible()
    page.locator(".blocked-list li", has_text="Terraform").get_by_text("Take it out").click()
    expect(page.locator("#words")).not_to_contain_text("Terraform")
    assert "design review.\n\nAt Alder Creek" in page.locator("#pasted-letter").input_value()
    user.follow("Check my own letter")
    user.sees("First, the resume to check it against")


def test_a_shared_link_becomes_an_application_that_can_be_deleted(user, page, web):
    link = "https://jobs.example.com/7"
    web.pages["jobs.example.com/7"] = html(JOB_TEXT, "Backend Engineer")
    user.paste(posting="Engineer")
    user.press("Write my letter")
    expect(page.get_by_role("alert")).to_contain_text("too little to write from")
    page.locator("#posting").fill("Look at this job: https://jobs.example.com/gone")
    user.press("Write my letter")
    expect(page.get_by_role("alert")).to_contain_text("the job is closed")
    page.locator("#posting").fill(f"Look at this job: {link}")
    page.get_by_role("button", name="Write my letter").dblclick()
    user.gets_letter()
    expect(page.locator("#words")).to_contain_text("Brightwater")
    assert len(web.requests_to("jobs.example.com/7")) == 1
    user.step("Send")
    expect(page.get_by_text("Open the posting")).to_have_attribute("href", link)

    page.get_by_role("link", name="New application").click()
    page.locator("#posting").evaluate(DROP, JOB_TEXT.replace("Brightwater", "Quillon"))
    expect(page.locator("#posting")).not_to_have_value("")
    user.press("Write my letter")
    user.gets_letter()
    page.goto("/applications")
    page.locator(".jobs li", has_text="Brightwater").get_by_role("button", name="Delete").click()
    user.agree()
    expect(page.locator(".jobs li")).to_contain_text(["Quillon"])
    expect(page.locator(".jobs li")).to_have_count(1)
    page.locator(".jobs a").click()
    user.step("Send")
    user.press("Delete this application")
    user.agree()
    user.sees("Nothing here yet")


def test_a_gap_is_closed_beside_its_requirement(user, page):
    user.paste(posting=f"{JOB_TEXT}- Experience with Haskell\n")
    user.press("Write my letter")
    user.gets_letter()
    user.step("Fit")
    gap = page.locator(".requirement", has_text="Experience with Haskell")
    expect(gap.locator(".meter")).to_contain_text("Missing")
    gap.get_by_text("I have this").click()
    gap.get_by_label("What did you do").fill("I built a billing service in Haskell.")
    gap.get_by_role("button", name="This is true").click()
    expect(gap.locator("blockquote")).to_have_text("I built a billing service in Haskell.")

    user.step("Sources & tone")
    user.press("Add and review")
    expect(page.get_by_role("alert")).to_contain_text("nothing to add")
    expect(page.get_by_label("A sample of your writing")).to_have_count(0)


def test_a_model_is_sent_the_writing_sample_unless_it_is_declined(user, page, stand_in):
    draft, asked = letter([MOVED, REWROTE]), []
    replies = PLAIN | {"letter": lambda request: asked.append(request) or draft(request)}
    stand_in.answer = scripted(**replies)
    user.paste()
    user.sees("An AI model will read your resume")
    user.unfold("Make it personal")
    page.get_by_label("A sample of your writing").fill("Short words suit me best.")
    user.press("Write my letter")
    user.gets_letter()
    assert "Short words suit me best." in str(asked)

    user.step("Sources & tone")
    expect(page.get_by_label("A sample of your writing")).to_have_value("Short words suit me best.")
    page.get_by_label("A sample of your writing").clear()
    page.get_by_label("Write it without AI").check()
    user.press("Write it again")
    user.sees("Written by the built-in writer")
    assert len(asked) == 1
