"""Messages about redo, the timeline, the population graph and Follow."""

# From the page to the worker.
REDO = "redo"
STEP_BACK = "step-back"
SCRUB = "scrub"  # notch: the slider's value, as text; dragging: true if it continues the last SCRUB
FOLLOW = "follow"  # on; calm: whether to jump now and then instead of gliding
WATCH_GRAPH = "watch-graph"  # on: whether the population graph can be seen

# From the worker to the page.
# first, last: generations; lowest, highest: [generation, population]; skipped: whether generations went uncounted;
# line: SVG points in a square of GRAPH_SIDE; present: the x of the present generation.
GRAPH = "graph"
# Status: can_redo, can_step_back, following, and timeline: [generation at the thumb, last, notch, notches].

GRAPH_SIDE = 1000
