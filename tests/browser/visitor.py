"""Uses a figure as a reader would, and reads back what is on screen."""

from playwright.sync_api import expect

from app.paths import ROOT

# The pixels of a drawn trace, turned back into its axes' units: what Plotly shows, not what it was told.
DRAWN = """async (host, name) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const groups = [...host.querySelectorAll(".scatterlayer .trace")];
  const group = groups.find((g) => g.__data__[0].trace.name === name);
  if (!group) return [];
  const lines = [...group.querySelectorAll(".js-line")].map((path) => path.getAttribute("d"));
  const dots = [...group.querySelectorAll(".point")].map((path) => path.getAttribute("transform"));
  const { xaxis, yaxis } = host._fullLayout;
  return [...(lines.length ? lines : dots).join(" ").matchAll(/(-?[\\d.]+),(-?[\\d.]+)/g)]
    .map(([, x, y]) => [xaxis.p2d(Number(x)), yaxis.p2d(Number(y))]);
}"""

POSITION = """(host, [x, y]) => {
  const { xaxis, yaxis } = host._fullLayout;
  return { x: xaxis._offset + xaxis.d2p(x), y: yaxis._offset + yaxis.d2p(y) };
}"""


class Visitor:
    """`page` is a page or a frame."""

    def __init__(self, page):
        self.page = page

    def wait_for_plotly(self):
        expect(self.page.locator(".plotly-host.drawn").first).to_be_attached()
        expect(self.page.locator(".plotly-host:not(.drawn)")).to_have_count(0)
        return self

    def press(self, *counts):
        for count in counts:
            self.page.locator(f'[data-count="{count}"]').click()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label)
        field.fill(text)
        field.press("Enter")

    def at(self, iteration):
        """Waits until this iteration is on screen."""
        expect(self.page.locator('[data-readout="iteration"]')).to_have_attribute(
            "data-value", str(iteration)
        )
        return self

    def says(self, words):
        expect(self.page.locator("[data-diagnosis]")).to_contain_text(words)

    def number(self, name):
        return float(self.page.locator(f'[data-number="{name}"]').first.get_attribute("data-value"))

    def fit(self):
        return tuple(self.number(name) for name in ("theta0", "theta1", "cost"))

    def chart(self, panel):
        return self.page.locator(f'[data-panel="{panel}"] .plotly-host')

    def drawn(self, panel, mark):
        return self.chart(panel).evaluate(DRAWN, mark)

    def position(self, panel, x, y):
        """Where a point is within its chart, in pixels."""
        return self.chart(panel).evaluate(POSITION, [x, y])

    def serious_violations(self):
        self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run()")["violations"]
        return [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
