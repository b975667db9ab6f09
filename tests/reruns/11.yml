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
- an equal share is 33.3%
