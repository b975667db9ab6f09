settings:
- position_file=games/ranked-a.txt
- turn=30
- trade=offer ore 2 for wool 1
- games=20
- sample=200
- players=2
- points=8
- discard_limit=20
sentences:
- After 87 moves, Ann is to move
- Red offers 2 ore for 1 wool
- 2 players, 8 points, discard limit 20; about 20 games for each
- too few cases of “one ore short, but hold 21 cards or more”
- they have 5 or 6 points
