settings:
- shrink=1
- streak=1
- rolls=36
- games=100
- whole_games=40
sentences:
- They are rougher, and give away **0.000 ± 0.000**
- little smoother than fair dice
- deck of 36|0.5397 ± 0.0000|0.540
- and 0.0 ± 0.0 more with ours
