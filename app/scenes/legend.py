"""The key to the colours: shown only when there is more than the run and its data to tell apart."""

from typing import Literal, NamedTuple

from ..runs.run import Run
from ..text import number
from .subject import Subject


class Entry(NamedTuple):
    colour: str
    shape: Literal["line", "dashes", "ring"]
    text: str


def legend(subject: Subject) -> list[Entry]:
    entries = []
    if subject.pins:
        own, *pins = run_labels(subject)
        entries.append(Entry("accent", "line", subject.say("chart.this_run", label=own)))
        entries += [Entry(f"pin{n}", "line", label) for n, label in enumerate(pins, 1)]
    if subject.problem.test:
        entries.append(Entry("test", "ring", subject.say("chart.held_out", count=subject.problem.test.rows)))
    if "best" in subject.view.show and "data" in subject.view.panels:
        entries.append(Entry("best", "dashes", subject.say("chart.best")))
    return entries


def run_labels(subject: Subject) -> list[str]:
    """For the run and each pin: what sets it apart from the others, and how it ends."""

    def traits(run: Run) -> dict[str, str]:
        method = subject.say(f"tool.method_{run.setup.method}")
        start = "; ".join(number(value, subject.lang, run.digits) for value in run.start)
        return {
            "method": f"{method} ({run.setup.batch_size})" if run.method.sampled else method,
            "scaling": subject.say(f"chart.scaling_{run.setup.scaling}"),
            "alpha": f"α = {number(run.alpha, subject.lang, 6)}",
            "start": subject.say("chart.from", start=start),
        }

    def ending(run: Run) -> str:
        if run.descent.converges_at is not None:
            return subject.say("chart.converges", count=run.descent.converges_at)
        return subject.say("chart.diverges" if run.descent.diverges else "chart.unfinished", count=run.end)

    runs = [subject.run, *subject.pins]
    described = [traits(run) for run in runs]
    differing = [name for name in described[0] if len({each[name] for each in described}) > 1] or ["alpha"]
    return [
        f"{', '.join(each[name] for name in differing)} · {ending(run)}"
        for run, each in zip(runs, described, strict=True)
    ]
