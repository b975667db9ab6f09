settings:
- extra_point=0
- multiplier=1
- army_cards=4
- strong_knight=1
sentences:
- '**31.0 resources**'
- without Longest Road is number 24
- takes more than 8 roads
- If a knight is worth 1, it costs 31.0
- In 934 real games cheaper victories were commoner
