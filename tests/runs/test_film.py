import numpy as np
import pytest

from app.runs.film import film
from app.runs.setup import Setup


def test_play_starts_with_single_steps_and_lasts_fifteen_seconds(engine):
    reel = film(engine.run(Setup()), 488_037)
    iterations = [frame["iteration"] for frame in reel["frames"]]
    assert iterations[:13] == list(range(13))
    assert (np.diff(reel["seconds"])[:4] > 0.3).all()
    assert (iterations[-1], reel["seconds"][-1]) == (488_037, 15)
    creep = [frame["theta"][0] for frame in reel["frames"]]
    assert np.diff(creep).max() < 1  # θ₀ crosses 223 without a visible leap


@pytest.mark.parametrize(
    "fields", [{"alpha": 1000}, {"scaling": "standard"}, {"method": "adam"}, {"alpha": 1e-30}]
)
def test_every_film_runs_forward_to_its_end(engine, fields):
    run = engine.run(Setup(**fields))
    reel = film(run, run.end)
    assert (np.diff(reel["seconds"]) >= 0).all()
    assert [reel["frames"][i]["iteration"] for i in (0, -1)] == [0, run.end]
