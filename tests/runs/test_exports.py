import runpy
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

from app.maths.methods import METHODS
from app.maths.scaling import SCALINGS
from tests.maths.cases import dataset
from tests.support import plain_loop


def run_script(client, folder, fields):
    (script := folder / "descent.py").write_bytes(client.get("/descent.py", query_string=fields).data)
    return runpy.run_path(str(script))["theta"]


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "model", [{}, {"terms": "x,x^2,sqrt(x)", "holdout": 0.2, "seed": 3, "start": "100,2,0,1"}]
)
def test_the_script_reproduces_the_run(client, reader, tmp_path, method, scaling, model):
    fields = {"method": method, "scaling": scaling, "iteration": 3000, **model}
    assert run_script(client, tmp_path, fields) == pytest.approx(reader.start(**fields)["theta"], rel=1e-8)


def test_the_script_of_a_long_dataset_reads_its_download(client, reader, engine, tmp_path, monkeypatch):
    x = np.random.default_rng(0).normal(size=(3000, 2))
    upload = engine.uploads.add(dataset(x, x @ [2, -1] + np.sin(x[:, 0])), keep=True).id
    fields = {"dataset": upload, "terms": "x,x2", "iteration": 7}
    (tmp_path / "data.csv").write_bytes(client.get("/data.csv", query_string=fields).data)
    monkeypatch.chdir(tmp_path)
    assert run_script(client, tmp_path, fields) == pytest.approx(reader.start(**fields)["theta"], rel=1e-9)


def test_the_run_as_csv(client):
    table = pd.read_csv(BytesIO(client.get("/run.csv?iteration=100").data), index_col="iteration")
    assert (list(table.index), list(table)) == (list(range(101)), ["theta0", "theta1", "cost"])
    assert tuple(table.loc[100]) == pytest.approx(plain_loop(100), rel=1e-9)


def test_a_long_run_is_thinned_and_ends_at_convergence(client):
    table = pd.read_csv(BytesIO(client.get("/run.csv").data))
    assert table["iteration"].iloc[-1] == 488_037
    assert 10_000 < len(table) < 12_000
