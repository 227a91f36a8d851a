"""The lab with three charts, in headless Chromium at 1280 × 900. Times are medians."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from .chromium import chromium, new_page, visit
from .data import MILLION, upload
from .report import Row, beside, faster, figure
from .server import Server, thalweg

LAB = "/?panels=data,map,cost,diagnosis&controls=step,jumps,play,reset,timeline,rate"
PRESSES = 15
SMOOTH = 45
NO_LIMIT = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}


def _press(page: Page, server: Server, count: int = 1, *, link: str = LAB, delay: int = 0) -> float:
    visit(page, server, link)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", NO_LIMIT | {"latency": delay})
    seconds: list[float] = page.evaluate(f"probes.press({count}, {PRESSES})")
    network.send("Network.emulateNetworkConditions", NO_LIMIT | {"latency": 0})
    network.detach()
    return median(seconds)


def _motion(page: Page, what: str, probe: str, display: float) -> Row:
    frames, fresh = page.evaluate(f"probes.{probe}")
    measured = f"{figure(frames)} frames/s, {figure(fresh)} of them new"
    ratio = f"{frames / display:.2f}×"
    return Row(
        what, measured, f"the display: {figure(display)}", ratio, f"{SMOOTH} frames/s", frames >= SMOOTH
    )


def _memory(page: Page) -> tuple[float, int]:
    """Megabytes of script objects, and the number of nodes, that are still in use."""
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6, tools.send("Memory.getDOMCounters")["nodes"]


def rows(play_seconds: int) -> Iterator[Row]:
    with thalweg() as server, chromium() as browser:
        with server.connect() as client:
            large = f"{LAB}&dataset={client.upload(upload(MILLION))}"
        page = new_page(browser)
        visit(page, server, LAB)
        display, _ = page.evaluate("probes.idle(2)")
        react = median(page.evaluate(f"probes.react({PRESSES})"))
        press = _press(page, server)
        yield faster("Press to painted frame", press, "`Plotly.react`", react, by=3)
        yield beside("The same, in frames", press, "one frame", 1 / display)
        yield beside("With 150 ms of network delay", _press(page, server, delay=150), "none", press, 1.25)
        yield beside("A press of +100,000", _press(page, server, 100_000), "+1", press, 1.25)
        yield beside("A press on a million rows", _press(page, server, link=large), "on 303", press)

        visit(page, server, f"{LAB}&iteration=1000")
        yield _motion(page, "Dragging α", "drag(3)", display)
        visit(page, server, "/?controls=rate&iteration=1000")
        yield _motion(page, "Dragging α, without the cost chart", "drag(3)", display)
        visit(page, server, large)
        yield _motion(page, "Play on a million rows", "play(6)", display)
        visit(page, server, LAB)
        yield _motion(page, "Scrubbing", "scrub(3)", display)
        visit(page, server, LAB)
        yield _motion(page, "Play, a whole run", "play(15)", display)

        before, nodes_before = _memory(page)
        page.evaluate(f"probes.play({play_seconds})")
        after, nodes = _memory(page)
        yield Row(
            f"Memory after {play_seconds} s more of play",
            f"{figure(after)} MB, {nodes:,} nodes",
            f"before: {figure(before)} MB, {nodes_before:,} nodes",
            f"{after / before:.2f}×",
            "flat (within 1.1×)",
            after <= 1.1 * before and nodes <= 1.1 * nodes_before,
        )
