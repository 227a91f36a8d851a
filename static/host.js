// @ts-nocheck See Thalweg's embedding guide.
{
  const root = document.documentElement;
  const all = () => [...document.querySelectorAll("iframe[data-thalweg]")];
  const send = (to, thalweg, more) => to.contentWindow.postMessage({ ...more, thalweg }, "*");
  let held = []; // until their frame answers

  const theme = (node) => {
    const named = `${root.dataset.theme} ${root.className}`.match(/\b(dark|light)\b/);
    if (named || !node) return named?.[0] ?? "auto";
    const green = getComputedStyle(node).backgroundColor.match(/^rgb\(\d+, (\d+)/);
    return green ? (green[1] < 128 ? "dark" : "light") : theme(node.parentElement);
  };
  const paint = () => all().map((f) => send(f, "theme", { theme: theme(f) }));

  addEventListener("message", ({ source, origin, data }) => {
    const frame = all().find((f) => f.contentWindow === source);
    if (!frame || !["null", new URL(frame.src).origin].includes(origin)) return;
    const kind = data?.thalweg;
    if (kind === "height") frame.style.height = `${+data.height}px`;
    if (kind === "state") frame.dispatchEvent(new CustomEvent("thalweg", { bubbles: true, detail: data }));
    if (kind !== "ready") return;
    paint();
    held = held.filter((c) => c[0] !== frame || send(...c));
  });

  addEventListener("click", (e) => {
    const link = e.target.closest?.("[data-thalweg-for]")?.dataset;
    const frame = all().find(({ id }) => id === link?.thalwegFor);
    if (!frame || e.ctrlKey || e.metaKey) return;
    e.preventDefault();
    for (const name of ["configure", "reset", "step", "play"])
      if (name in link) held.push([frame, name, { query: link.configure, count: +(link.step || 1) }]);
    frame.scrollIntoView({ block: "nearest" });
    send(frame, "hello");
  });

  new MutationObserver(paint).observe(root, { subtree: true, attributeFilter: ["class", "data-theme"] });
  matchMedia("(prefers-color-scheme: dark)").onchange = paint;
  for (const f of all()) send(f, "hello");
}
