"""What surrounds the mathematics: writing essays, running them, and the command line."""
