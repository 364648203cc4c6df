"""What Attack and Defend answer: the roll, or the question that must come first."""

from bot.services.rbf.attacks import Aiming, Beyond, Caster, Defenders, SkillNeeded
from bot.services.rbf.posted_rolls import Rolled
from cogs.fights import tracker_messages
from cogs.rbf import attack_commands, roll_messages
from cogs.ui.markup import lines, md, quoted, small
from cogs.ui.message import CHOICES, Dialog, Message, Reply, Select, Tone, private
from cogs.ui.respond import confirm
from rules import text
from rules.builder_steps import Blank, Form
from rules.language import _, term

Question = Beyond | SkillNeeded


def _spell_form(caster: Caster) -> Dialog:
    blanks = [
        Blank("skill", _("Skill"), default=caster.skills[0], options=caster.skills[:CHOICES]),
        Blank("energy", _("Energy to spend"), 9, False),
        Blank("damage", _("The damage of a hit"), 9, False),
    ]
    action = attack_commands.Cast(caster.number, caster.foe.number, caster.tap.turn, caster.tap.after)
    return Dialog(Form("spell", _("Attack {name}").format(name=caster.foe.name), blanks), action)


def _who_defends(found: Defenders) -> Message:
    return private(
        md(_("Who defends against **{name}**?"), name=found.foe.name),
        tracker_messages.menu(
            _("Defender"), attack_commands.DefendPicked(found.foe.number, found.turn), found.heroes
        ),
    )


def _which_skill(needed: SkillNeeded) -> Message:
    """Ask for a weapon's skill."""
    action = attack_commands.GiveWeaponSkill(needed.plan.who, text.checksum(needed.weapon))
    then = _("I will keep the answer. Then make the attack again.")
    asked = md(_("Which skill does **{weapon}** use?"), weapon=needed.weapon)
    return private(
        lines(asked, then, small(quoted(needed.plan.extras.note or ""))),
        Select(_("Skill"), action, {skill: (term(skill), "") for skill in needed.skills}),
        tone=Tone.WAITING,
        replaces=True,
    )


def question(asked: Question) -> Message:
    """Ask what must be settled before the dice are thrown."""
    if isinstance(asked, SkillNeeded):
        return _which_skill(asked)
    kind = attack_commands.Attack if asked.role == "attack" else attack_commands.Defend
    return confirm(str(asked), kind(asked.foe, asked.tap.turn, asked.tap.after, asked.who))


def macro_question(asked: Beyond | Aiming, who: int, checksum: int, like: int) -> Message:
    """Ask whether a macro is to make a further attack, or whom it is aimed at."""
    action = attack_commands.MacroAttack(who, checksum, asked.tap.turn, asked.tap.after, like)
    if isinstance(asked, Beyond):
        return confirm(_("That is a further attack, or one out of turn. Make it anyway?"), action)
    return private(
        md(_("Who is **{macro}** aimed at? Pick one or several."), macro=term(asked.name)),
        tracker_messages.menu(_("Targets"), action, asked.foes, len(asked.foes)),
        replaces=True,
    )


def from_tracker(result: Rolled | Caster | Defenders) -> Reply:
    """Show the roll, or ask what one click could not settle."""
    match result:
        case Caster():
            return _spell_form(result)
        case Defenders():
            return _who_defends(result)
    return roll_messages.made(result)
