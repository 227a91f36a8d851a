"""`make bench`: every path timed beside its baseline, in one run. See docs/performance.md."""
