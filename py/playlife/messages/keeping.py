"""Messages about stored boards. A record is bytes that only the worker reads; docs/links.md describes it.

A slot names one board of one tab, and begins with that tab's name. OPEN_LINK with `first` may also carry a record
as data, with `slot` (where it came from) and `own` (true if it outranks the link). OPEN_LINK and RETURN
carry `move`, the number of times that the address has moved.
"""

# From the page to the worker.
TAB = "tab"  # tab: this tab's name. Until it comes, the worker sends no OPENED, KEPT or `changed`
KEEP = "keep"  # answered by KEPT, if anything changed; with `unhurried`, perhaps some frames later
KEEP_AS = "keep-as"  # name; answered by NAMED
RETURN = "return"  # slot; data: its record. Back or Forward has led there
OPEN_RECORD = "open-record"  # name, or "" to keep its own; data: a record
IMPORT = "import"  # data: an exported file; answered by NAMED for each pattern, then IMPORTED
MAKE_QR = "make-qr"  # link; answered by QR

# From the worker to the page. The status field `changed` is "board", "view" or "": what is not yet kept.
OPENED = (
    "opened"  # slot; move, or null if the address has not moved; restored; left: digest of work left, or ""
)
KEPT = "kept"  # slot, summary, edited, spare, milliseconds (that it took); data: the record
NAMED = "named"  # summary: {name, population, generation, digest, thumbnail}; imported; data: the record
IMPORTED = "imported"
IMPORT_REFUSED = "import-refused"  # template, values
QR = "qr"  # link, side, path: an SVG path of the dark squares

# From boot.js to the page.
DIED = "died"  # reason

VERSION = 1  # of what the page stores and exports around a record
THUMBNAIL_SIDE = 40
