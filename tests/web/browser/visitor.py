"""What a person does with the pages, and what every page must pass."""

from playwright.sync_api import Page, expect

from tests.tailor.samples import JOB_TEXT, RESUME_TEXT

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 360, "height": 760}
AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes.map((node) => node.html.slice(0, 120))}`)"""


class Visitor:
    def __init__(self, page: Page, axe: str) -> None:
        self.page, self._axe = page, axe

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name).first.click()

    def follow(self, name: str) -> None:
        self.page.get_by_role("main").get_by_role("link", name=name).first.click()

    def unfold(self, words: str) -> None:
        self.page.locator("summary", has_text=words).first.click()

    def agree(self) -> None:
        self.page.get_by_role("dialog").get_by_role("button").last.click()

    def step(self, name: str) -> None:
        """Goes to one of an application's screens."""
        self.page.locator(".steps").get_by_role("link", name=name).click()
        expect(self.page.locator(".steps [aria-current]")).to_contain_text(name)
        self.page.wait_for_load_state()

    def sees(self, words: str) -> None:
        expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    def paste(self, resume: str = RESUME_TEXT, posting: str = JOB_TEXT) -> None:
        self.page.goto("/")
        self.unfold("Paste the text")
        self.page.get_by_label("The text of your resume").fill(resume)
        self.page.get_by_label("The job", exact=True).fill(posting)

    def gets_letter(self) -> None:
        expect(self.page.locator("#words")).to_be_visible()
        self.page.wait_for_load_state()

    def apply(self) -> None:
        self.paste()
        self.press("Write my letter")
        self.gets_letter()

    def retype(self, old: str, new: str) -> None:
        """Selects words in the letter, and types over them."""
        field = self.page.get_by_label("Your letter")
        if not field.is_visible():
            self.press("Edit")
        select = """(field, old) => field.setSelectionRange(
            field.value.indexOf(old), field.value.indexOf(old) + old.length)"""
        assert old in field.input_value()
        field.evaluate(select, old)
        self.page.keyboard.insert_text(new)

    def download(self, name: str) -> tuple[str, bytes]:
        with self.page.expect_download() as coming:
            self.follow(name)
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def audit(self) -> None:
        """Nothing serious from axe, and nothing wider than the window: light and wide, then dark
        and narrow."""
        page = self.page
        page.wait_for_load_state()
        page.evaluate(self._axe)
        for size, scheme in ((PHONE, "dark"), (DESKTOP, "light")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            findings = page.evaluate(AXE)
            assert findings == [], (page.url, scheme, findings)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], page.url
