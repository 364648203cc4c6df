"""The games that the bot knows, and their sheet files."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from rules import limits, text
from rules.errors import RuleError, refuse
from rules.faith.game import FAITH
from rules.fields import Document, Positive
from rules.fights import npcs
from rules.fights.turns import Fight
from rules.files import json_file
from rules.game import Game, Kind
from rules.house_rules import House
from rules.language import _
from rules.rbf.game import RBF
from rules.sheets import sheet_reader
from rules.sheets.sheet import Sheet

GAMES: dict[str, Game[Any]] = {}
KINDS: dict[str, Kind[Any]] = {}
# By a game's key: its `GameHooks`, and its class of `GameViews`, if it has them.
HOOKS: dict[str, Any] = {}
VIEWS: dict[str, Any] = {}


def register(game: Game[Any], *, hooks: object = None, views: type | None = None) -> None:
    """Add a game, with its `GameHooks` and its class of `GameViews` if it has them.

    One that is added before the commands load is also among their choices.
    """
    kinds = {kind.key: kind for kind in (game, game.npcs.kind)}
    if game.key == game.npcs.kind.key or kinds.keys() & KINDS.keys():
        raise ValueError(f"The game {game.key!r} and its NPCs each need a key that is not in use.")
    GAMES[game.key] = game
    KINDS.update(kinds)
    HOOKS[game.key], VIEWS[game.key] = hooks, views
    pregens.cache_clear()


def unregister(game: Game[Any]) -> None:
    """Take out a game that `register` added."""
    del GAMES[game.key], KINDS[game.key], KINDS[game.npcs.kind.key], HOOKS[game.key], VIEWS[game.key]
    pregens.cache_clear()


def read(document: Document, house: House) -> tuple[Game[Any], Sheet]:
    """Read a sheet file's object, or list all that is wrong with it."""
    heading = _("That sheet cannot be imported. Fix these and try again:")
    source = sheet_reader.Reader(document)
    if source.take("format", Positive, sheet_reader.FORMAT) > sheet_reader.FORMAT:
        refuse(heading, [_("It was written by a newer Starhand. Ask the bot's host to upgrade.")])
    game: Game[Any] | None = source.choice("game", GAMES, _("game"))
    if game is None:
        missing = _("“game” is missing. Use {games}.").format(games=text.listing(GAMES, "or"))
        refuse(heading, source.problems or [missing])
    assert game is not None
    source.raw("derived")
    overruled = source.take("overruled", bool, False)
    # An export spells out all its homebrew, so this campaign's must not change what its names mean.
    sheet = game.read(source, House() if source.take("self_contained", bool, False) else house)
    source.finish()
    refuse(heading, source.problems + ([] if overruled else game.illegal(sheet)))
    return game, sheet


def read_file(data: bytes, house: House) -> tuple[Game[Any], Sheet]:
    """Read a sheet file."""
    limits.file_size(len(data), limits.SHEET_FILE)
    return read(json_file.parse(data), house)


def write(game: Game[Any], sheet: Sheet) -> Document:
    """Write a whole character. One that a GM took past the rules is marked, so that it can be imported."""
    overruled = {"overruled": True} if game.illegal(sheet) else {}
    return (
        {"format": sheet_reader.FORMAT, "game": game.key, "self_contained": True}
        | game.write(sheet)
        | overruled
    )


def objections(game: Game[Any], sheet: Sheet, house: House) -> list[str]:
    """List why a character needs a GM's approval to join."""
    return game.illegal(sheet) + game.past_start(sheet, house) + game.needs_approval(sheet, house)


def of_fight(played: Collection[str], enemies: str, likely: Collection[str] = ()) -> Game[Any]:
    """Work out a fight's game from the party's games, the stats of its enemies, or else the `likely` ones."""
    words = npcs.stat_words(enemies, [word for game in GAMES.values() for word in game.npcs.words])
    owners = ([key for key, game in GAMES.items() if word in game.npcs.words] for word in words)
    for keys in (set(played), {keys[0] for keys in owners if len(keys) == 1}, set(likely)):
        if len(keys) == 1:
            return GAMES[keys.pop()]
    raise RuleError(_("I cannot tell which game this fight is in. Add the game option."))


def sound_fight(fight: Fight, kinds: Mapping[int, str]) -> bool:
    """Say whether each combatant is listed once and belongs to the fight's game. `kinds` is by number."""
    if (game := GAMES.get(fight.game)) is None or fight.turn not in (None, *fight.order):
        return False
    fitting = {who for who in fight.order if kinds.get(who) in (game.key, game.npcs.kind.key)}
    return len(fitting) == len(fight.order)


@cache
def pregens() -> dict[str, tuple[Game[Any], Sheet]]:
    """Give the ready characters by their template names."""
    return {
        template: read(document, House())
        for game in GAMES.values()
        for template, document in game.pregens().items()
    }


register(RBF)
register(FAITH)
