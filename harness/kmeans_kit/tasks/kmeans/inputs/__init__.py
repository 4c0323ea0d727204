"""The inputs on which code is run."""
