"""Messages about the flying message."""

# From the page to the worker. Both have width, and data: the RGBA pixels of black text on nothing.
PREVIEW_BANNER = "preview-banner"  # text; answered by BANNER
OPEN_BANNER = "open-banner"  # text

# From the worker to the page.
BANNER = "banner"  # text; ships: how many; width, height: in ships; path: an SVG dot for each ship
