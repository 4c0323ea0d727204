"""Is each step right, and what does it earn?"""
