settings:
- rolls=1
- games=100
sentences:
- a game of 1 roll with
- never comes up is **100%**
- not even a chance
