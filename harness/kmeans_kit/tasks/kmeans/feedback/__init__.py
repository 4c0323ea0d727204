"""What the student reads: the mistake, its line, and a small input."""
