settings:
- game_file=games/friendly-with-trades.txt
- you=ann
- games=20
- players=2
- points=8
- boards=12
sentences:
- A player left after
- Ann went from 50%
- where an equal share is 50%
- 2 players, 8 points
- can be ranked
- It takes 5 losses
