"""Bringing NPCs into play from a GM's line, and what becomes of them after a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.services.core import roster, saved_npcs, shelves
from bot.services.core.entities import Character, Status
from bot.services.core.game_table import GameTable
from bot.services.core.saved_npcs import Saved
from rules import games, limits, npcs, text
from rules.errors import RuleError
from rules.game import Game
from rules.language import _
from rules.npcs import Group, Mention

_STAT_WORDS = {word for game in games.GAMES.values() for word in game.npcs.words}


@dataclass(frozen=True)
class Enemies:
    """A line of enemies: the saved names in it and the text between them, with all the saved NPCs by name."""

    pieces: Sequence[Mention | str]
    saved: Mapping[str, Saved]

    def game(self, played: Sequence[str]) -> Game[Any]:
        """Tell their game from the party's, or else from the saved NPCs', or else from the stats."""
        theirs = {self.saved[each.name].value.game for each in self.pieces if isinstance(each, Mention)}
        if theirs and len(set(played)) != 1:
            return games.GAMES[min(theirs)]
        return games.of_fight(played, "; ".join(each for each in self.pieces if isinstance(each, str)))

    def _groups(self, game: Game[Any], piece: str) -> list[Group]:
        try:
            return list(npcs.parse(piece, game.npcs.words, game.npcs.example))
        except RuleError as error:
            hint = (
                ""
                if npcs.stat_words(piece, _STAT_WORDS)
                else text.suggest(piece, self.saved, translated=False)
            )
            raise RuleError(text.sentences(hint, str(error))) from None

    def read(self, game: Game[Any]) -> list[Mention | Group]:
        """Read them all as NPCs of one game, or say what is wrong."""
        found: list[Mention | Group] = []
        for piece in self.pieces:
            if isinstance(piece, str):
                found += self._groups(game, piece)
                continue
            if (theirs := games.GAMES[self.saved[piece.name].value.game]) is not game:
                said = _("{name} is saved for {theirs}, and this fight is in {game}.")
                raise RuleError(said.format(name=piece.name, theirs=theirs.title, game=game.title))
            if piece.copies is None and piece in found:
                raise RuleError(
                    _("{name} is named twice. For copies, write 2 {name}.").format(name=piece.name)
                )
            found.append(piece)
        size = sum(each.size if isinstance(each, Group) else each.copies or 1 for each in found)
        limits.within(_("The number of combatants"), size or 1, 1, limits.COMBATANTS)
        return found


async def described(table: GameTable, line: str) -> Enemies:
    """Pick the saved NPCs out of a line."""
    saved = {each.value.name: each for each in await shelves.NPCS.newest(table)} if line else {}
    return Enemies(npcs.mentions(line, saved, _STAT_WORDS), saved)


async def _enemies(table: GameTable, line: str) -> Enemies:
    """Read a line in which an encounter's name stands for its enemies."""
    enemies = await described(table, line)
    encounters = {each.value.name: each.value for each in await shelves.ENCOUNTERS.newest(table)}
    pieces: list[Mention | str] = []
    for piece in npcs.mentions(line, [*encounters, *enemies.saved], _STAT_WORDS):
        if isinstance(piece, str) or piece.name in enemies.saved:
            pieces.append(piece)
        elif piece.copies:
            raise RuleError(_("{name} is an encounter. Name it with no number.").format(name=piece.name))
        else:
            pieces += npcs.mentions(encounters[piece.name].enemies, enemies.saved, _STAT_WORDS)
    return Enemies(pieces, enemies.saved)


async def game_of(table: GameTable, party: list[Character], line: str) -> Game[Any]:
    """Tell which game a fight is in."""
    return (await _enemies(table, line)).game([each.game.key for each in party])


async def _in_person(table: GameTable, saved: Saved) -> Character:
    person, fight = await roster.bring_on(table, saved), table.campaign.fight
    if fight and person.number in fight.order:
        said = _("{name} is in the fight already. For a copy, write 1 {saved}.")
    elif not person.able:
        said = _(
            "{name} cannot fight: {health}. Use /heal, or Start afresh in /npc list. "
            "For a fresh copy, write 1 {saved}."
        )
    else:
        return person
    raise RuleError(
        said.format(name=person.name, saved=saved.value.name, health=person.kind.status(person.sheet))
    )


async def spawn(table: GameTable, game: Game[Any], line: str) -> list[Character]:
    """Make the NPCs that a line describes, and bring on the saved ones that it names."""
    enemies, taken, made = await _enemies(table, line), await roster.taken_names(table), []
    wanted = enemies.read(game)
    # Copies are numbered, which leaves the plain name to the saved NPC.
    taken |= {text.fold(each.name) for each in wanted if isinstance(each, Mention)}
    for each in wanted:
        if isinstance(each, Group):
            bodies = [game.npcs.make(name, each) for name in each.names(taken)]
        elif each.copies:
            names = Group(each.name, each.copies, {}).names(taken)
            bodies = [saved_npcs.body(enemies.saved[each.name].value, name) for name in names]
        else:
            made.append(await _in_person(table, enemies.saved[each.name]))
            continue
        taken |= {text.fold(body.name) for body in bodies}
        made += [roster.add(table, game.npcs.kind, body, None) for body in bodies]
    return made


async def after_fight(table: GameTable, npc: Character) -> Status:
    """Give the status that an NPC has once they leave a fight. A living saved ally stays with the party.

    Everyone else is deleted. That keeps their row, from which a saved NPC comes back.
    """
    if npc.is_foe or not npc.kind.alive(npc.sheet):
        return "deleted"
    saved = await shelves.NPCS.named(table, npc.name)
    stays = saved and saved.value.character == npc.number and saved_npcs.is_current(saved.value)
    return "active" if stays else "deleted"


async def suggest_encounters(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM the encounters."""
    found = await shelves.ENCOUNTERS.newest(table) if table.is_gm else []
    return {each.value.name: _("encounter") for each in found}


async def suggest_saved(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM the saved NPCs."""
    found = await shelves.NPCS.newest(table) if table.is_gm else []
    return {each.value.name: _("saved ally") if each.value.ally else _("saved NPC") for each in found}


async def suggest_enemies(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM what can be typed as a fight's enemies."""
    return await suggest_encounters(table, None) | await suggest_saved(table, None)
