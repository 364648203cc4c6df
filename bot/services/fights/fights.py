"""Running a fight: who is in it, and whose turn it is."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from bot.services.core import events, game_hooks, ledger, prompts, roster, visibility
from bot.services.core.entities import Character
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.fights import positions
from bot.services.fights.record_types import StoredFight
from bot.services.npcs import npcs
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from rules import games, limits, text
from rules.errors import RuleError, Unconfirmed
from rules.fights import turns
from rules.fights.turns import Fight
from rules.game import Game
from rules.games import GAMES
from rules.language import _, term
from rules.maps import grid
from rules.sheets import conditions


def current(table: GameTable) -> Fight:
    """Give this action's fight."""
    if table.fight is None and table.fights:
        raise RuleError(_("No fight is on in this channel. /waiting shows where each one is."))
    if table.fight is None:
        raise RuleError(_("There is no fight on. A GM begins one with /fight start."))
    return table.fight


def choose(table: GameTable, number: int) -> GameTable:
    """Turn to the fight that a button was drawn for, wherever it is clicked."""
    table.chosen_fight = number
    if table.fight is None:
        raise Stale(_("That fight is already over."), number)
    return table


def _token(fight: Fight) -> str:
    return f"{fight.number}.{fight.round}.{fight.turn or 0}"


def turn_token(table: GameTable) -> str:
    """Name the current turn, for a button that must act on no other."""
    return _token(table.fight) if table.fight else ""


def is_on(table: GameTable, token: str) -> bool:
    """Say whether a turn is still on, in whichever fight."""
    return any(token == _token(each.value) for each in table.fights)


async def combatants(table: GameTable) -> list[Character]:
    """List those in this action's fight, in their order."""
    return list((await table.numbered(current(table).order)).values())


async def own_combatant(table: GameTable) -> Character | None:
    """Give the character on turn if the caller may play them, or else one of the caller's in the fight."""
    fight = current(table)
    players = (each for each in await combatants(table) if not each.is_npc)
    mine = [each for each in players if table.owns(each) or (table.is_gm and each.number == fight.turn)]
    return max(mine, key=lambda each: (each.number == fight.turn, each.row.chosen), default=None)


async def acting(table: GameTable, name: roster.Who) -> roster.Who:
    """Settle who acts if the caller names nobody: their character on turn, if they have one."""
    fight = table.fight
    if name is not None or not (fight and fight.turn):
        return name
    on_turn = (await table.numbered([fight.turn])).get(fight.turn)
    return fight.turn if on_turn and table.owns(on_turn) else None


async def end_round(table: GameTable) -> None:
    """Run the maintenance phase for those in the fight, if their game has one."""
    for hooks in game_hooks.every():
        await hooks.before_maintenance(table)
    async for character in table.one_by_one(await combatants(table)):
        if character.status == "active" and character.kind.has_maintenance:
            table.remark(character, table.play(character, "end_round"))


async def undefended(table: GameTable) -> list[game_hooks.Attack]:
    """List the attacks of this turn that wait for a defense."""
    fight = table.fight
    return await game_hooks.of(fight.game).undefended(table) if fight and fight.attacks else []


def _is_like(npc: Character, other: Character) -> bool:
    return bool(npc.row.group) and text.fold(npc.row.group) == text.fold(other.row.group)


def group_on_turn(fight: Fight, people: Collection[Character]) -> list[Character]:
    """List the enemy on turn, and those of the same kind whose turns come straight after."""
    able = [each for each in people if each.able and each.number not in fight.acted]
    first = next((each for each in able if each.number == fight.turn and each.is_foe), None)
    if first is None:
        return []
    after = (each for each in able if each is not first)
    return [first, *takewhile(lambda each: each.is_foe and _is_like(each, first), after)]


async def foes_on_turn(table: GameTable) -> list[Character]:
    """Give `group_on_turn` for this action's fight."""
    return group_on_turn(current(table), await combatants(table))


async def _count_down(table: GameTable) -> bool:
    """Take a round off the conditions of those whose turn ends, and say whether any ran out."""
    ran_out = False
    for character in (await table.numbered(current(table).acting)).values():
        before, character.sheet = character.sheet, conditions.count_down(character.sheet)
        for name in before.conditions:
            if name not in character.sheet.conditions:
                table.remark(character, _("“{condition}” has worn off.").format(condition=term(name)))
                ran_out = True
    return ran_out


