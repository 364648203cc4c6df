"""How a roll looks. Against an enemy, nothing shows its TN."""

from dataclasses import replace

from bot.services.core.ledger import Receipt
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from cogs.actions import macro_commands
from cogs.actions.dice_messages import plain, show_faces, signed, tone_of
from cogs.drawing import advantages
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.rbf import attack_commands, burn_buttons, roll_commands
from cogs.ui.markup import Md, bold, join, lines, md, member, quoted, small
from cogs.ui.message import Button, Message, Part, Post, Tone, in_place, private
from rules import text
from rules.language import N_, _, figure, ngettext, term
from rules.rbf.checks import Check
from rules.rbf.sheet import FEATURES
from rules.rolls import odds

# How many of the enemies that a Warrior hit get a button for a condition.
_CONDITION_BUTTONS = 5
_REMINDERS = {
    "Warrior": N_("Warrior: free technique on a hit"),
    "Dangerous": N_("Dangerous: half damage on a miss"),
    "Determination": N_("Determination: a failure can partly succeed"),
}
_EXTREMES = {"high": N_("critical if it succeeds"), "low": N_("critical if it fails")}
_OUTCOMES = {
    "critical success": N_("Critical success"),
    "success": N_("Success"),
    "failure": N_("Failure"),
    "critical failure": N_("Critical failure"),
}
_ATTACK_OUTCOMES = {
    "critical success": N_("Critical hit"),
    "success": N_("Hit"),
    "failure": N_("Miss"),
    "critical failure": N_("Critical miss"),
}
_EXTRAS = {
    ("attack", "further"): N_("This is a further attack in the same turn."),
    ("attack", "out_of_turn"): N_("This attack is out of turn."),
    ("defense", "further"): N_("This is a further defense in the same turn."),
    ("defense", "out_of_turn"): N_("This defense is outside the enemy’s turn."),
}


def edges(check: Check) -> list[Md]:
    """Write the advantages or disadvantages that each condition gives."""
    return [md("{}: {}", term(name), advantages.label(count)) for name, count in check.edges]


def working(check: Check) -> Md:
    """Show every die, and each modifier by name."""
    modifiers = [*check.modifiers, *([("XP", check.plus_ones)] if check.plus_ones else [])]
    return join(
        [check.pool, show_faces(check.throw), *(f"{signed(v)} {term(name)}" for name, v in modifiers)], " "
    )


def _outcome(roll: CheckRoll, check: Check) -> str:
    return _((_ATTACK_OUTCOMES if roll.is_attack else _OUTCOMES)[check.outcome]) if check.outcome else ""


def _verdict(roll: CheckRoll) -> str:
    if len(roll.targets) > 1 and roll.is_attack:
        return roll.hits_in_words
    return _outcome(roll, roll.weakest)


def _burn_buttons(rolled: Rolled, check: Check) -> list[Button]:
    if (tn := rolled.known_tn) is None:
        labels = {"reroll": _("Reroll (1 XP)"), "plus_one": _("+1 (1 XP)")}
    else:
        short = tn - check.total
        plus_one = _("+1 (1 XP, 100%)") if short <= 1 else _("+1 (1 XP, needs {count:,})").format(count=short)
        reroll = _("Reroll (1 XP, {chance})").format(chance=odds.percent(check.chance(tn)))
        labels = {"reroll": reroll, "plus_one": plus_one}
    at = (rolled.record.number, rolled.record.revision)
    return [Button(labels[use], burn_buttons.BurnXp(*at, use)) for use in rolled.burns]


def _feature_buttons(rolled: Rolled) -> list[Button]:
    record, buttons = rolled.record, []
    for key, user in rolled.offers[:15]:
        label = term(FEATURES[key].name)
        if user.number != record.character:
            label = f"{label} ({text.clip(user.name, 30)})"
        buttons.append(
            Button(
                label, burn_buttons.UseFeature(record.number, record.revision, key, user.number), "primary"
            )
        )
    return buttons


