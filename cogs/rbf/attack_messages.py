"""What Attack and Defend answer: the roll, or the question that must come first."""

from bot.services.core.ledger import Receipt
from bot.services.rbf.attacks import Aiming, Beyond, Caster, Defenders, SkillNeeded, Tap
from bot.services.rbf.posted_rolls import Rolled
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.rbf import roll_messages
from cogs.ui import routes
from cogs.ui.markup import lines, md, quoted, small
from cogs.ui.message import CHOICES, Action, Dialog, Message, Reply, Select, Tone, closing, confirm, private
from rules import text
from rules.builder_steps import Blank, Form
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf.sheet import FEATURES

Question = Beyond | SkillNeeded
# A button's `after` while its roll has not been agreed.
UNASKED = -1
_LONGEST_ID, _HIGHEST_CAMPAIGN = 90, 2**31


def _carried(tap: Tap) -> Action:
    return tap.turn, UNASKED if tap.after is None else tap.after


def _spell_form(caster: Caster) -> Dialog:
    blanks = [
        Blank("skill", _("Skill"), default=caster.skills[0], options=caster.skills[:CHOICES]),
        Blank("energy", _("Energy to spend"), 9, False),
        Blank("damage", _("The damage of a hit"), 9, False),
    ]
    action = ("spell", caster.number, caster.foe.number, *_carried(caster.tap))
    return Dialog(Form("spell", _("Attack {name}").format(name=caster.foe.name), blanks), action)


def _who_defends(found: Defenders) -> Message:
    return private(
        md(_("Who defends against **{name}**?"), name=found.foe.name),
        tracker_messages.menu(_("Defender"), ("defend_pick", found.foe.number, found.turn), found.heroes),
    )


def _which_skill(needed: SkillNeeded) -> Message:
    """Ask for a weapon's skill. The menu's id carries the attack on, unless that has no room for it."""
    plan, ask = needed.plan, needed.plan.ask
    keep: Action = ("arm", plan.who, text.checksum(needed.weapon))
    aim = (
        plan.foe,
        *_carried(plan.tap),
        int(plan.weapon_named),
        text.checksum(ask.skill) if ask.skill else 0,
    )
    numbers = (ask.advantage, ask.disadvantage, ask.bonus, plan.extras.energy or 0, plan.damage or 0)
    action: Action = (*keep, *aim, *numbers, ask.pool or "", [None, *FEATURES].index(ask.feature))
    then = _("I will keep the answer, and roll the attack.")
    if plan.extras.note or not plan.simple or len(routes.address(action, _HIGHEST_CAMPAIGN)) > _LONGEST_ID:
        action, then = keep, _("I will keep the answer. Then send your /attack again.")
    asked = md(_("Which skill does **{weapon}** use?"), weapon=needed.weapon)
    return private(
        lines(asked, then, small(quoted(plan.extras.note or ""))),
        Select(_("Skill"), action, {skill: (term(skill), "") for skill in needed.skills}),
        tone=Tone.WAITING,
        replaces=True,
    )


def question(asked: Question) -> Message:
    """Ask what must be settled before the dice are thrown."""
    if isinstance(asked, SkillNeeded):
        return _which_skill(asked)
    route = "attack" if asked.role == "attack" else "defend"
    return confirm(str(asked), (route, asked.foe, *_carried(asked.tap), asked.who))


def macro_question(asked: Beyond | Aiming, who: int, checksum: int, like: int) -> Message:
    """Ask whether a macro is to make a further attack, or whom it is aimed at."""
    action = ("macro_attack", who, checksum, *_carried(asked.tap), like)
    if isinstance(asked, Beyond):
        return confirm(_("That is a further attack, or one out of turn. Make it anyway?"), action)
    return private(
        md(_("Who is **{macro}** aimed at? Pick one or several."), macro=term(asked.name)),
        tracker_messages.menu(_("Targets"), action, asked.foes, len(asked.foes)),
        replaces=True,
    )


def armed(receipt: Receipt, outcome: Rolled | RuleError | None) -> list[Message]:
    """Announce a weapon's skill, and show what came of the attack that waited for it."""
    if isinstance(outcome, Rolled):
        return [*receipts.confirmed(receipt), *roll_messages.made(outcome)]
    if isinstance(outcome, SkillNeeded):
        return [question(outcome), receipts.show(receipt)]
    kept = _("The skill is kept. Send your /attack again.")
    if outcome:
        kept = lines(_("The skill is kept, but nothing was rolled."), str(outcome))
    return [closing(kept), receipts.show(receipt)]


def from_tracker(result: Rolled | Caster | Defenders) -> Reply:
    """Show the roll, or ask what one click could not settle."""
    match result:
        case Caster():
            return _spell_form(result)
        case Defenders():
            return _who_defends(result)
    return roll_messages.made(result)


def reminder(rolled: Rolled | None) -> list[Message]:
    """Point to a roll whose damage nobody applied."""
    if rolled is None:
        return []
    words = _("**{name}**’s last roll against {foe} has damage that is not applied. Its button still works.")
    return [private(md(words, name=rolled.name, foe=rolled.foe), tone=Tone.WAITING)]
