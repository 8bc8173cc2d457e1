"""Checks the names and types of a lab's settings. The lab's model checks their ranges."""

import json
import math
from typing import Any

from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

Settings = dict[str, Any]
"""What a link holds: JSON values, by name."""


def completed(settings: Settings, defaults: Settings) -> Settings:
    """Fill in the defaults. Each setting must be known, and of its default's type."""
    for name, value in settings.items():
        if name not in defaults:
            raise PatternError("This lab has no setting called “{name}”.", name=excerpt(name))
        kind = type(defaults[name])
        shown = excerpt(value if isinstance(value, str) else json.dumps(value))
        if kind is int and type(value) is not int:
            raise PatternError(
                "The setting “{name}” must be a whole number, not “{value}”.", name=name, value=shown
            )
        if kind is float and not (type(value) is int or (type(value) is float and math.isfinite(value))):
            raise PatternError(
                "The setting “{name}” must be a number, not “{value}”.", name=name, value=shown
            )
        if kind in (str, bool, list, dict) and type(value) is not kind:
            raise PatternError("The setting “{name}” cannot be “{value}”.", name=name, value=shown)
    return defaults | settings
