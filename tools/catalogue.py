"""Collects every message to translate. `python -m tools.catalogue es` writes or updates a language's file."""

import asyncio
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.app import create_bot
from bot.settings import Settings
from bot.storage.queries import DEFAULT_NAME
from cogs import setup
from rules.games import GAMES
from rules.language import COMMAND, TERM, TYPED

_PACKAGES = ("rules", "bot", "cogs")
# The games' names that people also type in other forms, such as another gender.
_WITH_OTHER_FORMS = (
    *("Human", "None", "OS", "used", "Core", "Advanced", "Master", "professional", "fighter", "mage"),
    *("professional path", "fighter path", "mage path"),
)


def _described(part: dict[str, Any]) -> Iterator[str]:
    """List the descriptions and choices of a command, however deep. One in a menu has only its name."""
    yield part.get("description", part["name"])
    yield from (choice["name"] for choice in part.get("choices", ()))
    for option in part.get("options", ()):
        yield from _described(option)


async def template() -> Catalog:
    """Gather the source's messages, the games' names and the commands' descriptions."""
    found = Catalog(project="Starhand")
    for package in _PACKAGES:
        for file, _line, message, _comments, context in extract_from_dir(str(files(package))):
            found.add(message, locations=[(f"{package}/{file}", 0)], context=context)
        for file, _line, words, _comments, _context in extract_from_dir(
            str(files(package)), keywords={"T_": None}
        ):
            found.add(words, locations=[(f"{package}/{file}", 0)], context=TYPED)
    for name in _WITH_OTHER_FORMS:
        found.add(name, locations=[("rules", 0)], context=TYPED)
    for name in ("GM", DEFAULT_NAME):
        found.add(name, locations=[("bot", 0)], context=TERM)
    for game in GAMES.values():
        for name in game.terms():
            found.add(name, locations=[(f"rules/{game.key}", 0)], context=TERM)
    async with create_bot(Settings.model_construct()) as bot:
        await setup.install(bot)
        for command in bot.tree.get_commands():
            for words in _described(command.to_dict(bot.tree)):
                found.add(words, locations=[(f"/{command.name}", 0)], context=COMMAND)
    return found


def update(code: str) -> Path:
    """Add the new messages to a language's file, and drop those that are gone."""
    path = Path(str(files("rules"))) / "locales" / f"{code}.po"
    catalogue = Catalog(code, project="Starhand", fuzzy=False)
    if path.exists():
        with path.open("rb") as old:
            catalogue = read_po(old, code)
    catalogue.update(asyncio.run(template()), no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment = catalogue.header_comment if path.exists() else "# Starhand's messages."
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as new:
        write_po(new, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    return path


if __name__ == "__main__":
    print(update(sys.argv[1]))