def _damage_button(rolled: Rolled, roll: CheckRoll, *, apart: bool = False) -> list[Button]:
    at = (rolled.record.number, rolled.record.revision)
    if not rolled.may_apply:
        return []
    kind = attack_commands.AskDamage if roll.results.open_ended else attack_commands.ApplyDamage
    landing = {each.words for each in rolled.landing}
    if roll.results.open_ended:
        label = _("Apply damage… (GM)") if roll.is_defense else _("Apply damage…")
    elif len(landing) > 1:
        label = _("Apply the damage")
    else:
        said = _("Take {results}") if roll.is_defense and roll.results.damage else _("Apply {results}")
        label = said.format(results=landing.pop())
    keep = [Button(_("Apply, keep turn"), kind(*at, keep=True))] if rolled.on_turn and not apart else []
    return [Button(label, kind(*at, apart=apart), "danger" if roll.results.hurts else "success"), *keep]


def _follow_ups(rolled: Rolled, roll: CheckRoll) -> list[Button]:
    """Offer a Warrior's condition on each enemy that was hit, and to keep a spell for next time."""
    number, names = rolled.record.number, {each.number: text.clip(each.name, 30) for each in roll.targets}
    hit = [foe for foe, check in roll.against.items() if check.succeeded and "Warrior" in check.triggered]
    offered = [foe for foe in hit if foe not in rolled.gone] if rolled.may_inflict and not roll.waived else []
    buttons = [
        Button(
            _("Condition on {name}…").format(name=names[foe]) if names else _("Add a condition…"),
            burn_buttons.AskCondition(number, foe),
        )
        for foe in offered[:_CONDITION_BUTTONS]
    ]
    if roll.made_with and not rolled.roller_gone:
        buttons.append(Button(_("Save as macro"), macro_commands.AskMacroName(number)))
    return buttons


def next_steps(rolled: Rolled) -> list[Button]:
    """Give the buttons that settle a roll's damage from another message, which they leave in place."""
    record, roll = rolled.record, rolled.record.value
    if not rolled.may_waive:
        return []
    label = _("Waive (GM)") if roll.is_defense else _("Waive")
    return [
        *_damage_button(rolled, roll, apart=True),
        Button(label, attack_commands.Waive(record.number, record.revision)),
    ]


def _changes(receipt: Receipt) -> list[str]:
    return [each for line in receipt.lines for each in (*line.changes, line.remark) if each]


def _cost(rolled: Rolled) -> Md:
    if rolled.cost is None:
        return Md()
    return small(*_changes(rolled.cost), _("entry {number}").format(number=rolled.cost.number))


def _unless_cost(rolled: Rolled) -> Receipt | None:
    """Give this action's entry, unless the card has it as the roll's cost."""
    receipt, cost = rolled.receipt, rolled.cost
    return None if receipt and cost and cost.number == receipt.number else receipt


def _spent(rolled: Rolled, roll: CheckRoll) -> Receipt | None:
    """Give the entry for a burn or a feature that has just changed a public card."""
    return None if roll.applied or roll.waived or rolled.private else _unless_cost(rolled)


def _undo(rolled: Rolled, roll: CheckRoll) -> list[Button]:
    """Offer to take back the latest thing that the card shows."""
    latest = rolled.hit or _spent(rolled, roll) or (rolled.cost if rolled.current else None)
    return receipts.undo_button(latest) if latest else []


def _each_target(roll: CheckRoll) -> Md:
    """Say how it went for each target, with their own total and conditions where those differ."""
    rows = []
    for target in roll.targets:
        check, several = roll.against[target.number], len(roll.targets) > 1
        own = [term(each.name) for each in target.influences]
        working = f"{figure(check.total)} ({', '.join(own)})" if own else ""
        facts = [
            _outcome(roll, check) if several and roll.check.role == "attack" else "",
            working,
            target.result,
        ]
        rows.append(join([bold(text.clip(target.name, 30)), *facts]) if any(facts) else "")
    waived = _("The damage was waived.") if roll.results.hurts else _("The results were waived.")
    return lines(*rows, waived if roll.waived else "")


