"""Outside engines that play random games in step with ours. docs/methods.md has their departures."""
