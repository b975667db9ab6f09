settings:
- production=wool 2; harbors wool
- runs=50
sentences:
- a 2:1 wool harbor
- '**360.0** rolls for a city'
- Some runs gave up
