settings:
- dice_games=20
- history=
- whole_games=40
- slips=0.5
- players=3
- points=12
- discard_limit=9
sentences:
- fair odds, on balanced dice|50.0% ± 0.0%
- everything, 50% misheard
- at a table of 3
- 3 players, 12 points, discard limit 9, 40 games a dot
