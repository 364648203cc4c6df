"""Bringing NPCs into play from a GM's line, and what becomes of them after a fight."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from bot.services.core import roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.remembered import between_keystrokes
from bot.services.npcs import saved_npcs
from bot.services.npcs.record_types import Encounter, Entrants, SavedNpc
from bot.services.npcs.saved_npcs import Saved
from rules import games, limits, text
from rules.errors import RuleError
from rules.fights import npcs
from rules.fights.npcs import Group, Mention
from rules.game import Game
from rules.language import ENGLISH, _
from rules.maps.grid import Grid
from rules.maps.squares import Square

_STAT_WORDS = {word for game in games.GAMES.values() for word in game.npcs.words}


def _other_game(npc: SavedNpc, game: Game[Any]) -> RuleError:
    said = _("{name} is saved for {theirs}, and this fight is in {game}.")
    return RuleError(said.format(name=npc.name, theirs=games.GAMES[npc.game].title, game=game.title))


@dataclass(frozen=True)
class Enemies:
    """A line of enemies: the saved names in it and the text between them, with all the saved NPCs by name."""

    pieces: Sequence[Mention | str]
    saved: Mapping[str, Saved]
    # The text that came from encounters. Its names were accepted when it was saved, and are not asked about.
    accepted: Collection[Mention | str] = ()
    # The map of the first encounter that has one.
    map: Grid | None = None

    def game(self, played: Sequence[str]) -> Game[Any]:
        """Tell their game from the party's, or else from the saved NPCs', or else from the stats."""
        texts = [each for each in self.pieces if isinstance(each, str)]
        theirs = self._games(self.pieces)
        if theirs and len(set(played)) != 1:
            return games.GAMES[min(theirs)]
        heads = [m for each in texts for m in npcs.mentions(each.partition(",")[0], self.saved, _STAT_WORDS)]
        return games.of_fight(played, "; ".join(texts), self._games(heads))

    def _games(self, pieces: Sequence[Mention | str]) -> set[str]:
        return {self.saved[each.name].value.game for each in pieces if isinstance(each, Mention)}

    def _like(self, game: Game[Any], group: Group) -> Saved | None:
        """Give the saved NPC whose name a group has, as in `Zombie, 11 HP`. It gives the other numbers."""
        saved = self.saved[name] if (name := npcs.saved_name(group, self.saved)) else None
        return saved if saved and saved.value.game == game.key and saved.value.stats else None

    def entrants(self, game: Game[Any], each: Mention | Group, fight: int) -> Entrants:
        """Say all that is needed to make one group that `read` gave, now or later."""
        if isinstance(each, Mention):
            saved, size = self.saved[each.name], each.copies or 1
            return Entrants(
                fight, each.name, size, {}, ENGLISH, False, each.at, saved.number, not each.copies
            )
        made = Entrants(fight, each.name, each.size, dict(each.stats), each.language, each.ally, each.at)
        if like := self._like(game, each):
            made = replace(made, name=like.value.name, saved=like.number)
        game.npcs.make(made.name, replace(each, stats=(like.value.stats if like else {}) | made.stats))
        return made

    def _groups(self, game: Game[Any], piece: str) -> list[Group]:
        try:
            groups = list(npcs.parse(piece, game.npcs.words, game.npcs.example))
        except RuleError as error:
            if npcs.stat_words(piece, _STAT_WORDS):
                raise
            said = _("{typed} is not a saved NPC.").format(typed=text.quote(piece))
            hint = text.suggest(piece, self.saved, translated=False)
            raise RuleError(text.sentences(said, hint, str(error))) from None
        for group in () if piece in self.accepted else groups:
            group.require_clear()
        return groups

    def read(self, game: Game[Any]) -> list[Mention | Group]:
        """Read them all as NPCs of one game, or say what is wrong."""
        found: list[Mention | Group] = []
        for piece in self.pieces:
            if isinstance(piece, str):
                found += self._groups(game, piece)
                continue
            saved_npcs.require_numbers(self.saved[piece.name].value)
            if (npc := self.saved[piece.name].value).game != game.key:
                raise _other_game(npc, game)
            if piece.copies is None and piece in found:
                raise RuleError(
                    _("{name} is named twice. For copies, write 2 {name}.").format(name=piece.name)
                )
            found.append(piece)
        size = sum(each.size if isinstance(each, Group) else each.copies or 1 for each in found)
        limits.within(_("The number of combatants"), size or 1, 1, limits.COMBATANTS)
        return found

    def check(self, game: Game[Any]) -> list[Mention | Group]:
        """Read them, or refuse a line that would not make a fight in this game."""
        for each in (found := self.read(game)):
            self.entrants(game, each, 0)
        return found


def among(line: str, saved: Mapping[str, Saved]) -> Enemies:
    """Pick these saved NPCs out of a line."""
    return Enemies(npcs.mentions(line, saved, _STAT_WORDS), saved)


async def described(table: GameTable, line: str) -> Enemies:
    """Pick the saved NPCs out of a line."""
    saved = {each.value.name: each for each in await library.newest(table, SavedNpc)} if line else {}
    return among(line, text.Index(saved))


async def _enemies(table: GameTable, line: str) -> Enemies:
    """Read a line in which an encounter's name stands for its enemies."""
    enemies = await described(table, line)
    encounters = {each.value.name: each.value for each in await library.newest(table, Encounter)}
    pieces: list[Mention | str] = []
    accepted: list[Mention | str] = []
    ground = None
    named = [Mention(line)] if line in encounters else []
    for piece in named or npcs.mentions(line, [*encounters, *enemies.saved], _STAT_WORDS):
        if isinstance(piece, str) or piece.name in enemies.saved:
            pieces.append(piece)
        elif piece.at:
            said = _("{name} is an encounter. Its own line of enemies says where they start.")
            raise RuleError(said.format(name=piece.name))
        elif piece.hidden:
            said = _("{name} is an encounter. Its own line of enemies says who is hidden.")
            raise RuleError(said.format(name=piece.name))
        elif piece.copies:
            raise RuleError(_("{name} is an encounter. Name it with no number.").format(name=piece.name))
        else:
            accepted += (stored := npcs.mentions(encounters[piece.name].enemies, enemies.saved, _STAT_WORDS))
            pieces += stored
            ground = ground or encounters[piece.name].map
    return Enemies(pieces, enemies.saved, accepted, ground)


