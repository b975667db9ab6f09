harbors: [3:1, ore]
runs: 100, 1000
