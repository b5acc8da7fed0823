import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.machine import missing
from tests.web.browser.server import Server
from tests.web.browser.visitor import DESKTOP, Visitor
from tests.web.client import rules_alone

AXE_CORE = "axe-core@4.14.1"
PATIENCE = 30_000


@pytest.fixture(scope="session")
def axe(pytestconfig):
    folder = pytestconfig.cache.mkdir(AXE_CORE)
    script, npm = folder / "node_modules" / "axe-core" / "axe.min.js", shutil.which("npm")
    if npm and not script.exists():
        options = ("--prefix", folder, "--no-save", "--no-audit", "--ignore-scripts")
        subprocess.run([npm, "install", *options, AXE_CORE], check=False, timeout=120)
    if not script.exists():
        missing(f"{AXE_CORE}, from npm,")
    return script.read_text("utf-8")


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, no other test could start an event loop."""
    if not (chromium := shutil.which("chromium")):
        missing("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture(scope="session")
def rules(tmp_path_factory):
    """With no model, no verdict is borderline."""
    return rules_alone(tmp_path_factory.mktemp("no-models"))


@pytest.fixture
def server(rules, earned_home):
    running = Server(rules)
    yield running
    running.stop()


@pytest.fixture
def user(browser, server, axe):
    """A script error, a breach of the content security policy or a request to another site fails
    the test."""
    window = browser.new_context(base_url=server.url, viewport=DESKTOP, reduced_motion="reduce")
    window.set_default_timeout(PATIENCE)
    faults = []
    window.on("weberror", lambda fault: faults.append(fault.error))
    window.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    window.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    ours = (server.url, f"blob:{server.url}", os.environ.get("EARNED_OIDC_ISSUER", server.url))
    window.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
    yield Visitor(window.new_page(), axe)
    window.close()
    assert faults == []


@pytest.fixture
def page(user):
    return user.page
