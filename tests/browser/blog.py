"""A blog post on another site, with figures in it."""

from playwright.sync_api import expect

from tests.browser.visitor import Visitor

# Keeps every message and every event of the host script, for the test to read.
LOG = """<script>
window.heard = [];
window.states = [];
addEventListener("message", ({ data }) => heard.push(data));
addEventListener("thalweg", ({ target, detail }) => states.push({ id: target.id, ...detail }));
</script>"""
OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight].map((extra) => Math.max(extra, 0));
}"""
FAR = '<div style="height:20000px"></div>'


def iframe(server, query="", attributes="", *, width=700, height=500, id="fig"):
    size = f'width="{width}" height="{height}" style="border:0"'
    return f'<iframe id="{id}" title="Figure" src="{server}/embed?{query}" {size} {attributes}></iframe>'


def script(server):
    return f'<script async src="{server}/host.js"></script>'


def overflow(frame):
    """By how many pixels a frame's contents are too wide and too tall for it."""
    return frame.evaluate(OVERFLOW)


def painted(frame):
    frame.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def without_plotly(page):
    """Holds Plotly back, as a slow line does. It also makes a test much faster. Returns what is held."""
    held = []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    return held


def inside(page, selector="#fig"):
    """The reader of a figure, once its script has started."""
    expect(page.frame_locator(selector).locator("#page")).to_be_attached()
    frame = page.locator(selector).element_handle().content_frame()
    frame.wait_for_function("() => document.readyState === 'complete'")
    return Visitor(frame)


class Post:
    """`plotly` is off for what doesn't depend on who draws the charts."""

    def __init__(self, page, host, html, *, plotly=False):
        self.page = page
        self.held = [] if plotly else without_plotly(page)
        page.goto(host.publish(LOG + html))

    def figure(self, id="fig"):
        return inside(self.page, f"#{id}")

    def send(self, *messages, id="fig"):
        self.page.locator(f"#{id}").evaluate(
            "(frame, messages) => messages.forEach((each) => frame.contentWindow.postMessage(each, '*'))",
            list(messages),
        )

    def hears(self, condition):
        """Waits for a message `m` that meets a condition in JavaScript, and returns the last such."""
        return self.page.wait_for_function(f"() => heard.findLast((m) => {condition})").json_value()

    def height(self, id="fig"):
        return self.page.locator(f"#{id}").bounding_box()["height"]
