"""The game as Python sees it: `Rules`, `State`, `Move` and `Record`, and a move's text.

Everything here is immutable, and asks the engine for the rules.
"""
