"""From a setup to a run, and from a run to what can be said of each iteration. No HTTP here."""
