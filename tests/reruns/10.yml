settings:
- players=2
- points=7
- discard_limit=5
- whole_games=80
sentences:
- ways to win a game to 7 points
- with 2 simulated players
- The real games had another number of players or of points