def _aftermath(rolled: Rolled, roll: CheckRoll) -> Md:
    """Say who took the damage, or why nobody did."""
    if roll.targets:
        return _each_target(roll)
    victim = rolled.name if roll.is_defense else rolled.foe
    if roll.applied and rolled.hit and (changes := _changes(rolled.hit)):
        return md("**{}**: {}", victim, join(changes))
    if roll.applied:
        return md(_("The hit on **{name}** has been applied."), name=victim)
    if roll.damage_due and not (rolled.record.owes_damage or rolled.victim_gone):
        return md(_("The damage to **{name}** is waived. It can still be applied."), name=victim)
    if rolled.victim_gone and (roll.waived or roll.damage_due):
        return md(_("**{name}** left before the damage was applied."), name=victim)
    waived = roll.waived and rolled.landing
    return md(_("The damage to **{name}** was waived."), name=victim) if waived else Md()


def _who_rolls(rolled: Rolled, roll: CheckRoll) -> Md:
    means = term(roll.macro or roll.weapon)
    if roll.is_defense:
        words = (
            _("**{name}** defends against {foe}’s {threat}")
            if roll.threat
            else _("**{name}** defends against {foe}")
        )
    elif roll.is_attack:
        words = _("**{name}** attacks {foe} with {weapon}") if means else _("**{name}** attacks {foe}")
    elif roll.foe:
        words = _("**{name}** rolls {skill} against {foe}")
    elif roll.targets and means:
        words = _("**{name}** uses {weapon} on {foe}")
    elif rolled.known_tn:
        words = _("**{name}** rolls {skill} against TN {tn:,}")
    else:
        words = _("**{name}** rolls {skill}")
    foe = text.listing((each.name for each in roll.targets), most=3) or rolled.foe or _("an enemy")
    skill, tn = term(roll.check.skill), rolled.known_tn
    return md(words, name=rolled.name, skill=skill, tn=tn, foe=foe, weapon=means, threat=roll.threat)


def _results(rolled: Rolled, roll: CheckRoll) -> str:
    """Show how an amount was thrown or, with no target to apply it to, all the results."""
    if roll.against:
        return roll.results.amount.working if rolled.landing else ""
    results = roll.check.results(roll.results)
    return join([results.words, results.amount.working])


def _small_print(roll: CheckRoll) -> Md:
    check = roll.check
    rerolls = ngettext("{count:,} reroll", "{count:,} rerolls", check.rerolls).format(count=check.rerolls)
    named = roll.is_attack or (roll.targets and not roll.foe)
    return small(
        term(check.skill) if roll.against and check.modifiers[0][0] not in (check.skill, "ally") else "",
        term(roll.weapon if named and roll.macro else "" if named else roll.macro),
        _("TN {tn:,}").format(tn=check.tn) if check.tn and roll.targets and not roll.foe else "",
        "" if [count for _name, count in check.edges] == [check.edge] else advantages.label(check.edge),
        *edges(check),
        rerolls if check.rerolls else "",
        *(term(FEATURES[key].name) for key in check.features),
        check.extreme and not check.outcome and _(_EXTREMES[check.extreme]),
        quoted(roll.note),
    )


