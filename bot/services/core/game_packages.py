"""Finding a game's own services by its key, so that shared code never names a game."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def module(game: str, name: str) -> ModuleType | None:
    """Import `bot.services.<game>.<name>`, if the game has one."""
    package = f"bot.services.{game}"
    found = find_spec(package) and find_spec(f"{package}.{name}")
    return import_module(f"{package}.{name}") if found else None
