"""Messages about choosing a rule. The worker keeps a draft, which the picker's controls change.

The status fields are `pen`, the state that is drawn, and `palette`: a [CSS background, name] for each state from 1
up, or nothing if the rule has only two.
"""

# From the page to the worker. These four are answered by DRAFT, with the same `serial`.
BEGIN_DRAFT = "begin-draft"  # starts from the board's rule; also answered by GALLERY
DRAFT_TEXT = "draft-text"  # text
DRAFT_COUNTS = "draft-counts"  # birth, survival: each a text of digits
DRAFT_GRID = "draft-grid"  # kind, width, height, shift, axis: each a text

USE_RULE = "use-rule"  # sure: whether LOSS was agreed to; answered by RULE_USED, LOSS or RULE_REFUSED
SHOW_RULE = "show-rule"  # name, from the gallery

# From the worker to the page.
GALLERY = "gallery"  # rules: each {family, name, rule, line}; files: the names of the known rule files
# serial, text, canonical ("" if it cannot be read), counts ({birth, survival, most} or null), grid (or null)
DRAFT = "draft"
RULE_REFUSED = "rule-refused"  # template, values: why the latest draft cannot be read or used
LOSS = (
    "loss"  # rule; outside, stateless: how many cells would go for each cause, or ""; states: how many it has
)
RULE_USED = "rule-used"
