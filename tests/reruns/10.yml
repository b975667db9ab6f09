settings:
- players=2
- points=7
- discard_limit=5
- whole_games=80
sentences:
- ways to win a game to 7 points
- With 2 simulated players
- 2 casual players, to 7 points
