"""What is on the board."""

from playlife.app.messages.protocol import StatusField

GENERATION = StatusField("generation", "0")
POPULATION = StatusField("population", "0")
NAME = StatusField("name", "")
RULE = StatusField("rule", "B3/S23")
SLUG = StatusField("slug", "")  # The Lexicon entry that the board started as, or "" once that is edited.
