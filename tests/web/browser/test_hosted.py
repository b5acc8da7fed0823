from contextlib import closing

import httpx2
import pytest
from playwright.sync_api import expect

from tests.hosting.cluster import free_port
from tests.hosting.provider import Provider
from tests.llm.scripts import PLAIN, scripted
from tests.tailor.samples import JOB_TEXT
from tests.web.browser.server import Server
from tests.web.client import rules_alone


@pytest.fixture
def server(rules, earned_home, stand_in, monkeypatch):
    stand_in.answer, port = scripted(**PLAIN), free_port()
    monkeypatch.setenv("EARNED_FREE_CREDITS", "1")
    with closing(Provider()) as provider:
        for variable, value in provider.settings(f"http://127.0.0.1:{port}").items():
            monkeypatch.setenv(variable, value)
        running = Server(rules, port)
        yield running
        running.stop()


def test_from_signing_in_to_running_out_of_credits_and_signing_out(user, page, server):
    page.goto("/")
    user.audit()
    user.follow("Sign in with")
    user.sees("Account · 1 credit")
    user.apply()
    user.sees("Account · 0 credits")

    page.goto("/")
    page.get_by_label("The job", exact=True).fill(JOB_TEXT.replace("Senior", "Staff"))
    user.press("Write my letter")
    user.sees("You have no credits left")
    user.press("Use the built-in writer")
    user.gets_letter()

    page.get_by_role("link", name="Account").click()
    page.get_by_label("What a new token is for").fill("<b>Laptop</b>")
    user.press("Make a token")
    expect(page.locator("output")).to_contain_text("earned_")
    bearer = {"Authorization": f"Bearer {page.locator('output').inner_text()}"}

    def status():
        return httpx2.get(f"{server.url}/api/v1/account", headers=bearer).status_code

    assert status() == 200
    user.sees("<b>Laptop</b>")
    user.audit()
    user.press("Revoke")
    user.agree()
    user.sees("The token no longer works.")
    assert status() == 401

    user.press("Sign out")
    user.sees("Sign in with")
    page.goto("/applications")
    user.sees("Sign in with")


def test_no_page_names_the_servers_folders(user, page, server, tmp_path, monkeypatch):
    monkeypatch.setenv("EARNED_OPERATORS", "noor@example.com")
    server.stop()
    server.models = rules_alone(tmp_path / "model-folder")
    server.start()
    page.goto("/")
    user.follow("Sign in with")
    user.sees("This server is running on rules alone")
    user.sees("The AI model costs one credit")
    user.audit()
    user.press("Try it with an example")
    user.gets_letter()
    assert "model-folder" not in page.content() + page.request.get("/readyz").text()
    page.goto("/settings")
    user.audit()
    page.get_by_role("link", name="Account").click()
    user.follow("Operator’s view")
    user.sees("Started by 1 user")
    user.audit()
