"""Importing every feature's services, each of which registers what it stores and what it listens for."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import walk_packages
from types import ModuleType

import bot.services


@cache
def extensions() -> list[ModuleType]:
    """Import the modules that other installed packages name in the `starhand.extensions` group."""
    return [import_module(each.module) for each in entry_points(group="starhand.extensions")]


def load() -> None:
    """Import them all, and the extensions."""
    for found in walk_packages(bot.services.__path__, "bot.services."):
        import_module(found.name)
    extensions()
