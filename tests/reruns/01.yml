settings:
- rolls=1
- games=100
- real_games=real/duels
sentences:
- a game of 1 roll with
- never comes up is **100%**
- not even a chance
- in 107 real games
- The formula falls outside the interval
