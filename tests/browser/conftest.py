import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import HostSite, thalweg
from tests.browser.visitor import Visitor
from tests.chromium import launch

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a running Thalweg, with no final slash."""
    with thalweg(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture(scope="session")
def host():
    with HostSite() as site:
        yield site


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a profile of its own. A script error or a policy violation fails the test."""
    contexts, faults = [], []

    def open_page(width=1280, height=900, **options):
        context = browser.new_context(
            viewport={"width": width, "height": height}, **{"locale": "en-US"} | options
        )
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page, server):
    """Opens a path, and by default waits for Plotly. Other options are the browser's."""

    def open_path(path="/", *, plotly=True, **options):
        page = new_page(**options)
        page.goto(server + path)
        visitor = Visitor(page)
        return visitor.wait_for_plotly() if plotly else visitor

    return open_path
