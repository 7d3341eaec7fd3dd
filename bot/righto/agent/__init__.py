"""The bounded model loop, its history and its client."""
