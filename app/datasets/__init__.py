"""Datasets: the built-in ones, and uploads by their id."""
