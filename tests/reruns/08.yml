settings:
- log_file={home}/tests/samples/tally.csv
- games=500
- six=0.5
- production=
sentences:
- This is a tally
- no production
- needs the full log