async def _advanced(table: GameTable) -> Fight:
    """Give the fight as it is once the turn has passed on."""
    return turns.advance(current(table), [each.number for each in await combatants(table) if each.able])


async def _open_round(table: GameTable) -> None:
    """Start the first turn of a round that has none yet, or wait for initiative."""
    if (fight := current(table)).turn is None:
        hooks = game_hooks.of(fight.game)
        if hooks.has_initiative:
            await hooks.open_round(table)
        else:
            table.update_fight(await _advanced(table))


async def _end_turn(table: GameTable) -> bool:
    """Pass the turn on, and say whether that ended the round."""
    table.update_fight(await _advanced(table))
    if current(table).turn is not None:
        return False
    await end_round(table)
    table.update_fight(turns.new_round(current(table)))
    await _open_round(table)
    return True


def _on_already() -> RuleError:
    return RuleError(_("A fight is on already. /fight show reposts it, and /fight end ends it."))


async def is_here(table: GameTable) -> bool:
    """Say whether this channel has a fight. One that has no tracker yet would get it here."""
    return not {None, *table.caller.places[:1]}.isdisjoint((await table.fight_channels()).values())


def _require_free(table: GameTable, character: Character, game: Game[Any]) -> None:
    """Refuse someone who cannot join a fight in this game."""
    kind = game.npcs.kind if character.is_npc else game
    character.sheet_as(kind.type, _("This fight is in {game}.").format(game=game.title))
    npcs.require_not_fighting(table, character)


async def _who_fights(table: GameTable, names: str | None) -> list[Character]:
    """List those named or, by default, those of the party who are in no other fight."""
    if names and not await targets.is_party(table, names):
        return [await roster.playing(table, each.number) for each in await targets.named(table, names)]
    free = [each for each in await targets.party(table) if not table.fight_of(each.number)]
    if table.fights and not free:
        raise RuleError(
            _(
                "A fight is on already, and nobody is left for another. "
                "/fight show brings it here, and /fight remove frees someone."
            )
        )
    return free


def _refresh(table: GameTable, character: Character) -> None:
    """Give back what someone has once in each fight."""
    if not character.is_npc or character.sheet.spent:
        table.remark(character, table.play(character, "refresh", moments=["fight"]))


async def start(table: GameTable, key: str | None, enemies: str | None, names: str | None = None) -> Receipt:
    """Begin a fight in this channel, with some characters or the party's of one game, and any enemies."""
    table.require_gm()
    if await is_here(table):
        raise _on_already()
    table.chosen_fight = number = table.campaign.next_number()
    party = await _who_fights(table, names)
    game = text.find(key, GAMES, _("game")) if key else await npcs.game_of(table, party, enemies or "")
    async for character in table.one_by_one(party):
        _refresh(table, character)
    if await targets.is_party(table, names):
        party = [each for each in await targets.party(table, game.type) if each in party]
    for character in party:
        _require_free(table, character, game)
    table.add_record(StoredFight(number, game.key), number=number)
    arrivals = await npcs.spawn(table, game, enemies or "", number)
    foes, heroes = arrivals.npcs, [each for each in party if each not in arrivals.npcs]
    if len(heroes) > limits.COMBATANTS:
        for character in heroes:
            table.remark(
                character, _("Left out, as the party is over the limit. Use /fight add to bring them in.")
            )
        heroes = []
    for npc in foes:
        _refresh(table, npc)
    order = sorted(heroes + foes, key=lambda each: each.is_foe)
    fight = turns.join(replace(current(table), map=arrivals.map), [each.number for each in order])
    table.update_fight(await positions.settle(table, positions.put(fight, arrivals.squares), fight.order))
    await _open_round(table)
    return await ledger.record(table, _("Fight begins"), kind="fight_start")


