settings:
- position=positions/ranked-duel.txt
- kept=0.1
- games=100
- players=3
- points=12
- discard_limit=9
sentences:
- In this position, with 2 players
- who shows 10 points
- '**9 cards risks a discard'
- kept 10% of the time
