# The essay on this turn, with six times the games and on luck of its own. It reads the results.
#   catan sweep this_turn --grid data/sweeps/this_turn.yml --out runs/this_turn
#   cp runs/this_turn/results.csv data/sweeps/this_turn.csv
games: [14400]
sample: [3000]
seed: [100]
