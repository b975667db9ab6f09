"""Many games: the compiled loop, batches of whole games, play-outs of a position, and tuning."""
