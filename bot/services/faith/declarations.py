"""Declaring a confrontation, answering it, and its damage."""

from dataclasses import dataclass, replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable, Stale
from bot.services.faith import confrontation_state, confrontations, decks, record_types
from bot.services.faith.confrontation_state import Standing
from bot.services.faith.record_types import Contest
from bot.services.fights import fights
from bot.services.health import health
from rules import gear, limits, macros, text
from rules.errors import RuleError, Unconfirmed
from rules.faith import confrontation, sides
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Side
from rules.faith.health import require_living
from rules.faith.npc import Npc
from rules.faith.sheet import Mortal, Sheet, State
from rules.faith.sides import Action as Action
from rules.language import N_, _
from rules.macros import Macro
from rules.sheet import DamageType, Hit

_USE_DICE = N_("RBF uses /roll, /attack and /defend.")
_MOST_IN_A_ROUND = 3 * limits.COMBATANTS


@dataclass(frozen=True)
class Stakes:
    """Who a confrontation is against, and what success would do."""

    against: str | None = None
    weapon: str | None = None
    damage: int | None = None
    patient: str | None = None
    note: str | None = None
    type: DamageType | None = None


def macros_of(character: Character) -> dict[str, Macro]:
    """Give a character's macros. An NPC has none."""
    return dict(character.sheet.macros) if isinstance(character.sheet, Sheet) else {}


def _with_macro(character: Character, action: Action, stakes: Stakes) -> tuple[Action, Stakes]:
    """Read a macro's name as a skill. Advantages and bonuses add to it; other options replace its own."""
    if (found := macros.named(macros_of(character), action.skill)) is None:
        return action, stakes
    name, macro = found
    edge = action.edge + macro.advantage - macro.disadvantage
    return Action(
        macro.skill, action.attribute or macro.attribute, edge, action.bonus + macro.bonus
    ), replace(
        stakes,
        weapon=stakes.weapon or macro.weapon,
        damage=stakes.damage or (None if stakes.weapon else macro.damage or None),
        type=stakes.type or macro.type,
        note=stakes.note or macro.note or name,
    )


def _round(table: GameTable, *people: Character | None) -> str:
    """Name the round of the first of these who is in a fight. Outside one, cards have no shared limit."""
    fight = next(filter(None, (table.fight_of(each.number) for each in people if each)), None)
    return f"{fight.number}.{fight.round}" if fight else ""


def _require_free(character: Character, under_way: list[Record[Contest]]) -> None:
    if any(side.who == character.number for record in under_way for side in record.value.play.sides):
        raise RuleError(
            _(
                "{name} is in a confrontation already. /waiting has the buttons to finish it or call it off."
            ).format(name=character.name)
        )


async def _earlier(table: GameTable, in_round: str) -> list[Side]:
    # Not only this scene's, since a scene can change in mid-round.
    latest = await table.search(Contest, _MOST_IN_A_ROUND) if in_round else []
    return [side for each in latest if each.value.round == in_round for side in each.value.play.sides]


async def _side(table: GameTable, character: Character, action: Action, in_round: str) -> Side:
    body = character.sheet_as(Mortal, _(_USE_DICE))
    return sides.acting(character.number, body, action, await _earlier(table, in_round))


async def cards_left(table: GameTable, character: Character, in_round: str | None = None) -> dict[str, int]:
    """Count the cards that someone may still play with each attribute, by default in this round."""
    earlier = await _earlier(table, _round(table, character) if in_round is None else in_round)
    return sides.cards_left(character.number, character.sheet_as(Mortal, _(_USE_DICE)), earlier)


async def _target(table: GameTable, against: str | None) -> Character | None:
    if against is None or await roster.names_gm(table, against):
        return None
    return await roster.find(table, against, _("For anyone else, leave against out, and the GM answers."))


def _opponent(actor: Character, other: Character | None, under_way: list[Record[Contest]]) -> Side:
    if other is None:
        if actor.is_npc:
            raise RuleError(_("An NPC acts against a character: add the against option. Otherwise use /act."))
        return Side("gm")
    require_living(other.sheet_as(Mortal, _("Name a FAITH character or NPC.")))
    if other is actor:
        raise RuleError(_("{name} cannot confront themselves.").format(name=actor.name))
    if other.status != "active":
        raise RuleError(_("{name} cannot confront someone retired.").format(name=actor.name))
    _require_free(other, under_way)
    return Side("npc" if other.is_npc else "character", other.number)


def _weapon(actor: Character, stakes: Stakes) -> gear.Item | None:
    if not stakes.weapon:
        return None
    if stakes.damage is None:
        return gear.find(actor.sheet_as(Sheet).items, stakes.weapon, _("weapon"))
    # With its damage given, a weapon need not be on the sheet.
    return (
        None
        if actor.is_npc
        else text.match(stakes.weapon, {item.name: item for item in actor.sheet_as(Sheet).items})
    )


