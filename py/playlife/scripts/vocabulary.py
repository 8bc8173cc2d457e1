"""The arguments of each script command, grouped by whether Play Life obeys it."""

import re

# A command's arguments are a regular expression over kinds of word: n is a number, s a string, and w any
# other word. These keywords have kinds of their own.
KINDS = {"OFF": "o", "FIXED": "f", "ALL": "a", "EVERY": "e", "XT": "t", "YT": "t", "RANDCELLS": "d"}
KINDS |= dict.fromkeys(("X", "Y", "ZOOM"), "x")
KINDS |= dict.fromkeys(("IDENTITY", "FLIP", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP", "RCW", "RCCW"), "r")
CELLS = re.compile(r"(?=.*[bo$.!A-X])[0-9bo$.A-Xp-y]*!?")
"""A word that matches this, and is not a command, has kind c: it may be RLE."""

CAPTION = ""
"""A string with no command before it."""


def _table(shapes: dict[str, str]) -> dict[str, str]:
    return {word: shape for words, shape in shapes.items() for word in words.split()}


HONOURED = _table(
    {
        "AUTOSTART AUTOFIT GRID": "o?",
        "VIEWONLY NOGUI": "",
        "GPS STEP STARTFROM X Y Z ZOOM T PAUSE GRIDMAJOR LABELALPHA": "n",
        "LOOP STOP LABELVIEWDIST": "[no]",
        "TRACK": "nn",
        "TRACKLOOP": "nnn",
        "LINEAR BEZIER": "[ax]",
        "LABEL": "nnnf?s",
        "LABELSIZE LABELANGLE": "nf?",
        "LABELT": "nnn|a",
        "LABELTRACK": "nn|f",
        "LABELZOOMRANGE": "nn|o",
    }
)

_PIECE = "(dnn|[cn]*c|w)"
CHANGING_CELLS = _table(
    {
        "RLE": f".{_PIECE}(nn)?r?",
        "PASTE": f"{_PIECE}(nn)?r?(t[ncw]n?)*",
        "PASTET": "e?[ncw]n*",
        "PASTEMODE": ".",
        "PASTEDELTA": "nn",
        "RECIPE": ".n*",
        "RANDOMIZE RANDOMIZE2 KILLGLIDERS REVERSESTART RANDREVERSIBLE RANDSWAP": "",
        "RANDSEED RANDWIDTH RANDHEIGHT RANDDENSITY": ".",
        "RANDCHANCE": "[acw]n+",
    }
)

LOSING_CONTENT = _table(
    {
        "ARROW ARROWSIZE ARROWALPHA ARROWANGLE ARROWT ARROWTRACK ARROWVIEWDIST ARROWZOOMRANGE": "n*[foa]?",
        "POLYLINE POLYFILL POLYSIZE POLYALPHA POLYANGLE POLYT POLYTRACK POLYVIEWDIST POLYZOOMRANGE": "n*[foa]?",
        "ARROWSHADOW POLYSHADOW": "o?",
        "TRACKBOX": "nnnn",
        "XOFFSET YOFFSET POIT POITRANS POIADDLABEL": "n?",
        "POI": "w?",
        "POIPLAY POISTOP POIRESET": "",
    }
)

# These only change how LifeViewer itself looks.
SKIPPED = _table(
    {
        """SUPPRESS THUMBSTART AUTOHIDEGUI AUTOIDENTIFY MAXIMIZE QUALITY HARDRESET NOCOPY NOSOURCE NOGRAPH
        NOREPORT NOSTEPBACK NOTHROTTLE NOPERFWARNING GRAPH GRAPHPOINTS SHOWTIMING EXTENDEDTIMING SHOWGENSTATS
        SHOWINFOBAR TIME PLAYTIME EXCLUSIVEPLAY IGNOREEXCLUSIVE FASTLOOKUP ICONS CELLBORDERS HEXCELLS
        SQUARECELLS TRIANGULARCELLS RAINBOW BASIC NEIGHBOR NEIGHBOUR""": "",
        "THUMBNAIL THUMBLAUNCH STARS SNOW HISTORYFIT STATE1FIT LABELSHADOW": "o?",
        """THEME SHADER WIDTH HEIGHT POPUPWIDTH POPUPHEIGHT THUMBSIZE THUMBZOOM ANGLE TILT LAYERS DEPTH
        HISTORYSTATES AGESTATES GRAPHOPACITY MAXGRIDSIZE DELETERANGE LABELALIGN""": ".",
        "TITLE": "s",
        "COLOR COLOUR": ".(nnn|[cw])",
    }
)

SHAPES = HONOURED | CHANGING_CELLS | LOSING_CONTENT | SKIPPED
