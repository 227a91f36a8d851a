"""What is drawn. Each panel is described once, as `shapes`; `svg` and static/charts.js both render it."""
