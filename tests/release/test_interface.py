"""What the docs of a release offered is still there: its commands, and the Python names."""

import re
from operator import ge, le
from pathlib import Path
from pkgutil import resolve_name
from random import Random

from bot.simulator.server import simulate
from tests.release.commands import commands
from tests.release.releases import RELEASES, read

_WIDER = {"min_value": le, "min_length": le, "max_value": ge, "max_length": ge}
NAMES = {
    "bot.app": ["create_bot"],
    "bot.settings": ["Settings"],
    "rules.games": ["GAMES", "register", "read_file", "write"],
    "rules.game": ["Game", "Kind", "Npcs"],
    "rules.sheets.sheet": ["Body", "Sheet"],
    "rules.errors": ["RuleError"],
    "bot.services.core.game_hooks": ["GameHooks"],
    "cogs.game_views": ["GameViews"],
}


def narrowed(old, new):
    """Whether a list of what is allowed has lost something. No list allows everything."""
    return bool(new) and not (old and {*old} <= {*new})


def option_breaks(was, now):
    # Text takes every number that the option did.
    now_takes_dice = was["name"] in ("amount", "damage") and (was["type"], now["type"]) == (4, 3)
    broken = {
        "has another type": now["type"] != was["type"] and not now_takes_dice,
        "is now required": now["required"] and not was["required"],
        "has lost its suggestions": was.get("autocomplete") and not now.get("autocomplete"),
        **{f"has fewer {key}": narrowed(was.get(key), now.get(key)) for key in ("choices", "channel_types")},
        **{
            f"has a tighter {key}": key in now
            and not now_takes_dice
            and not (key in was and wider(now[key], was[key]))
            for key, wider in _WIDER.items()
        },
    }
    return [what for what, so in broken.items() if so]


def command_breaks(old, new):
    if new["permissions"] not in (None, old["permissions"]):
        yield "needs other permissions"
    if narrowed(old["contexts"], new["contexts"]):
        yield "works in fewer places"
    options = {each["name"]: each for each in new["options"]}
    for was in old["options"]:
        now = options.pop(was["name"], None)
        yield from (f"{was['name']} {what}" for what in (option_breaks(was, now) if now else ["is gone"]))
    yield from (f"{name} is new and required" for name, each in options.items() if each["required"])


async def test_every_released_command_accepts_all_that_it_did(migrated_url):
    async with simulate(migrated_url, Random(1)) as server:
        current = commands(server.bot)
    assert RELEASES
    assert not [
        f"/{name} of {release.name}: {what}"
        for release in RELEASES
        for name, old in read(release / "commands.json").items()
        for what in (command_breaks(old, current[name]) if name in current else ["is gone"])
    ]


def test_the_python_names_import_and_are_those_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    table = re.search(r"^\| Module \| Names \|\n(?:\|.*\n)+", page, re.MULTILINE)[0]
    assert {*re.findall("`(.+?)`", table)} == {*NAMES}.union(*NAMES.values())
    for module, names in NAMES.items():
        for name in names:
            resolve_name(f"{module}:{name}")
