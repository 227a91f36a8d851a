"""Gradient descent on least squares. This package knows numpy alone.

Read `cost` and `methods` first: they are the whole idea. The rest makes it fast and accurate.
"""
