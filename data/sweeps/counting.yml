# What counting balanced dice gains in whole games, measured at length. Essay 11 reads the results.
# catan sweep counting_dice --grid data/sweeps/counting.yml --out runs/counting
# cp runs/counting/results.csv data/sweeps/counting.csv
seed: [1, 2]
whole_games: 8000
