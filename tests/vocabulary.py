"""The declared messages, for tests that speak as the page does."""

import importlib
import pkgutil

from playlife.app import messages
from playlife.app.messages.protocol import type_of

MODULES = [
    importlib.import_module(each.name)
    for each in pkgutil.walk_packages(messages.__path__, "playlife.app.messages.")
]


def declared(base):
    """The messages of that kind, without the classes that only give others their fields."""
    classes = {each for module in MODULES for each in vars(module).values() if isinstance(each, type)}
    return [each for each in classes if issubclass(each, base) and not each.__subclasses__()]


def kinds_of(base):
    return {type_of(kind): kind for kind in declared(base)}
