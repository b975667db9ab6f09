"""The mathematics of Catan.

Import the part you need: ``from catan_lib import dice, building``. Nothing is imported here, so
that the command line starts at once.
"""
