"""Starts a whole program, where its code cannot be called, and watches what it does."""
