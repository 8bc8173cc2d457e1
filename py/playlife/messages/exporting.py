"""Messages about exporting a picture."""

MOST_FRAMES = 500

# From the page to the worker.
# format: "png", "svg" or "gif"; whole: the pattern, not the view; and for a GIF, loop: whether to look for one;
# frames: how many if there is none; rate: frames a second.
EXPORT = "export"
CANCEL_EXPORT = "cancel-export"

# From the worker to the page. The status field export_percent is None unless a picture is being made.
# name, data, width, height; cropped: the view stands in for a pattern that is too big; and for a GIF, frames;
# loop: "still", "oscillator", "spaceship", "picture", "none" or "unsought"; skipped: generations before it starts.
EXPORTED = "exported"
EXPORT_REFUSED = "export-refused"  # template, values
