settings:
- target_points=7
- gone=victory point 1
- wanted=15 knights
sentences:
- With 1 point card gone to rivals, the cards left cannot give you 7 points
