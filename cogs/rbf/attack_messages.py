"""How an enemy's action looks, and the form for any action."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.core.entities import Character
from bot.services.core.game_hooks import Attack
from bot.services.rbf.threats import Threatened
from cogs.actions import turn_messages
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.rbf import attack_commands
from cogs.ui.markup import Md, lines, md, quoted, small
from cogs.ui.message import Button, Message, Tone
from cogs.ui.views import Summary
from rules import limits, text
from rules.house_rules import House
from rules.language import _, term
from rules.rbf import weapons
from rules.rbf.sheet import Sheet
from rules.sheets.builder_steps import Blank, Form


def other_form(actor: Character, people: Sequence[Character], house: House) -> Form:
    """Ask for any action. A Ranger can also attack with a skill, and a mage put a spell together."""
    sheet, actions = actor.sheet, turn_messages.actions_of(actor)
    spells = weapons.spell_skills(sheet) if isinstance(sheet, Sheet) else []
    skills = [*spells, *weapons.skills(sheet, house)] if isinstance(sheet, Sheet) else []
    blanks = [
        turn_messages.pick("skill", _("Action"), actions | {name: term(name) for name in skills}),
        turn_messages.targets(people),
        turn_messages.edge(),
    ]
    if spells:
        blanks.append(Blank("energy", _("Energy, for a spell that is not saved"), 9, False))
        blanks.append(Blank("damage", _("Its damage"), limits.AMOUNT_TEXT, False))
    return Form("action", _("{name} acts").format(name=actor.name), blanks)


def defense_buttons(waiting: Sequence[Attack], turn: str = "") -> list[Button]:
    """Offer each victim a roll against what they are attacked with."""
    said = _("Defend {name} from {foe}")
    return [
        Button(
            said.format(name=text.clip(each.victim.name, 20), foe=text.clip(each.name or each.foe.name, 30)),
            attack_commands.Defend(each.foe.number, turn, each.victim.number, each.record),
            "primary",
        )
        for each in waiting[: tracker_messages.DEFENSES]
    ]


def _deed(state: Threatened) -> Md:
    threat, names = state.record.value, text.listing(each.name for each in state.targets)
    if threat.void or not names:
        return md(_("The attack by **{foe}** was called off."), foe=state.foe.name)
    said = _("**{foe}** uses {action} on {names}.") if threat.name else _("**{foe}** attacks {names}.")
    return lines(md(said, foe=state.foe.name, action=threat.name, names=names), small(quoted(threat.note)))


def summary(state: Threatened) -> Summary:
    """Put an enemy's action in a line, with the buttons that answer it."""
    call_off = Button(_("Call off (GM)"), attack_commands.CallOffThreat(state.record.number))
    buttons = [*defense_buttons(state.waiting), call_off] if state.is_open else []
    return Summary(_deed(state), buttons, gm_only=not state.waiting)


def show(state: Threatened) -> Message:
    """Show an enemy's action out of its turn, and ask each target's player to defend."""
    words, buttons = summary(state)[:2]
    defense = state.record.value.defense
    asked = lines(words, tracker_messages.attacks(state.waiting), small(defense and term(defense)))
    return Message(
        [asked, buttons], Tone.WAITING if state.waiting else Tone.PLAIN, subject=state.record.reference
    )


def made(state: Threatened) -> list[Message]:
    """Show a new action to the table or, where the tracker will, only to the GM."""
    assert state.receipt is not None
    if not state.record.value.turn:
        players = tuple(filter(None, (each.victim.owner_id for each in state.waiting)))
        return [replace(show(state), pings=players)]
    left = (change for line in state.receipt.lines for change in line.secret)
    done = receipts.show(
        state.receipt, details=lines(_deed(state), small(*left, state.record.value.results.amount.working))
    )
    return [replace(done, private=True, replaces=True)]
