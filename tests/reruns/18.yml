settings:
- games=100
- game_file=games/ranked-a.txt
- after_moves=100
- seed=3
sentences:
- after 100 moves of a game to 15 points
- 100 games at each simulated table
- Your odds double for every
