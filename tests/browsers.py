"""The system's Chromium, for tests that need a browser."""

import os
import shutil
from contextlib import contextmanager
from importlib.resources import files

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@contextmanager
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(shutil.which, NAMES), MAC_CHROME)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(path))


@contextmanager
def open_scripts(*names):
    """An empty page that has these scripts of the drill."""
    folder = files("quizsmith.templates") / "web"
    with chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(
            content="\n".join((folder / f"{n}.js").read_text("utf-8") for n in names)
        )
        yield page
