settings:
- extra_point=0
- multiplier=1
- army_cards=4
sentences:
- '**31.0 resources**'
- without Longest Road is number 24
- takes more than 8 roads
