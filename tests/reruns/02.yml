settings:
- players=4
- penalty=0
- sevens=off
- reshuffle_below=36
- games=500
sentences:
- '**0.000 ± 0.000 bits**'
- switched off
- Every total is possible
- With 4 players and your settings
- nothing to count
