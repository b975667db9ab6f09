"""How a simulated player chooses: its habits, and the weights that they use.

`turn` has the choice in each phase, and leads to the rest. `player` is what a reader can vary.
"""
