"""The baseline for steps a second: the obvious Flask app, which rebuilds its Plotly figures on each press.

It is given every chance: the same server, its state in memory, and J's grid computed once.
"""

import numpy as np
import plotly.graph_objects as go
from flask import Flask, Response

from app.paths import DATA

app = Flask(__name__)
x, y = np.loadtxt(DATA / "montpellier-2015.csv", delimiter=",", skiprows=1, unpack=True)
intercepts, slopes = np.linspace(-100, 500, 50), np.linspace(0, 14, 50)
grid = ((intercepts[None, :, None] + slopes[:, None, None] * x - y) ** 2).mean(axis=2) / 2
history = [(0.0, 0.0, float((y**2).mean() / 2))]


@app.route("/", methods=["GET", "POST"])
def step() -> Response:
    intercept, slope, _ = history[-1]
    errors = intercept + slope * x - y
    intercept, slope = intercept - 1e-4 * errors.mean(), slope - 1e-4 * (errors * x).mean()
    history.append((intercept, slope, ((intercept + slope * x - y) ** 2).mean() / 2))
    path, ends = np.array(history[-500:]), np.array([x.min(), x.max()])
    charts = {
        "Data": [go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=ends, y=intercept + slope * ends)],
        "Map": [go.Contour(x=intercepts, y=slopes, z=grid), go.Scatter(x=path[:, 0], y=path[:, 1])],
        "Cost": [go.Scatter(y=path[:, 2])],
    }
    figures = (go.Figure(traces, {"title": title}).to_json() for title, traces in charts.items())
    return Response(f"[{','.join(figures)}]", mimetype="application/json")