async def encounters_with(table: GameTable, name: str) -> list[str]:
    """List the encounters that cannot start without a saved NPC."""
    saved = {each.value.name: each for each in await library.newest(table, SavedNpc)}
    others = {key: each for key, each in saved.items() if key != name}
    game = games.GAMES[saved[name].value.game]

    def starts(line: str, known: Mapping[str, Saved]) -> bool:
        pieces = npcs.mentions(line, known, _STAT_WORDS)
        try:
            Enemies(pieces, known, pieces).check(game)
        except RuleError:
            return False
        return True

    # Reading a line is slow, so only those are read that hold the start of the name.
    start = text.unaccented(name).split()[0][:-2]
    found = [each.value for each in await library.newest(table, Encounter)]
    lines = {each.name: each.enemies for each in found if start in text.unaccented(each.enemies)}
    return [key for key, line in lines.items() if starts(line, saved) and not starts(line, others)]


async def game_of(table: GameTable, party: list[Character], line: str) -> Game[Any]:
    """Tell which game a fight is in."""
    return (await _enemies(table, line)).game([each.game.key for each in party if not each.is_npc])


def require_not_fighting(table: GameTable, character: Character) -> None:
    """Refuse someone who is in a fight, since nobody is in two."""
    if fight := table.fight_of(character.number):
        said = (
            _("{name} is in the fight already.")
            if fight == table.fight
            else _("{name} is in another fight. Use /fight remove there first.")
        )
        raise RuleError(said.format(name=character.name))


async def _in_person(table: GameTable, saved: Saved) -> Character:
    person = await saved_npcs.bring_on(table, saved)
    if table.fight and person.number in table.fight.order:
        said = _("{name} is in the fight already. For a copy, write 1 {saved}.")
    elif not person.able:
        said = _(
            "{name} cannot fight: {health}. Use /heal, or Start afresh in /npc list. "
            "For a fresh copy, write 1 {saved}."
        )
    else:
        require_not_fighting(table, person)
        return person
    raise RuleError(
        said.format(name=person.name, saved=saved.value.name, health=person.kind.status(person.sheet))
    )