def _check(rolled: Rolled, roll: CheckRoll) -> Message:
    if roll.void:
        said = _("**{name}**’s {skill} roll was taken back, with its cost. It no longer counts.")
        return Message([md(said, name=rolled.name, skill=term(roll.check.skill))])
    check, spent = roll.check, _spent(rolled, roll)
    traits = dict.fromkeys(trait for each in roll.against.values() or [check] for trait in each.triggered)
    hit = rolled.hit and small(rolled.hit.headline, _("entry {number}").format(number=rolled.hit.number))
    words = lines(
        md("## {}", join([figure(check.total), _verdict(roll)])),
        _who_rolls(rolled, roll),
        working(check),
        bold(_(_EXTRAS[check.role, roll.extra]))
        if check.role and roll.extra and (roll.is_attack or roll.is_defense)
        else "",
        _results(rolled, roll),
        _aftermath(rolled, roll),
        _small_print(roll),
        small(*(_(_REMINDERS[trait]) for trait in traits)),
        _cost(rolled),
        receipts.words(spent) if spent else "",
        hit,
        small(_("Applying it also ends your turn.") if rolled.on_turn and rolled.may_apply else ""),
    )
    changes = _burn_buttons(rolled, check) + _feature_buttons(rolled)
    # By now the tracker is off a phone's screen.
    missed = rolled.on_turn and not (rolled.may_apply or roll.applied)
    done = [tracker_messages.end_turn(roll.turn)] if missed else []
    buttons = _damage_button(rolled, roll) + changes + done + _follow_ups(rolled, roll) + _undo(rolled, roll)
    succeeded = any(each.succeeded for each in roll.against.values() or [check])
    return Message([words, buttons], tone_of(succeeded if check.outcome else None))


def card(rolled: Rolled) -> Message:
    """Show a roll as it is now."""
    record, roll = rolled.record, rolled.record.value
    message = _check(rolled, roll) if isinstance(roll, CheckRoll) else plain(roll, record.member_id)
    reveal = [Button(_("Reveal"), roll_commands.Reveal(record.number))] if rolled.may_reveal else []
    return replace(
        message, blocks=[*message.blocks, reveal], private=rolled.private, subject=record.reference
    )


def _stub(rolled: Rolled) -> Message:
    record = rolled.record
    who = bold(rolled.name) if rolled.name else member(record.member_id)
    if rolled.void:
        return Message([md(_("{name}’s secret roll was taken back."), name=who)], subject=record.reference)
    words = lines(md(_("{name} makes a secret roll."), name=who), _cost(rolled))
    buttons = [
        Button(_("Show me"), roll_commands.Peek(record.number)),
        Button(_("Reveal"), roll_commands.Reveal(record.number)),
    ]
    return Message([words, buttons], subject=record.reference)


def public(rolled: Rolled) -> Message | None:
    """Give a roll's one public message: its card, a stub while it is secret, or none if it answers a call."""
    if rolled.record.value.secret:
        return _stub(rolled)
    return None if rolled.private else card(rolled)


def made(rolled: Rolled) -> list[Message]:
    """Show a new roll and its cost. Of a secret one, the table sees a stub."""
    messages = [card(rolled), _stub(rolled)] if rolled.record.value.secret else [card(rolled)]
    return [*messages, *receipts.if_any(_unless_cost(rolled)), *receipts.if_any(rolled.turn_news)]


def news(rolled: Rolled) -> list[Message]:
    """Announce what a change to a roll cost or did, or say why there was none."""
    notice = [private(rolled.notice, tone=Tone.WAITING)] if rolled.notice else []
    return [*receipts.if_any(rolled.receipt), *receipts.if_any(rolled.turn_news), *notice]


def _beside_card(rolled: Rolled, *, privately: bool = False) -> list[Message]:
    """Announce what a card does not show the table itself."""
    return news(rolled if privately or rolled.private else replace(rolled, receipt=None))


def burnt(rolled: Rolled) -> list[Message]:
    """Show a roll that a command changed, at the foot of the channel, and announce what that cost."""
    return [card(rolled), *_beside_card(rolled)]


def amended(rolled: Rolled, *, privately: bool = False) -> list[Message]:
    """Show a changed roll on the clicked card, a private copy if `privately`, and announce the cost."""
    message = card(rolled)
    return [
        in_place(replace(message, private=message.private or privately)),
        *_beside_card(rolled, privately=privately),
    ]


def revealed(rolled: Rolled, *, privately: bool) -> list[Part]:
    """Show a roll that is no longer secret. From a private card, it is posted once, and its stub goes."""
    post = [Post(rolled.record.number)] if privately and rolled.record.changed else []
    return [*amended(rolled, privately=privately), *post]
