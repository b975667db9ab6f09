settings:
- board_file=random
- reds_apart=No
- seed=3
- cities=a1
- rivals=C5, D9
- positions=12
- players=3
- points=12
- discard_limit=9
sentences:
- among 3 simulated players
- the map below has the names
- Within three roads, the best is a **settlement
