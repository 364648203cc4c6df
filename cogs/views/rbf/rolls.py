"""How a roll looks. Against an enemy, nothing shows its TN or its damage."""

from dataclasses import replace

from bot.services.core.ledger import Receipt
from bot.services.core.record_types import CheckRoll, DiceRoll
from bot.services.rbf.checks import CardSkill, Rolled
from cogs.ui.markup import Md, bold, join, lines, md, member, quoted, small
from cogs.ui.message import Button, Message, Part, Post, Tone, in_place, private
from cogs.views import receipts
from rules import odds, text
from rules.dice import Throw
from rules.faith.catalogue import ATTRIBUTES
from rules.language import N_, _
from rules.rbf.checks import Check
from rules.rbf.sheet import FEATURES

_TRAITS = {
    "Warrior": "a hit also brings a free technique, 1-turn condition or minor effect.",
    "Dangerous": "a basic miss still does half damage.",
    "Determination": "you may choose a partial success instead, at a cost or with a complication.",
}
# With no TN the outcome is the GM's to tell, so a trait is only a reminder.
_REMINDERS = {
    "Warrior": "Warrior: free technique on a hit",
    "Dangerous": "Dangerous: half damage on a miss",
    "Determination": "Determination: a failure can partly succeed",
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


def _faces(throw: Throw) -> Md:
    faces = (md("{}" if kept else "~~{}~~", face) for face, kept in zip(throw.faces, throw.kept, strict=True))
    return md("({})", join(faces, ", "))


def _signed(value: int) -> str:
    return f"{'−' if value < 0 else '+'} {abs(value):,}"


def _tone(success: bool | None) -> Tone:
    return Tone.PLAIN if success is None else Tone.GOOD if success else Tone.BAD


def edge(check: Check) -> str:
    """Write `2 advantages`, or nothing."""
    return text.count(abs(check.edge), "advantage" if check.edge > 0 else "disadvantage") * bool(check.edge)


def working(check: Check) -> Md:
    """Show every die, and each modifier by name."""
    modifiers = [*check.modifiers, *([("XP", check.plus_ones)] if check.plus_ones else [])]
    return join([check.pool, _faces(check.throw), *(f"{_signed(v)} {name}" for name, v in modifiers)], " ")


def plain(roll: DiceRoll, roller: int | None) -> Message:
    """Show plain dice."""
    dice = roll.plain
    outcome = {None: "", True: "Success", False: "Failure"}[dice.success]
    terms = [
        md("{} {}", f"{'−' if t.negative else '+' * bool(at)} {len(t.faces)}d{t.sides}".strip(), _faces(t))
        for at, t in enumerate(dice.throws)
    ]
    words = lines(
        md("## {}", join([f"{dice.total:,}", outcome])),
        join([*terms, _signed(dice.constant) * bool(dice.constant)], " "),
        small(member(roller), dice.expression, dice.tn and f"TN {dice.tn:,}", quoted(roll.note)),
    )
    return Message([words], _tone(dice.success), private=roll.secret)


def _verdict(roll: CheckRoll) -> str:
    outcome = roll.check.outcome
    if outcome and roll.foe and roll.check.role == "attack":
        return _(_ATTACK_OUTCOMES[outcome])
    return (outcome or "").capitalize()


def _burn_buttons(rolled: Rolled, roll: CheckRoll) -> list[Button]:
    check, reroll, plus = roll.check, "", ""
    if check.tn is not None and not roll.foe:
        short = check.tn - check.total
        reroll = f", {odds.percent(check.chance(check.tn))}"
        plus = ", 100%" if short <= 1 else f", needs {short:,}"
    labels = {"reroll": f"Reroll (1 XP{reroll})", "plus_one": f"+1 (1 XP{plus})"}
    at = ("burn", rolled.record.number, rolled.record.row.revision)
    return [Button(labels[use], (*at, use)) for use in rolled.burns]


def _damage_button(rolled: Rolled, roll: CheckRoll, *apart: int) -> list[Button]:
    at, check = (rolled.record.number, rolled.record.row.revision, *apart), roll.check
    if not roll.damage_due or rolled.victim_gone:
        return []
    if not roll.damage:
        return [Button("Apply damage…", ("roll_damage_form", *at), "danger")]
    label = "Take the hit" if check.role == "defense" else f"Apply {check.damage(roll.damage):,} damage"
    return [Button(label, ("roll_damage", *at), "danger")]


def next_steps(rolled: Rolled) -> list[Button]:
    """Give the buttons that settle a roll's damage from another message, which they leave in place."""
    record, roll = rolled.record, rolled.record.value
    if not (isinstance(roll, CheckRoll) and roll.damage_due):
        return []
    label = _("Waive (GM)") if roll.check.role == "defense" else _("Waive")
    return [
        *_damage_button(rolled, roll, 1),
        Button(label, ("roll_waive", record.number, record.row.revision)),
    ]


def _changes(receipt: Receipt) -> list[str]:
    return [each for line in receipt.lines for each in (*line.changes, line.remark) if each]


def _cost(rolled: Rolled) -> Md:
    if rolled.cost is None:
        return Md()
    return small(*_changes(rolled.cost), _("entry {number}").format(number=rolled.cost.number))


def _undo_cost(rolled: Rolled) -> list[Button]:
    return receipts.undo_button(rolled.cost) if rolled.cost and rolled.current else []


def _aftermath(rolled: Rolled, roll: CheckRoll) -> Md:
    """Say what became of the damage, and whose it was to take."""
    victim = rolled.name if roll.check.role == "defense" else rolled.foe
    if roll.applied and rolled.hit and (changes := _changes(rolled.hit)):
        return md("**{}**: {}", victim, join(changes))
    if roll.applied:
        return md(_("The hit on **{name}** has been applied."), name=victim)
    if rolled.victim_gone and (roll.waived or roll.damage_due):
        return md(_("**{name}** left before the damage was applied."), name=victim)
    return md(_("The damage to **{name}** was waived."), name=victim) if roll.waived else Md()


def _taken_back(rolled: Rolled, roll: CheckRoll) -> Message:
    words = _("**{name}**’s {skill} roll was taken back, with its cost. It no longer counts.")
    return Message([md(words, name=rolled.name, skill=roll.check.skill)], private=roll.secret)


def _check(rolled: Rolled, roll: CheckRoll) -> Message:
    if roll.void:
        return _taken_back(rolled, roll)
    check, record = roll.check, rolled.record
    if roll.foe:
        aim = f"{'attacks' if check.role == 'attack' else 'defends against'} {rolled.foe or 'an enemy'}"
    else:
        aim = f"rolls {check.skill}" + (f" against TN {check.tn:,}" if check.tn else "")
    extreme = {"high": "critical if it succeeds", "low": "critical if it fails", None: ""}[check.extreme]
    words = lines(
        md("## {}", join([f"{check.total:,}", _verdict(roll)])),
        join([bold(rolled.name), aim, roll.weapon and f"with {roll.weapon}"], " "),
        working(check),
        bold(_(_EXTRAS[check.role, roll.extra])) if check.role and roll.extra else "",
        *(md("**{}**: {}", trait, _TRAITS[trait]) for trait in check.triggered if check.outcome),
        _aftermath(rolled, roll),
        small(
            check.skill * bool(roll.foe and check.modifiers[0][0] != check.skill),
            edge(check),
            check.rerolls and text.count(check.rerolls, "reroll"),
            *(FEATURES[key].name for key in check.features),
            *([] if check.outcome else [extreme, *(_REMINDERS[t] for t in check.triggered)]),
            quoted(roll.note),
        ),
        _cost(rolled),
    )
    features = [
        Button(
            FEATURES[key].name + f" ({text.clip(user.name, 30)})" * (user.number != record.row.character),
            ("feature", record.number, record.row.revision, key, user.number),
            "primary",
        )
        for key, user in rolled.offers[:15]
    ]
    buttons = _damage_button(rolled, roll) + _burn_buttons(rolled, roll) + features + _undo_cost(rolled)
    return Message([words, buttons], _tone(check.succeeded if check.outcome else None), private=roll.secret)


def _void(rolled: Rolled) -> bool:
    return isinstance(rolled.record.value, CheckRoll) and rolled.record.value.void


def card(rolled: Rolled) -> Message:
    """Show a roll as it stands. The answer to a call is private, since the call's own message has it."""
    record, roll = rolled.record, rolled.record.value
    message = _check(rolled, roll) if isinstance(roll, CheckRoll) else plain(roll, record.row.member_id)
    reveal = [Button("Reveal", ("reveal", record.number))] if roll.secret and not _void(rolled) else []
    hidden = message.private or (isinstance(roll, CheckRoll) and roll.call is not None)
    return replace(message, blocks=[*message.blocks, reveal], private=hidden, subject=record.number)


def _stub(rolled: Rolled) -> Message:
    record = rolled.record
    who = bold(rolled.name) if rolled.name else member(record.row.member_id)
    if _void(rolled):
        return Message([md(_("{name}’s secret roll was taken back."), name=who)], subject=record.number)
    words = lines(md(_("{name} makes a secret roll."), name=who), _cost(rolled))
    buttons = [Button("Show me", ("peek", record.number)), Button("Reveal", ("reveal", record.number))]
    return Message([words, buttons], subject=record.number)


def public(rolled: Rolled) -> Message | None:
    """Give a roll's one public message: its card, a stub while it is secret, or none if it answers a call."""
    if rolled.record.value.secret:
        return _stub(rolled)
    return None if (message := card(rolled)).private else message


def _skill_for_cards(asked: CardSkill) -> Message:
    character, skill = asked.character, asked.skill
    buttons = [
        Button(f"{name} {character.sheet.attribute(name)}", ("declare", character.number, skill, name))
        for name in ATTRIBUTES
    ]
    words = lines(
        md("## {} {}", skill, character.sheet.skill(skill)),
        f"FAITH uses cards. Pick the attribute that {character.name} acts with, to confront the GM.",
        small("Against someone else, use /confront. If nobody opposes it, /act."),
    )
    return private(words, buttons[:3], buttons[3:])


def made(rolled: Rolled | CardSkill, deed: str = "") -> list[Message]:
    """Show a new roll and its cost, headed `deed` if given. Of a secret one, the table sees a stub."""
    if isinstance(rolled, CardSkill):
        return [_skill_for_cards(rolled)]
    messages = [card(rolled), _stub(rolled)] if rolled.record.value.secret else [card(rolled)]
    receipt = rolled.receipt
    if receipt is None or (rolled.cost and rolled.cost.number == receipt.number):
        return messages
    return [*messages, receipts.show(replace(receipt, headline=deed or receipt.headline))]


def news(rolled: Rolled) -> list[Message]:
    """Announce what a change to a roll cost or did, or say why there was none."""
    notice = [private(rolled.notice, tone=Tone.WAITING)] if rolled.notice else []
    return [*receipts.if_any(rolled.receipt), *notice]


def burnt(rolled: Rolled) -> list[Message]:
    """Show a roll that a command changed, at the foot of the channel, and announce what that cost."""
    return [card(rolled), *news(rolled)]


def amended(rolled: Rolled, *, privately: bool = False) -> list[Message]:
    """Show a changed roll on the clicked card, a private copy if `privately`, and announce the cost."""
    message = card(rolled)
    return [in_place(replace(message, private=message.private or privately)), *news(rolled)]


def revealed(rolled: Rolled, *, privately: bool) -> list[Part]:
    """Show a roll that is no longer secret. From a private card, it is posted once, and its stub goes."""
    post = [Post(rolled.record.number)] if privately and rolled.record.changed else []
    return [*amended(rolled, privately=privately), *post]
