"""Messages about rule files and collections. A collection's files are named by paths, joined with "/".

The page holds a folder's files and the worker a zip's, so a message carries `data` only for a folder's.
OPEN_FILE with `path` opens a file of the collection.
"""

# From the page to the worker.
ADD_RULES = "add-rules"  # sizes: of each rule file in bytes; data: the files, end to end
PREVIEW = "preview"  # path; data. Answered by PREVIEWED
CLOSE_COLLECTION = "close-collection"

# From the worker to the page.
RULES_ADDED = "rules-added"
LISTED = "listed"  # name: a zip's; within: its own path in the collection, or ""; paths: of its files
# PREVIEWED has `rest`, the milliseconds to leave the worker alone, and `kind`, which is "pattern" (picture: an SVG
# path; population, rule), "zip" (count), "refused" (template, values), "large", or "busy" (ask again on a pause).
PREVIEWED = "previewed"

PICTURE_SIDE = 64
LARGEST_PREVIEWED = 1 << 20  # bytes, unpacked
_SCRIPTS = "lua py pl cpp java"
_DOCUMENTS = "html htm md pdf png jpg jpeg gif svg colors icons"


def is_script(path: str) -> bool:
    return _suffix(path) in _SCRIPTS.split()


def may_be_pattern(path: str) -> bool:
    """A guess from the name, which decides only whether there is anything to browse."""
    name = path.lower().split("/")[-1]
    return not (is_script(path) or _suffix(path) in _DOCUMENTS.split() or name.startswith("readme"))


def _suffix(path: str) -> str:
    return path.lower().split(".")[-1] if "." in path else ""
