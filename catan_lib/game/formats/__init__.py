"""Files: typed positions and games, read and written, and Colonist's replays.

docs/positions.md describes them. `reading` and `writing` are the ways in.
"""
