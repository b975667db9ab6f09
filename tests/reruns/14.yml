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
- about 20 games each way. 2 players, 8 points, discard limit 20
- "with 21 cards or more, we cannot say what to do: these games had too few cases"
- a rival on 5 or 6 points