def _damage(actor: Character, stakes: Stakes) -> int:
    weapon = _weapon(actor, stakes)
    if weapon and weapon.shut_down:
        raise RuleError(
            _(
                "{weapon} is shut down by ACS damage. Use another weapon, or repair it with /heal type:acs."
            ).format(weapon=weapon.name)
        )
    if stakes.damage is not None:
        return limits.within(_("Damage"), stakes.damage)
    return weapon.damage if weapon else 0


async def _patient(
    table: GameTable, side: Side, target: Character | None, stakes: Stakes
) -> Character | None:
    if stakes.patient:
        patient = await roster.find(table, stakes.patient)
        if stakes.against and target is not patient:
            raise RuleError(_("First Aid is played against the wound. Leave against out."))
        return patient
    harmless = not (stakes.weapon or stakes.damage)
    if harmless and target and isinstance(target.sheet, Mortal) and sides.is_first_aid(side, target.sheet):
        return target
    return None


async def targets(table: GameTable, who: int) -> tuple[Character, list[Character]]:
    """Give a combatant that the caller may act for, and the living others, opponents first."""
    actor = await roster.controlled(table, who)
    table.follow(actor.number)
    fight = table.fight
    here = list((await table.numbered(fight.order)).values()) if fight else await roster.present(table)
    others = [each for each in here if each is not actor and isinstance(each.sheet, Mortal)]
    living = [each for each in others if each.kind.alive(each.sheet)]
    return actor, sorted(living, key=lambda each: (each.is_foe == actor.is_foe, not each.able))


def possible_targets(actor: Character, others: list[Character]) -> list[str]:
    """Name those whom a combatant can act on. Someone bleeding out can give themselves First Aid."""
    patients = [actor] if actor.sheet_as(Mortal).state is State.BLEEDING_OUT else []
    return [each.name for each in [*others, *patients]]


def usable_weapons(actor: Character) -> list[str]:
    """Name the weapons that a combatant can attack with."""
    items = () if actor.is_npc else actor.sheet_as(Sheet).items
    return list(dict.fromkeys(item.name for item in items if item.damage and not item.shut_down))


async def declare(
    table: GameTable, who: roster.Who, action: Action, stakes: Stakes, *, from_form: bool = False
) -> Standing:
    """Declare an action for an opponent to answer. First Aid is answered at once, by the wound."""
    actor = await roster.playing(table, await fights.acting(table, who))
    under_way = await confrontations.under_way(table)
    _require_free(actor, under_way)
    saveable = from_form and not (actor.is_npc or macros.named(macros_of(actor), action.skill))
    action, stakes = _with_macro(actor, action, stakes)
    target = await _target(table, stakes.against)
    side = await _side(table, actor, action, in_round := _round(table, actor, target))
    if patient := await _patient(table, side, target, stakes):
        other = sides.wound(side, patient.sheet_as(Mortal, _(_USE_DICE)))
    else:
        other = _opponent(actor, target, under_way)
    play = Confrontation((side, other), table.campaign.clock.ambience)
    note = text.short(_("A note"), stakes.note)
    on_turn = table.fight is not None and table.fight.turn == actor.number
    contest = Contest(
        play,
        in_round,
        note,
        _damage(actor, stakes),
        patient.number if patient else None,
        type=stakes.type or "physical",
        turn=fights.turn_token(table) if on_turn else "",
    )
    if saveable:
        edges = max(0, action.edge), max(0, -action.edge)
        chosen = Macro(
            side.skill, side.attribute, stakes.weapon or "", advantage=edges[0], disadvantage=edges[1]
        )
        contest = replace(contest, made_with=chosen)
    record = table.add_record(contest, actor if saveable else None)
    if patient:
        play = confrontation.oppose(play, other)
    elif target and not target.able:
        play = replace(play, stage="unopposed")
    return await confrontations.proceed(table, record, play)


async def macro_on_button(table: GameTable, who: int, checksum: int) -> tuple[str, Macro]:
    """Give the macro that a button stands for, with its name."""
    saved = macros_of(await roster.controlled(table, who))
    if (name := macros.by_checksum(saved, checksum)) is None:
        raise RuleError(_("That macro has been removed. /macro list shows the others."))
    return name, saved[name]


def only_target(table: GameTable, macro: Macro, others: list[Character]) -> Character | None:
    """Give the one foe who is left in a fight, whom an attack must be meant for."""
    foes = [each for each in others if each.is_foe and each.able]
    attack = table.fight and (macro.weapon or macro.damage)
    return foes[0] if attack and len(foes) == 1 else None


async def declare_macro(table: GameTable, who: int, checksum: int, against: int) -> Standing:
    """Declare a button's macro against a character, or against the GM."""
    name, _macro = await macro_on_button(table, who, checksum)
    target = None if against == decks.GM else (await table.character(against)).name
    return await declare(table, who, Action(name), Stakes(target))


