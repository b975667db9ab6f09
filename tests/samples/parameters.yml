production:
  ore: [6, 6, 9]
  grain: 8
harbors: [3:1, ore]
runs: 1e4