async def add(table: GameTable, enemies: str | None, name: str | None, position: int | None) -> Receipt:
    """Add NPCs, or a character who was not there at the start."""
    table.require_gm()
    fight = current(table)
    game, table.chosen_fight = GAMES[fight.game], fight.number
    arrivals = await npcs.spawn(table, game, enemies or "", fight.number)
    if fight.map and not arrivals.map:
        grid.require_open(fight.map, *arrivals.squares.values())
    if name:
        character = await roster.playing(table, name)
        _require_free(table, character, game)
        table.remark(character, _("Joins the fight."))
        arrivals = replace(arrivals, npcs=list(dict.fromkeys([character, *arrivals.npcs])))
    if arrivals.hidden and not arrivals.npcs and (fight.map or not arrivals.map):
        names = text.listing(each.name for each in arrivals.hidden)
        return await ledger.record(table, _("Hidden: {names}").format(names=names), audience=visibility.GMS)
    if not (arrivals.npcs or arrivals.hidden):
        raise RuleError(
            _("Name a character, or describe enemies like: {example}").format(example=_(game.npcs.example))
        )
    await bring_in(table, arrivals, position)
    return await ledger.record(table, _("Joining the fight") if arrivals.npcs else _("Map added"))


async def bring_in(table: GameTable, arrivals: npcs.Arrivals, position: int | None = None) -> None:
    """Give newcomers their places in the order, and on the map."""
    fight = current(table)
    game = GAMES[fight.game]
    for offset, each in enumerate(arrivals.npcs):
        if each.number not in fight.combatants:
            _refresh(table, each)
        fight, earned = game.npcs.arrive(fight, each.number, each.sheet) if each.is_npc else (fight, None)
        fight = turns.join(fight, [each.number], earned if position is None else position + offset)
        if each.number in fight.acted:
            table.remark(each, _("Is ahead of this turn, so acts from the next round."))
    arriving = arrivals.squares if fight.map else fight.order
    fight = positions.put(replace(fight, map=fight.map or arrivals.map), arrivals.squares)
    table.update_fight(await positions.settle(table, fight, arriving))
    await _open_round(table)


async def _leave(table: GameTable, character: Character) -> None:
    if fight := table.fight_of(character.number):
        table.update_fight(turns.leave(fight, character.number))
        await game_hooks.fight_changed(table, fight)
        with table.in_fight(fight.number):
            await (_end_turn(table) if fight.turn == character.number else _open_round(table))


@events.left_play.subscribe
async def _leave_with_play(table: GameTable, gone: Sequence[Character]) -> None:
    for character in gone:
        await _leave(table, character)


@undo.undone.subscribe
async def _require_sound_fight(table: GameTable, undoing: Undoing) -> None:
    """Refuse an undo that leaves a fight with someone who cannot be in it, or two fights in one channel."""
    channels, known = await table.fight_channels(), {each.number for each in undoing.fights}
    for back in channels.keys() - known:
        if any(channels[back] in (None, channels.get(other)) for other in known):
            raise _on_already()
    for fight in (each.value for each in table.fights):
        combatants = await table.numbered(fight.order)
        for who in combatants.values():
            if who.row.status != "active":
                sentence = _("That would leave {name} in the fight but out of play. Use /fight remove first.")
                raise RuleError(sentence.format(name=who.name))
            if sum(who.number in each.value.order for each in table.fights) > 1:
                sentence = _("That would put {name} in two fights. Use /fight remove first.")
                raise RuleError(sentence.format(name=who.name))
        if not games.sound_fight(fight, {number: who.row.kind for number, who in combatants.items()}):
            raise RuleError(_("That cannot be undone: someone who was in that fight is gone for good."))
    for before in [*undoing.fights, *(each.value for each in table.fights if each.number not in known)]:
        await game_hooks.fight_changed(table, before)


async def _combatants(table: GameTable) -> dict[str, Character]:
    table.require_gm()
    return {each.name: each for each in (await table.numbered(current(table).order)).values()}


async def named_combatants(table: GameTable, typed: str) -> list[Character]:
    """Find those of the fight who are named in a list."""
    combatants = await _combatants(table)
    named = [text.find(each, combatants, _("combatant")) for each in await targets.parts(table, typed)]
    return list(dict.fromkeys(named))


