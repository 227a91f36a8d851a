"""What a first visit to `/embed` downloads, as Chromium counts it: compressed bodies. A KB is 1,000 bytes."""

from collections.abc import Iterator

from .chromium import chromium, new_page, visit
from .report import Row, duration, figure, under
from .server import thalweg

LIGHTEST_PEER = 68
FILES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map((file) => [file.name, file.encodedBodySize / 1000, file.renderBlockingStatus === "blocking"])"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def rows() -> Iterator[Row]:
    with thalweg() as server, chromium() as browser:
        for coding, name in (("br", "Brotli"), ("gzip", "gzip")):
            page = new_page(browser)
            page.set_extra_http_headers({"Accept-Encoding": coding})
            visit(page, server, "/embed")
            live = page.evaluate("performance.now() / 1000")
            (_, html, _), *files = page.evaluate(FILES)
            picture = html + sum(size for _, size, blocks in files if blocks)
            plotly = sum(size for url, size, _ in files if url.endswith("plotly.min.js"))
            rest = html + sum(size for _, size, _ in files) - plotly
            for what, size, limit in (("To the first picture", picture, 34), ("All but Plotly", rest, 68)):
                yield under(f"{what}, {name}", size, limit, "KB")._replace(
                    baseline=f"the lightest peer: {LIGHTEST_PEER} KB, not measured here",
                    ratio=f"{size / LIGHTEST_PEER:.2f}×",
                )
            yield Row(f"Plotly, {name}", f"{figure(plotly)} KB")
        yield Row(
            "Time to the first picture", duration(page.evaluate(FIRST_PAINT)), f"to Plotly: {duration(live)}"
        )
