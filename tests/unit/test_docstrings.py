"""Everything public has a docstring with its purpose and an example, and the examples are right."""

import doctest
import importlib
import inspect
import pkgutil
from functools import cached_property

import pytest

import playlife
import playlife.labs

LIBRARY = ["playlife", "playlife.lexicon", "playlife.machines", "playlife.arrays", "playlife.challenges"]
LABS = [f"playlife.labs.{lab.name}" for lab in pkgutil.iter_modules(playlife.labs.__path__)]
PHONE_COLUMNS = 50


def public_things(module_name):
    module = importlib.import_module(module_name)
    things = [getattr(module, name) for name in module.__all__]
    if module is playlife:
        things.append(importlib.import_module("playlife.public.soups").SoupSearch)
    for thing in filter(callable, things):
        yield thing
        for owner in getattr(thing, "__mro__", ()):
            if owner.__module__.startswith(
                ("playlife.public", "playlife.analysis", "playlife.catalogue", "playlife.labs", *LIBRARY[1:])
            ):
                yield from (
                    function
                    for name, member in vars(owner).items()
                    if not name.startswith("_") and inspect.getattr_static(thing, name) is member
                    if inspect.isfunction(function := unwrapped(member))
                )


def unwrapped(member):
    if isinstance(member, property):
        return member.fget
    if isinstance(member, classmethod):
        return member.__func__
    return member.func if isinstance(member, cached_property) else inspect.unwrap(member)


def each_of(modules):
    things = dict.fromkeys(thing for module in modules for thing in public_things(module))
    return pytest.mark.parametrize(
        "thing", things, ids=lambda thing: f"{thing.__module__}.{thing.__qualname__}"
    )


@each_of(LIBRARY + LABS)
def test_it_says_its_purpose_and_its_example_runs(thing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.cleandoc(thing.__doc__ or "")
    assert text.partition(">>>")[0].strip(), "It needs a purpose."
    names = {"playlife": playlife}
    if lab := next((lab for lab in LABS if thing.__module__.startswith(lab)), None):
        names |= vars(importlib.import_module(lab))
    test = doctest.DocTestParser().get_doctest(text, names, thing.__qualname__, None, 0)
    assert test.examples, "It needs an example."
    assert doctest.DocTestRunner().run(test).failed == 0


@each_of(LIBRARY)
def test_its_help_fits_a_phone(thing):
    assert max(map(len, inspect.getdoc(thing).splitlines())) <= PHONE_COLUMNS
