"""Messages about Identify, the census, and naming what is pointed at. Large numbers are text with commas."""

# From the page to the worker.
INSPECT = "inspect"  # task: "identify" or "census"; of the selection if there is one; answered by FINDING
STOP_INSPECTING = "stop-inspecting"
HIGHLIGHT = "highlight"  # index: into the census's kinds, or -1 for none
NAME_AT_CURSOR = "name-at-cursor"  # answered by NAMED
NAME_AT = "name-at"  # x, y; by: "mouse", "hold" or "cursor"; answered by NAMED

# From the tools, which know the selection, to the inspector.
EXAMINE = "examine"  # task; area: a Rect, or None for the whole board

# From the worker to the page.
# task; at: the board's generation; selection: whether it is about one. Of Identify: kind, period, speed, heading,
# oblique, generation, output: [[name, count]], apgcode, name, slug. Of a census: objects, unlisted,
# kinds: [{name, kind, period, count, picture}].
FINDING = "finding"
NAMED = "object-named"  # x, y and by, as asked; name, kind and period, of which the kind is "" if nothing is there
# Status: inspecting (the task, or ""), inspected (from 0 to 1), finding_stale, highlighted (an index, or -1).
