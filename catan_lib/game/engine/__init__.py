"""The rules, compiled: the table, what is legal, what a move does, chance, and what a seat knows.

Read `island`, `cards` and `table` first, then `actions`, `legal` and `effects`. Nothing here
chooses a move or handles text.
"""
