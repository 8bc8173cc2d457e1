"""Messages about the Learn tab's examples and Why? mode.

The status field `why` is "" outside the mode. In it, it is JSON: `marked` (whether cells are large enough for
marks), `multistate`, and `cell`, which is null or the fields of `board.why.reasons.Reason`.
"""

# From the page to the worker.
WHY = "why"  # on: true or false
WHY_POINT = "why-point"  # x, y: where the mouse is

# In both directions.
EXAMPLE = (
    "example"  # name; cells: nine states in reading order. The answer has their next states, and `reason`
)
