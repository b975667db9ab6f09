"""How a simulated player chooses: its habits, and the weights that they use.

Start at `turn`, which has the choice in each phase. `sight` is all that a player may know, and
`wins` its search for a certain win. `plan` finds its best `buildings`, `roads` and `dev_cards`,
`hand` weighs cards against those, and `draft`, `robber` and `deals` are as they sound. `player`
is what a reader can vary.
"""