async def asked(table: GameTable, number: int) -> tuple[Record[Contest], Character | None]:
    """Give a confrontation that the caller may answer, and the opponent unless that is the GM."""
    record = await confrontations.at_stage(table, number, "asked")
    opponent = record.value.play.sides[OPPONENT]
    await decks.authorise(table, record_types.holder(opponent))
    return record, await table.character(opponent.who) if opponent.who else None


async def answer(table: GameTable, number: int, action: Action | None, *, ask: bool = False) -> Standing:
    """Confront the action or, with None, let it pass. The GM uses the actor's attribute and affinity.

    With `ask`, a GM needs to say yes before letting it pass for a player.
    """
    record, opponent = await asked(table, number)
    play = record.value.play
    if action is None:
        if ask and opponent and not await decks.holds(table, decks.holder_of(opponent)):
            raise Unconfirmed(
                _("This is {name}’s to answer. Let it pass for them?").format(name=opponent.name)
            )
        return await confrontations.proceed(table, record, replace(play, stage="unopposed"))
    if opponent:
        action = _with_macro(opponent, action, Stakes())[0]
        # Its cards count against the round in which it was declared, however late the answer.
        side = await _side(table, opponent, action, record.value.round)
    else:
        side = sides.gm(
            play.sides[ACTOR], (await table.character(play.sides[ACTOR].who)).sheet_as(Sheet), action.edge
        )
    return await confrontations.proceed(table, record, confrontation.oppose(play, side))


async def damage_due(table: GameTable, number: int) -> tuple[Character, int]:
    """Give the loser, and the declared damage or a winning NPC's own; 0 if it has to be asked for."""
    record = await table.load_record(number, Contest)
    victim, play = await confrontations.loser(table, record), record.value.play
    winner = play.sides[play.winner or ACTOR]
    if declared := confrontation_state.declared_damage(record.value):
        return victim, declared
    found = (
        (await table.numbered([winner.who])).get(winner.who) if winner.role == "npc" and winner.who else None
    )
    return victim, found.sheet_as(Npc).damage if found else 0


def require_free_choice(table: GameTable, victim: Character) -> None:
    """Refuse damage that was not declared, except from a GM or from the player who takes it."""
    if not (table.owns(victim) or table.is_gm):
        raise RuleError(
            _(
                "Only a GM can apply damage that was not declared. "
                "To declare it, give /confront a weapon or damage."
            )
        )
    table.require_control(victim)


async def apply_damage(
    table: GameTable,
    number: int,
    amount: int | None,
    kind: DamageType | None = None,
    device: str | None = None,
) -> Standing:
    """Hurt the loser, once."""
    victim, known = await damage_due(table, number)
    record = await table.load_record(number, Contest)
    usual = record.value.damage_type
    if not known or amount not in (None, known) or kind not in (None, usual):
        require_free_choice(table, victim)
    kind = kind or usual
    hit = Hit(amount or known, kind, device=device if kind == "acs" else None)
    health.strike(table, victim, hit, "late_hit" if record.value.late and kind == "neural" else "damage")
    record.value = replace(record.value, applied=True, entry=table.campaign.row.entries + 1)
    confrontations.changed(table, record)
    # An NPC's own damage is one of its numbers, so only what it cost the loser is shown.
    declared = amount or confrontation_state.declared_damage(record.value)
    receipt = await ledger.record(
        table, health.headline(hit) if declared else _("Hit by an NPC"), also=[record]
    )
    return await confrontation_state.view(table, record, receipt)


async def end_turn_after(table: GameTable, standing: Standing) -> ledger.Receipt | None:
    """End the turn whose own action has just done its damage. A bare undo still takes back the damage."""
    contest = standing.record.value
    busy = (side.who for each in await confrontations.under_way(table) for side in each.value.play.sides)
    if not confrontation_state.ends_turn(table, contest) or contest.play.sides[ACTOR].who in busy:
        return None
    fights.require_turn(table, contest.turn)
    receipt = await fights.pass_turn(table)
    table.did("entry", contest.entry or 0)
    return receipt


async def waive_damage(table: GameTable, number: int) -> Standing:
    """Waive the damage, as the winner or a GM."""
    record = await table.load_record(number, Contest)
    confrontations.require_unsettled(record)
    play = record.value.play
    if play.winner is None or not record.value.damage_due:
        raise Stale(_("That confrontation leaves no damage to waive."), number)
    winner, lost = play.sides[play.winner].who or 0, play.sides[1 - play.winner].who or 0
    people = await table.numbered([winner, lost])
    if not (winner in people and table.owns(people[winner])):
        if not table.is_gm:
            raise RuleError(_("Only the winner's player or a GM can waive that damage."))
        table.require_gm()
    if lost in people:
        table.remark(people[lost], _("Takes no damage from the confrontation."))
    record.value = replace(record.value, waived=True, entry=table.campaign.row.entries + 1)
    confrontations.changed(table, record)
    receipt = await ledger.record(table, _("Damage waived"), also=[record])
    return await confrontation_state.view(table, record, receipt)
