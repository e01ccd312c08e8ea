"""What every board picture is drawn with. Safe to call from any thread.

Start from `canvas.Canvas`, take colours from `palette`, pass names through `lettering.drawable`,
and add a game's own artwork as a cached function that uses `sprites.Sketch`.
"""
