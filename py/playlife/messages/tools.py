"""Messages about drawing, selecting and pasting.

The status fields are `tool`, `holding` ("", "selection", "lifted" or "ghost"), `held_size`, `phase`, `mode`,
`openable` (whether the ghost can be opened as the board) and `cursor` (whether the keyboard's cursor is on).
"""

# From the page to the worker. TOOL's `tool` is one of TOOLS.
PEN = "pen"  # state: what drawing and filling write
SELECT_ALL = "select-all"
NUDGE = "nudge"  # dx, dy, in cells: moves the ghost, the selection or the cursor
TURN = "turn"  # quarters: 1 is clockwise, -1 anticlockwise
FLIP = "flip"  # axis: "x" swaps left and right, "y" top and bottom
PHASE = "phase"  # change: 1 or -1
MODE = "mode"  # mode: "or", "copy" or "xor"
CONFIRM = "confirm"  # lands the ghost, or uses the tool at the cursor
DISMISS = "dismiss"  # gives up the ghost, or else the selection, or else the cursor
CLEAR_INSIDE = "clear-inside"
CLEAR_OUTSIDE = "clear-outside"
FILL = "fill"  # percent; seed: any text, or "" for a new one; symmetry: a key of board.soup.SYMMETRIES
COPY = "copy"  # cut: whether to remove the cells too; answered by COPIED
PASTE = "paste"  # text; floating: true to make a ghost even on an untouched board
STAMP = "stamp"  # slug
OPEN_GHOST = "open-ghost"
CURSOR = "cursor"  # switches the keyboard's cursor on or off
ASK_DETAILS = "ask-details"  # answered by DETAILS

# In both directions.
DETAILS = "details"  # name, author, comments: each a text

# From the worker to the page.
COPIED = "copied"  # text
ANNOUNCE = "announce"  # template, values: for screen readers

TOOLS = ("draw", "erase", "line", "rectangle", "select", "pan")
