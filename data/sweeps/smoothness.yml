# Can a designer keep the histograms smooth while giving less away?
# catan sweep balanced_dice --grid data/sweeps/smoothness.yml --out runs/smoothness
penalty: [0, 0.17, 0.34, 0.5]
window: [2, 5, 8]
reshuffle_below: [13, 19, 25]
games: 20000
