"""The vocabulary of the page and the worker. Both MicroPython and Pyodide import it.

A message is `{json, data}`: `json` is a JSON object whose `type` is a name below, and `data` is an optional
transferred object. Positions are CSS pixels from the canvas's top-left corner. Generation, population and
cell coordinates are decimal strings. A sentence for the user is `{template, values}`, for `str.format`.
"""

# From the page to the worker.
ATTACH = "attach"  # data: the OffscreenCanvas
RESIZE = (
    "resize"  # width, height, ratio; inset: [top, right, bottom, left] of the canvas under bars and panels
)
THEME = "theme"  # colours: {background, cell, grid, major, outside, edge}, each [r, g, b]
VISIBLE = "visible"  # visible: whether the tab can be seen
OPEN_LINK = "open-link"  # link: an address, or what follows its path; first: true for the page's own at start
OPEN_LEXICON = "open-lexicon"  # slug
OPEN_TEXT = "open-text"  # text: a pasted pattern or link
OPEN_FILE = "open-file"  # name; data: an ArrayBuffer
PLAY = "play"
PAUSE = "pause"  # also cancels a GO_TO or a slow STEP
STEP = "step"
GO_TO = "go-to"  # text: as typed; answered by GO_TO_ACCEPTED or GO_TO_REFUSED
RESET = "reset"
CLEAR = "clear"
RANDOM = "random"
UNDO = "undo"
SPEED = "speed"  # index: into SPEEDS
TOOL = "tool"  # tool: "draw" or "pan"
POINTER = "pointer"  # phase: down, move, hold, up or cancel; id; x, y; kind: mouse, touch or pen; button
PAN = "pan"  # dx, dy: how far the cells move
ZOOM = "zoom"  # factor; x, y: the point that stays put, or absent for the middle
FIT = "fit"
SHARE = "share"  # answered by LINK
SAVE = "save"  # format: "rle"; answered by FILE

# From the worker to the page.
READY = "ready"  # once the first link is open and drawn
# What changed of: generation, population, running, speed, tool, name, rule, slug, can_undo,
# destination (the generation being gone to, or "") and progress (towards it, from 0 to 1).
STATUS = "status"
GO_TO_ACCEPTED = "go-to-accepted"
GO_TO_REFUSED = "go-to-refused"  # template, values
NOTICE = "notice"  # template, values
ERROR = "error"  # template, values
LINK = "link"  # fragment: what follows the #
FILE = "file"  # name; data: an ArrayBuffer

_A_SECOND = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000)
_A_FRAME = tuple(1 << power for power in (10, 12, 14, 16, 20, 24, 32, 48, 64))
SPEEDS = _A_SECOND + _A_FRAME  # in generations
FLAT_OUT = len(_A_SECOND)  # the index of the first speed a frame, which runs only what fits in a smooth frame
DEFAULT_SPEED = 4
OPENING_PATTERN = "gosper-glider-gun"
LARGEST_FILE = 64 << 20  # bytes; the page refuses more without reading it