async def remove(table: GameTable, leaving: Sequence[Character]) -> Receipt:
    """Take some out of the fight. An NPC is gone with that, and so is damage that it had still to take."""
    for character in leaving:
        table.remark(character, "" if character.is_npc else _("Leaves the fight."))
        if await npcs.stays(table, character):
            await game_hooks.call_off(table, character.number)
            await _leave(table, character)
        else:
            await roster.take_out(table, character)
    return await ledger.record(table, _("Leaving the fight"))


async def move(table: GameTable, name: str, position: int) -> Receipt:
    """Change someone's place in the order."""
    character = text.find(name, await _combatants(table), _("combatant"))
    table.update_fight(turns.move(current(table), character.number, position))
    table.remark(character, _("Moves to place {position}.").format(position=position))
    return await ledger.record(table, _("Turn order"))


def require_turn(table: GameTable, expected: str | None) -> Fight:
    """Turn to the fight that a button was for and give it, unless that turn is over."""
    for each in table.fights:
        if expected and expected.startswith(f"{each.number}."):
            table.chosen_fight = each.number
    if expected not in (None, turn_token(table)):
        raise Stale(_("That turn is already over."), table.fight.number if table.fight else None)
    return current(table)


async def next_turn(table: GameTable, expected: str | None, *, sure: bool) -> Receipt | None:
    """End the turn, as its player or a GM, and report only what the tracker will not show."""
    fight = require_turn(table, expected)
    if fight.turn is None:
        table.require_gm()
        if not any(each.able for each in await combatants(table)):
            raise RuleError(_("Nobody in the fight can act. Use /fight add or /fight end."))
        if (hooks := game_hooks.of(fight.game)).has_initiative:
            return await hooks.force_round(table)
    else:
        table.require_control((await table.numbered([fight.turn]))[fight.turn])
        asks = not sure and (await _advanced(table)).turn is None
        if asks and (question := await game_hooks.of(fight.game).question_at_round_end(table)):
            raise Unconfirmed(question)
    return await pass_turn(table)


async def pass_turn(table: GameTable) -> Receipt | None:
    """End the turn in an entry of its own, and give that entry if the table should hear of it."""
    fight, ending = current(table), current(table).round
    ran_out = await _count_down(table)
    over = await _end_turn(table)
    phase = GAMES[fight.game].has_maintenance
    ended = _("End of round {round}: maintenance") if phase else _("End of round {round}")
    receipt = await ledger.record(table, ended.format(round=ending) if over else _("Next turn"))
    return receipt if ran_out or (over and phase) else None


async def question_at_end(table: GameTable) -> str:
    """Give what to ask before the fight ends, if that would drop damage that has not been applied."""
    table.require_gm()
    order = current(table).order
    names = [each.name for each in await prompts.owed_damage(table) if each.is_npc and each.number in order]
    if not names:
        return ""
    said = _(
        "The damage to {names} is not applied yet, and /waiting has its buttons. End the fight without it?"
    )
    return said.format(names=text.listing(names, most=6))


async def end(table: GameTable, number: int | None = None) -> Receipt:
    """End the fight. Its NPCs go, and so does damage that they had still to take.

    `number` is the fight that a GM has confirmed the end of.
    """
    table.require_gm()
    if number is None and (question := await question_at_end(table)):
        raise Unconfirmed(question)
    fight = current(choose(table, number or current(table).number))
    table.records[fight.number].removed = True
    await game_hooks.fight_changed(table, fight)
    fought = [each for each in (await table.numbered(fight.order)).values() if each.is_npc]
    for character in fought:
        await game_hooks.call_off(table, character.number)
    await roster.take_out(table, *[each for each in fought if not await npcs.stays(table, each)])
    # It also ends for those who left it early, unless they are fighting elsewhere.
    for character in (await table.numbered([*fight.order, *fight.combatants])).values():
        if character.number not in fight.order and (character.is_gone or table.fight_of(character.number)):
            continue
        before = character.sheet
        character.sheet = conditions.end(before, character.kind.defined_conditions(table.house), "fight")
        ended = [term(name) for name in before.conditions if name not in character.sheet.conditions]
        if ended and character.status == "active":
            table.remark(
                character, _("The end of the fight ends {conditions}.").format(conditions=text.listing(ended))
            )
    return await ledger.record(table, _("Fight ends"), kind="fight_end")
