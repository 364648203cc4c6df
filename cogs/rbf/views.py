"""What RBF adds to the shared views."""

from bot.services.core.entities import Character
from bot.services.fights import fights
from bot.services.fights.tracker import Tracker
from bot.services.rbf.group_checks import Called
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.roll_sets import SeveralRolls
from bot.services.rbf.turns import Choices
from cogs.drawing.bars import bar
from cogs.fights import fight_commands
from cogs.fights.tracker_messages import DEFENSES, menu
from cogs.game_views import GameViews
from cogs.rbf import attack_commands, call_messages, roll_messages, roll_set_messages, sheet_messages
from cogs.ui import views
from cogs.ui.markup import md, small
from cogs.ui.message import Block, Button
from cogs.ui.views import Summary, View
from rules import text
from rules.games import VIEWS
from rules.language import _, term
from rules.rbf.game import RBF
from rules.rbf.sheet import Sheet

_ATTACK_BUTTONS = 10
_MACRO_BUTTONS = 9


def _macro_buttons(tracker: Tracker, current: Character, foes: list[Character]) -> list[Button]:
    """Offer the last spell again, at the same targets, and then each macro."""
    if not (foes and isinstance(choices := tracker.details, Choices)):
        return []

    def button(label: str, macro: str, like: int = 0) -> Button:
        action = attack_commands.MacroAttack(current.number, text.checksum(macro), tracker.token, like=like)
        return Button(label, action, "primary" if like else "secondary")

    buttons = [button(text.clip(term(name), 30), name) for name in choices.macros[:_MACRO_BUTTONS]]
    if choices.last is None:
        return buttons
    roll = choices.last.value
    names = text.listing((text.clip(each.name, 16) for each in foes if each.number in roll.against), most=2)
    label = _("Again: {spell} on {targets}") if names else _("Again: {spell}…")
    label = label.format(spell=text.clip(term(roll.macro or roll.check.skill), 20), targets=names)
    return [button(label, roll.macro, choices.last.number), *buttons]


def _victims_menu(tracker: Tracker) -> list[Block]:
    group = fights.group_on_turn(tracker.fight, tracker.combatants)
    heroes = [each for each in tracker.combatants if not each.is_npc]
    if not (group and heroes):
        return []
    names = text.listing((text.clip(each.name, 20) for each in group), most=3)
    title = _("GM: targets of {names}").format(names=names)
    return [menu(title, fight_commands.NameVictims(tracker.token), heroes, len(heroes))]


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
        return [
            Button(
                _("Defend {name} from {foe}").format(
                    name=text.clip(hero.name, 20), foe=text.clip(foe.name, 30)
                ),
                attack_commands.Defend(foe.number, tracker.token, who=hero.number),
                "primary",
            )
            for foe, hero in tracker.undefended[:DEFENSES]
        ]

    def turn_buttons(self, tracker: Tracker, current: Character, end_turn: Button) -> list[Block]:
        """Offer victims and defenses on an enemy's turn, and attacks and macros on a player's."""
        if current.is_npc and not current.is_foe:
            return [small(_("The GM plays this ally, and deals their damage with /damage.")), [end_turn]]
        if current.is_npc:
            defend = Button(_("Defend"), attack_commands.Defend(current.number, tracker.token), "primary")
            anyone = any(not each.is_npc for each in tracker.combatants)
            unasked = [defend] if anyone and current.able and not tracker.fight.attacks else []
            return [self.defense_buttons(tracker), *_victims_menu(tracker), [*unasked, end_turn]]
        foes = [each for each in tracker.combatants if each.is_foe and each.able]
        spells = _macro_buttons(tracker, current, foes)
        if len(foes) > _ATTACK_BUTTONS:
            return [spells, menu(_("Attack"), attack_commands.AttackPicked(tracker.token), foes), [end_turn]]
        label = _("Attack {name}")
        attacks = [
            Button(
                label.format(name=text.clip(each.name, 30)),
                attack_commands.Attack(each.number, tracker.token),
            )
            for each in foes
        ]
        return [spells, [*attacks, end_turn]]


def _open_call(called: Called) -> Summary:
    words = md(_("The GM called for a roll of **{skill}**."), skill=term(called.record.value.skill))
    return Summary(words, call_messages.next_steps(called))


def _open_roll(rolled: Rolled) -> Summary:
    roll = rolled.record.value
    if roll.check.role == "defense":
        sentence = _("**{name}** has not yet taken the hit from {foe}.")
    elif not any(each.succeeded for each in (roll.check, *roll.against.values())):
        sentence = _("**{name}** missed {foe}, and the half damage from Dangerous is not applied yet.")
    else:
        sentence = _("**{name}** hit {foe}, and the damage is not applied yet.")
    words = md(sentence, name=rolled.name, foe=rolled.foe or _("an enemy"))
    return Summary(words, roll_messages.next_steps(rolled), _("Waiting for the attacker or a GM"))


VIEWS[RBF.key] = Views
views.register(Rolled, View(roll_messages.public, _open_roll, roll_messages.card))
views.register(SeveralRolls, View(roll_set_messages.public, in_full=roll_set_messages.in_full))
views.register(Called, View(call_messages.show, _open_call, call_messages.in_full, needed_for_play=True))
