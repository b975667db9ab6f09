settings:
- games=1000
- seed=1
sentences:
- '**269** claims'
