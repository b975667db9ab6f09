settings:
- extra_pips=0
- production=ore 2
- boards=100
- drafts=8
- replays=1
- players=2
sentences:
- break even at **0** and **0**
- Against 0 extra pips
- also collect ore 2
- have **2 players**