def _one_of(table: GameTable, game: Game[Any], wanted: Entrants, saved: Saved | None, name: str) -> Character:
    if saved:
        return saved_npcs.make(table, saved, name, wanted.name, wanted.stats)
    npc = roster.add(table, game.npcs.kind, game.npcs.make(name, wanted.group), None)
    npc.row.side, npc.row.group = "party" if wanted.ally else "foes", wanted.group.each
    return npc


@dataclass(frozen=True)
class Arrivals:
    """The NPCs of a line, the squares that it asks for, and its encounter's map."""

    npcs: list[Character]
    squares: dict[int, Square]
    map: Grid | None = None
    hidden: Sequence[Entrants] = ()


async def saved_of(table: GameTable, wanted: Entrants) -> Saved | None:
    """Give the saved NPC that some are made from, even if it has been removed since they were hidden."""
    found = await table.any_record(wanted.saved) if wanted.saved else None
    return found if found and isinstance(found.value, SavedNpc) else None


async def make(table: GameTable, game: Game[Any], wanted: Sequence[Entrants]) -> Arrivals:
    """Put some groups in play."""
    # Copies are numbered, which leaves the plain name to the saved NPC.
    taken = await roster.taken_names(table)
    taken |= {text.fold(each.name) for each in wanted if each.saved and not each.stats}
    made: list[Character] = []
    squares: dict[int, Square] = {}
    for each in wanted:
        if (saved := await saved_of(table, each)) and saved.value.game != game.key:
            raise _other_game(saved.value, game)
        if saved and each.in_person:
            new = [await _in_person(table, saved)]
        else:
            new = [_one_of(table, game, each, saved, name) for name in each.group.names(taken)]
        made += new
        taken |= {text.fold(npc.name) for npc in new}
        squares |= zip((npc.number for npc in new), cycle(each.at))
    return Arrivals(made, squares)


async def spawn(table: GameTable, game: Game[Any], line: str, fight: int) -> Arrivals:
    """Make the NPCs that a line describes, bring on the saved ones that it names, and store the hidden."""
    enemies = await _enemies(table, line)
    wanted = [(each.hidden, enemies.entrants(game, each, fight)) for each in enemies.read(game)]
    hidden = [table.add_record(each).value for is_hidden, each in wanted if is_hidden]
    if hidden and sum(each.value.size for each in await hidden_in(table, fight)) > limits.COMBATANTS:
        raise RuleError(_("A fight can have {most} hidden enemies.").format(most=limits.COMBATANTS))
    made = await make(table, game, [each for is_hidden, each in wanted if not is_hidden])
    return replace(made, map=enemies.map, hidden=hidden)


async def hidden_in(table: GameTable, fight: int) -> list[Record[Entrants]]:
    """List a fight's hidden groups, the oldest first. A player gets none."""
    return (await table.search(Entrants, key=str(fight)))[::-1] if table.is_gm else []


async def stays(table: GameTable, character: Character) -> bool:
    """Say whether someone is still in play after leaving a fight. Of NPCs, only a living saved ally is."""
    row = character.row
    if not character.is_npc or character.is_foe or row.group or not character.kind.alive(character.sheet):
        return not character.is_npc
    saved = await table.any_record(row.template or 0)
    return saved is not None and not saved.removed and saved.value.edition == row.edition


@between_keystrokes
async def suggest_encounters(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM the encounters."""
    found = await library.newest(table, Encounter)
    return {each.value.name: _("encounter") for each in found}


@between_keystrokes
async def suggest_saved(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM the saved NPCs."""
    found = await library.newest(table, SavedNpc)
    return {each.value.name: _("saved ally") if each.value.ally else _("saved NPC") for each in found}


async def suggest_hidden(table: GameTable) -> dict[str, str]:
    """Offer a GM this fight's hidden enemies."""
    found = await hidden_in(table, table.fight.number) if table.fight else []
    return {each.value.group.each: _("hidden: naming them reveals them") for each in found}


async def suggest_enemies(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM what can be typed as a fight's enemies."""
    return await suggest_encounters(table, None) | await suggest_saved(table, None)
