"""What RBF adds to the shared views."""

from bot.services.core.entities import Character
from bot.services.play.tracker import Tracker
from bot.services.rbf.checks import Rolled
from bot.services.rbf.group_checks import Called
from cogs.ui.markup import md
from cogs.ui.message import Block, Button, Message
from cogs.views.game_views import GameViews, Summary
from cogs.views.rbf import group_checks, rolls, sheet
from cogs.views.tracker import menu
from rules import text
from rules.language import _, term

_ATTACK_BUTTONS = 10


class Views(GameViews):
    """RBF's sheet, Attack and Defend, rolls and calls."""

    states = (Rolled, Called)
    needed_for_play = (Called,)
    identity = staticmethod(sheet.identity)
    numbers = staticmethod(sheet.numbers)
    sheet_buttons = staticmethod(sheet.buttons)

    def turn_buttons(self, tracker: Tracker, current: Character, end_turn: Button) -> list[Block]:
        """Offer Defend on an enemy's turn, and an attack on each enemy on a player's."""
        if current.is_npc:
            defend = Button(_("Defend"), ("defend", current.number, tracker.token), "primary")
            return [[defend, end_turn] if current.able else [end_turn]]
        foes = [each for each in tracker.combatants if each.is_npc and each.able]
        if len(foes) > _ATTACK_BUTTONS:
            return [menu(_("Attack"), ("attack_pick", tracker.token), foes), [end_turn]]
        label = _("Attack {name}")
        attacks = [
            Button(label.format(name=text.clip(each.name, 30)), ("attack", each.number, tracker.token))
            for each in foes
        ]
        return [[*attacks, end_turn]]

    def public(self, state: Rolled | Called) -> Message | None:
        """Show a call or a roll to everyone."""
        return group_checks.show(state) if isinstance(state, Called) else rolls.public(state)

    def private(self, state: Rolled | Called) -> Message | None:
        """Show a call, or the whole of a roll even if it is secret."""
        return group_checks.show(state) if isinstance(state, Called) else rolls.card(state)

    def summary(self, state: Rolled | Called) -> Summary:
        """Describe an open call, or a roll whose damage is not applied yet."""
        if isinstance(state, Called):
            words = md(_("The GM called for a **{skill}** roll."), skill=term(state.record.value.skill))
            return Summary(words, group_checks.next_steps(state))
        if state.record.value.check.role == "defense":
            sentence = _("**{name}** has not yet taken the hit from {foe}.")
        else:
            sentence = _("**{name}** hit {foe}, and the damage is not applied yet.")
        words = md(sentence, name=state.name, foe=state.foe or _("an enemy"))
        return Summary(words, rolls.next_steps(state), _("Waiting for the attacker or a GM"))
