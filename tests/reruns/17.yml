settings:
- results={home}/data/results
sentences:
- rules that we tried
