settings: [sample=4, search_games=10, games=24, players=3, points=8]
sentences:
- 3 players, 8 points, discard limit 7; 4 boards of each kind
- game.fair_board(players=3, seed=0)
- an equal share of 33
