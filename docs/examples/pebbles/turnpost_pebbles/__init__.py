"""The example of docs/adding-a-game.md: take one to three pebbles, and the last one wins."""
