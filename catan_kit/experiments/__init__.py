"""Experiments whose results are kept: what one depends on, where it is kept, and long runs.

An essay needs only the decorator, as `essay.experiment`. `make experiments` runs this package.
"""
