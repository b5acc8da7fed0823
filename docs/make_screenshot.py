"""Makes receipts.png from the example application. It needs Chromium and the `test` extra."""

import os
import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

SERVE = (sys.executable, "-m", "earned", "serve", "--port", "0", "--no-browser")


def photograph(address: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(
            viewport={"width": 1280, "height": 900}, device_scale_factor=2, reduced_motion="reduce"
        )
        page.set_default_timeout(300_000)
        page.goto(address)
        page.get_by_role("button", name="Try it with an example").click()
        page.locator(".sentence.lit").wait_for()
        page.locator(".banner").wait_for(state="detached")
        page.locator(".example").evaluate("hint => hint.remove()")  # Only the example has it.
        page.locator(".sentence.lit").click()
        page.evaluate("document.fonts.ready")
        return page.screenshot()


def main() -> None:
    with TemporaryDirectory() as home:
        settings = {name: value for name, value in os.environ.items() if "EARNED_" not in name}
        with subprocess.Popen(
            SERVE, env=settings | {"EARNED_HOME": home}, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                picture = photograph(re.search(r"http://\S+", server.stdout.readline())[0])
            finally:
                server.terminate()
    # A palette keeps it small.
    image = Image.open(BytesIO(picture)).convert("RGB").quantize(256, kmeans=2)
    image.save(Path(__file__).with_name("receipts.png"), optimize=True)


if __name__ == "__main__":
    main()
