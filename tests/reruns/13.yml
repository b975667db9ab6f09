settings:
- games=160
- players=2
- seat=2
- picks=d9 - d8, E3-E4
- board_file=random
- points=8
sentences:
- above or below 50%
- In seat 2 of 2, **take
- Seat 2 of 2, playing Blue
- 20 simulated games
