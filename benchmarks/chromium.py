"""A browser, with the page's own instruments (probes.js) at hand."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from .server import HOST, Server

PROBES = Path(__file__).with_name("probes.js")


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"]) as browser,
    ):
        yield browser


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 900}, locale="en-US")
    page.add_init_script(path=PROBES)
    return page


def visit(page: Page, server: Server, path: str) -> None:
    """Returns once Plotly has taken over."""
    page.goto(f"http://{HOST}:{server.port}{path}")
    page.locator(".plotly-host.drawn").first.wait_for()
