"""What RBF adds to the shared views."""

from bot.services.actions.likeliest import Choices, NpcTurn
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.fights import fights
from bot.services.fights.tracker import Tracker
from bot.services.rbf.checks import CardSkill
from bot.services.rbf.group_checks import Called
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.roll_sets import SeveralRolls
from bot.services.rbf.threats import Threatened
from cogs import game_views
from cogs.actions import turn_messages, use_commands
from cogs.drawing.bars import bar
from cogs.fights.tracker_messages import menu
from cogs.game_views import GameViews
from cogs.rbf import (
    attack_commands,
    attack_messages,
    call_messages,
    roll_messages,
    roll_set_messages,
    sheet_messages,
)
from cogs.ui import views
from cogs.ui.markup import md
from cogs.ui.message import Block, Button, Part
from cogs.ui.views import Summary, View
from rules import text
from rules.games import VIEWS
from rules.language import _, term
from rules.rbf.game import RBF
from rules.rbf.sheet import Sheet


def _again(choices: Choices, turn: str) -> list[Button]:
    """Offer the last spell that was put together in the form, at the same targets."""
    if choices.again is None:
        return []
    number, skill, foes = choices.again
    names = text.listing((text.clip(each.name, 16) for each in foes), most=2)
    label = _("Again: {spell} on {targets}") if names else _("Again: {spell}…")
    return [
        Button(
            label.format(spell=text.clip(term(skill), 20), targets=names),
            attack_commands.Again(number, turn),
            "primary",
        )
    ]


def _victims_menu(tracker: Tracker) -> list[Block]:
    group = fights.group_on_turn(tracker.fight, tracker.combatants)
    party = [each for each in tracker.combatants if not each.is_foe and each.able]
    if not (group and party):
        return []
    names = text.listing((text.clip(each.name, 20) for each in group), most=3)
    title = _("GM: targets of {names}").format(names=names)
    return [menu(title, attack_commands.NameVictims(tracker.token), party, len(party))]


def _other(tracker: Tracker, actor: Character) -> Button:
    return Button(_("Other…"), attack_commands.AskOther(actor.number, tracker.token))


class Views(GameViews):
    """RBF's sheet, Attack and Defend."""

    identity = staticmethod(sheet_messages.identity)
    numbers = staticmethod(sheet_messages.numbers)
    bars = staticmethod(sheet_messages.bars)
    sheet_buttons = staticmethod(sheet_messages.buttons)

    def health(self, ranger: Sheet) -> str:
        """Show HP as a bar, and any energy in numbers."""
        words = _("{health} · energy {energy}") if ranger.max_energy else "{health}"
        return words.format(health=bar(ranger.hp, ranger.max_hp), energy=ranger.energy)

    def defense_buttons(self, tracker: Tracker) -> list[Button]:
        """Offer each victim a roll against their attacker."""
        return attack_messages.defense_buttons(tracker.undefended, tracker.token)

    def turn_buttons(self, tracker: Tracker, current: Character, end_turn: Button) -> list[Block]:
        """Offer victims and defenses on an enemy's turn, and the likeliest actions on anyone else's."""
        if current.is_foe:
            defend = Button(_("Defend"), attack_commands.Defend(current.number, tracker.token), "primary")
            anyone = any(not each.is_npc for each in tracker.combatants)
            unasked = [defend] if anyone and current.able and not tracker.fight.attacks else []
            return [self.defense_buttons(tracker), *_victims_menu(tracker), [*unasked, end_turn]]
        if not (current.able and isinstance(choices := tracker.details, Choices)):
            return [[end_turn]]
        likeliest = turn_messages.offered(current, choices, tracker.token, _again(choices, tracker.token))
        return [*likeliest, [end_turn] if current.is_npc else [_other(tracker, current), end_turn]]

    def npc_turn(self, tracker: Tracker, turn: NpcTurn) -> list[Block]:
        """Offer each of an NPC's actions, and the form."""
        return [*turn_messages.for_gm(turn, tracker.token), [_other(tracker, turn.npc)]]


@use_commands.shown.register
async def _rolled(rolled: Rolled, _table: GameTable) -> list[Part]:
    return [*roll_messages.made(rolled)]


@use_commands.shown.register
async def _several(rolls: SeveralRolls, _table: GameTable) -> list[Part]:
    return [*roll_set_messages.made(rolls)]


@use_commands.shown.register
async def _card_skill(asked: CardSkill, _table: GameTable) -> list[Part]:
    who, line = asked.character, asked.line
    return [game_views.of(who.game.key).instead_of_roll(who, line.skill, line)]


@use_commands.shown.register
async def _threatened(state: Threatened, _table: GameTable) -> list[Part]:
    return [*attack_messages.made(state)]


def _open_call(called: Called) -> Summary:
    words = md(_("The GM called for a roll of **{skill}**."), skill=called.skills)
    return Summary(words, call_messages.next_steps(called), gm_only=not called.may_roll)


def _open_roll(rolled: Rolled) -> Summary:
    roll = rolled.record.value
    if roll.is_defense:
        sentence = _("**{name}** has not yet taken the hit from {foe}.")
    elif roll.check.outcome and not any(each.succeeded for each in roll.against.values()):
        sentence = _("**{name}** missed {foe}, and the half damage from Dangerous is not applied yet.")
    elif roll.results.hurts:
        sentence = _("**{name}** hit {foe}, and the damage is not applied yet.")
    else:
        sentence = _("What **{name}** did to {foe} is not applied yet.")
    hit = (each.name for each in roll.targets if each.number in roll.landing(None))
    words = md(sentence, name=rolled.name, foe=text.listing(hit, most=3) or rolled.foe or _("an enemy"))
    return Summary(words, roll_messages.next_steps(rolled), _("Waiting for the attacker or a GM"))


VIEWS[RBF.key] = Views
views.register(Rolled, View(roll_messages.public, _open_roll, roll_messages.card))
views.register(Threatened, View(attack_messages.show, attack_messages.summary, needed_for_play=True))
views.register(SeveralRolls, View(roll_set_messages.public, in_full=roll_set_messages.in_full))
views.register(Called, View(call_messages.show, _open_call, call_messages.in_full, needed_for_play=True))
