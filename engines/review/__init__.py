"""What a finished game's decisions cost, and how its chances ran, from views alone.

Everything here is `Work`: a generator of short, picklable steps that any process can run. No
clock is read, so the same game always gets the same review.
"""
