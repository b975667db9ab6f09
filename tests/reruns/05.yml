settings:
- onto_rivals=6
- off_number=0
- knight_rate=1
- games=500
- rule_games=40
- moments=20
- replays=1
- players=3
- points=12
- discard_limit=9
sentences:
- '**6.00 cards**, which is more than'
- '**3.00 cards** at a table of four'
- balanced dice for 3 players
- 3 players, 12 points, discard limit 9, fair dice. 40 games for each dot
