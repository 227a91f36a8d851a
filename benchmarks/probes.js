/** Instruments that run in the page. They see only what a reader has: the controls and the document. */

const all = (selector) => [...document.querySelectorAll(selector)];
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const frame = () => new Promise(requestAnimationFrame);
const iteration = () => Number(all("[data-readout=iteration]")[0].dataset.value);
// A task that is posted during a frame runs once that frame has been laid out and painted.
const painted = () => scheduler.postTask(() => {}, { priority: "user-blocking" });

/** Calls `listener` whenever something changes within a chart. */
function watchCharts(listener) {
  const observer = new MutationObserver(listener);
  for (const host of all(".plotly-host"))
    observer.observe(host, { subtree: true, childList: true, attributeFilter: ["d", "transform"] });
  return observer;
}

/** Seconds from each call of `action` to the end of the first frame that shows what it did. */
async function timed(times, action) {
  const seconds = [];
  for (let i = 0; i < times; i++) {
    // A reader's pace, and anywhere between two frames of the display.
    await sleep(250);
    await frame();
    await sleep((17 * i) / times);
    let changed = false;
    const observer = watchCharts(() => {
      changed = true;
    });
    const start = performance.now();
    const arrived = action(i);
    do await frame();
    while (!(changed && arrived()) && performance.now() < start + 5000);
    await painted();
    seconds.push((performance.now() - start) / 1000);
    observer.disconnect();
  }
  return seconds;
}

/** Frames a second: all of them, and those in which a chart changed. `action` runs before each. */
async function rates(seconds, action) {
  let [frames, fresh, changed] = [0, 0, false];
  const observer = watchCharts(() => {
    changed = true;
  });
  const start = performance.now();
  while (performance.now() < start + 1000 * seconds) {
    action(frames++);
    await frame();
    fresh += changed;
    changed = false;
  }
  observer.disconnect();
  return [frames, fresh].map((count) => (1000 * count) / (performance.now() - start));
}

function slide(selector, share) {
  const [slider] = all(selector);
  slider.value = Number(slider.min) + share * (slider.max - slider.min);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** There and back between 0 and 1, in a number of frames that doesn't land twice on one place. */
const sweep = (frames) => Math.abs(((frames / 97.3) % 2) - 1);

window.probes = {
  press: (count, times) =>
    timed(times, () => {
      const wanted = iteration() + count;
      all(`[data-count="${count}"]`)[0].click();
      return () => iteration() === wanted;
    }),

  /** Redraws the same charts with `Plotly.react`, back and forth between two iterations. */
  async react(times) {
    const hosts = all(".plotly-host");
    const states = [];
    for (const count of [1, 10]) {
      await this.press(count, 1);
      states.push(hosts.map(({ data, layout }) => JSON.stringify({ data, layout })));
    }
    return timed(times, (i) => {
      for (const [j, host] of hosts.entries()) {
        const { data, layout } = JSON.parse(states[i % 2][j]);
        Plotly.react(host, data, layout);
      }
      return () => true;
    });
  },

  play: (seconds) => rates(seconds, () => all("[data-action=play]:not([data-playing])")[0]?.click()),
  scrub: (seconds) => rates(seconds, (i) => slide("[data-timeline]", sweep(i))),
  drag: (seconds) => rates(seconds, (i) => slide("[type=range][name=alpha]", 0.1 + 0.5 * sweep(i))),
  idle: (seconds) => rates(seconds, () => {}),
};
