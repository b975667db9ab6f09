settings:
- position=positions/ranked-duel.txt
- kept=0.1
- games=100
- players=3
- points=12
- discard_limit=9
sentences:
- With 2 players, ending your turn on **9 cards risks a discard 9% of the time**
- who shows 10 points
- below the model's 96%
- standard, table of 3
