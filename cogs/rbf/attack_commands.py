"""RBF's rolls against an enemy."""

import typing
from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.rbf import attacks, checks, turns
from bot.services.rbf.attacks import Aiming, Beyond, Caster, Defenders, SkillNeeded, Tap
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from cogs.log import receipts
from cogs.rbf import attack_messages, roll_messages
from cogs.rbf.attack_messages import UNASKED
from cogs.ui import clicks, options, routes
from cogs.ui.message import Dialog, Message, Reply, closing
from cogs.ui.respond import Work, act, look
from cogs.ui.routes import Interaction, route
from rules import limits, text
from rules.builder_steps import Blank, Form
from rules.errors import RuleError
from rules.language import _
from rules.macros import Macro
from rules.rbf.catalogue import Pool
from rules.rbf.checks import Ask
from rules.rbf.sheet import FEATURES, FeatureKey


def _tap(turn: str, after: int = UNASKED) -> Tap:
    return Tap(turn, None if after == UNASKED else after)


def _made(interaction: Interaction, rolled: Rolled) -> list[Message]:
    """Show a roll, and close the private question that led to it."""
    return [*([closing(_("Done."))] if clicks.in_private(interaction) else []), *roll_messages.made(rolled)]


async def _roll_or_ask(interaction: Interaction, work: Work[Rolled | Caster | Defenders]) -> None:
    """Show a roll, or ask what must be settled first. The last defense can end the enemies' turn."""

    async def tried(table: GameTable) -> Reply:
        try:
            result = await work(table)
        except (Beyond, SkillNeeded) as question:
            return attack_messages.question(question)
        if not isinstance(result, Rolled):
            return attack_messages.from_tracker(result)
        defended = result.record.value.check.role == "defense"
        news = await turns.end_if_done(table, result.record) if defended else None
        return [*_made(interaction, result), *receipts.if_any(news)]

    await act(interaction, tried, lambda reply: reply)


async def _settle(
    interaction: Interaction,
    work: Work[Rolled],
    show: Callable[[Rolled], list[Message]],
    *,
    keep: bool = False,
) -> None:
    """Settle a roll's damage and, unless the turn is to be kept, end a turn that this finishes."""

    async def both(table: GameTable) -> Reply:
        rolled = await work(table)
        news = None if keep or not rolled.receipt else await turns.end_if_done(table, rolled.record)
        return [*show(rolled), *receipts.if_any(news)]

    await act(interaction, both, lambda reply: reply)


class Attacks(commands.Cog):
    """Checks that someone else sets the TN of."""

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: options.Enemy,
        skill: options.Skill | None = None,
        weapon: options.Weapon | None = None,
        damage: options.Amount | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        bonus: options.Signed = 0,
        energy: options.Amount | None = None,
        dice: Pool | None = None,
        feature: FeatureKey | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Attack an enemy of the fight (RBF).

        Args:
            target: The enemy, several with commas, or a group such as thugs
            skill: A skill or a macro; the weapon's, or your best, if left out
            weapon: A weapon from the inventory; your best if left out
            damage: The damage of a hit; the weapon's if left out
        """

        async def work(table: GameTable) -> Rolled:
            ask = Ask(skill or "", None, advantage, disadvantage, bonus, dice, feature)
            return await attacks.attack(
                table, character, target, ask, Extras(note, energy=energy), weapon, damage
            )

        await _roll_or_ask(interaction, work)

    @app_commands.command()
    async def defend(
        self,
        interaction: Interaction,
        attacker: options.Enemy,
        skill: options.Skill | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        bonus: options.Signed = 0,
        feature: FeatureKey | None = None,
        dice: Pool | None = None,
        energy: options.Amount | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Defend against an enemy's attack (RBF).

        Args:
            attacker: The enemy
            skill: A skill or a macro; your best Defense skill if left out
        """

        async def work(table: GameTable) -> Rolled:
            ask = Ask(skill or "", None, advantage, disadvantage, bonus, dice, feature)
            return await attacks.defend(table, character, attacker, ask, Extras(note, energy=energy))

        await _roll_or_ask(interaction, work)


@route("attack")
async def attack(
    interaction: Interaction, foe: int, turn: str = "", after: int = UNASKED, who: int = 0
) -> None:
    """Attack from the tracker, or from the question that a further attack gets."""
    await _roll_or_ask(interaction, lambda t: attacks.attack_from_tracker(t, foe, _tap(turn, after), who))


@route("attack_pick")
async def attack_picked(interaction: Interaction, turn: str = "") -> None:
    """Attack from the tracker's menu."""
    await attack(interaction, int(routes.picks(interaction)[0]), turn)


@route("spell")
async def cast(interaction: Interaction, who: int, foe: int, turn: str = "", after: int = UNASKED) -> None:
    """Make the attack that a mage's form describes."""
    form = routes.filled(interaction)

    async def work(table: GameTable) -> Rolled:
        energy = text.number(_("Energy"), form["energy"].strip() or "0")
        damage = text.number(_("Damage"), form["damage"].strip() or "0")
        spell = Macro(
            form["skill"],
            damage=limits.within(_("Damage"), damage, 0),
            energy=limits.within(_("Energy"), energy, 0),
        )
        ask, tap = Ask(spell.skill), _tap(turn, after)
        return await attacks.attack(table, who, foe, ask, Extras(), None, None, tap=tap, spell=spell)

    await _roll_or_ask(interaction, work)


@route("macro_attack")
async def macro_attack(
    interaction: Interaction, who: int, checksum: int, turn: str = "", after: int = UNASKED, like: int = 0
) -> None:
    """Attack with a macro from the tracker, or repeat the roll `like`. A menu gives the targets."""
    picked = [int(each) for each in routes.picks(interaction)]

    async def work(table: GameTable) -> Reply:
        try:
            result = await attacks.attack_with_macro(table, who, checksum, _tap(turn, after), like, picked)
        except SkillNeeded as needed:
            return attack_messages.question(needed)
        except Beyond as beyond:
            return attack_messages.macro_question(beyond, who, checksum, like)
        if isinstance(result, Aiming):
            return attack_messages.macro_question(result, who, checksum, like)
        return _made(interaction, result)

    await act(interaction, work, lambda reply: reply)


@route("arm")
async def arm(
    interaction: Interaction,
    who: int,
    weapon: int,
    foe: int = 0,
    turn: str = "",
    after: int = UNASKED,
    named: int = 0,
    skill: int = 0,
    advantage: int = 0,
    disadvantage: int = 0,
    bonus: int = 0,
    energy: int = 0,
    damage: int = 0,
    pool: str = "",
    feature: int = 0,
) -> None:
    """Keep the skill picked for a weapon, and make the attack that waited for it. Names come as checksums."""

    async def work(table: GameTable) -> tuple[Receipt, Rolled | RuleError | None]:
        receipt, name = await attacks.give_skill(table, who, weapon, routes.picks(interaction)[0])
        if not foe:
            return receipt, None
        try:
            asked = checks.skill_of(table, await table.character(who), skill) if skill else ""
            dice, used = typing.cast("Pool | None", pool or None), [None, *FEATURES][feature]
            ask, extras = Ask(asked, None, advantage, disadvantage, bonus, dice, used), Extras(energy=energy)
            held, tap = name if named else None, _tap(turn, after)
            return receipt, await attacks.attack(table, who, foe, ask, extras, held, damage or None, tap=tap)
        except RuleError as refusal:
            # The answer is worth keeping, even if the moment for the attack has passed.
            return receipt, refusal

    await act(interaction, work, lambda done: attack_messages.armed(*done))


@route("defend")
async def defend(
    interaction: Interaction, foe: int, turn: str = "", after: int = UNASKED, who: int = 0
) -> None:
    """Defend from the tracker, or from the question that a further defense gets."""
    await _roll_or_ask(interaction, lambda t: attacks.defend_from_tracker(t, foe, _tap(turn, after), who))


@route("defend_pick")
async def defend_picked(interaction: Interaction, foe: int, turn: str = "") -> None:
    """Defend with whoever was picked."""
    await defend(interaction, foe, turn, who=int(routes.picks(interaction)[0]))


@route("roll_damage_form")
async def damage_form(
    interaction: Interaction, number: int, revision: int, apart: int = 0, keep: int = 0
) -> None:
    """Ask for the damage of a roll that has none on record."""
    form = Form("damage", _("Apply damage"), [Blank("amount", _("The damage of a full hit"), 9)])
    await look(
        interaction,
        lambda t: attacks.owing(t, number),
        lambda _record: Dialog(form, ("roll_damage", number, revision, apart, keep)),
    )


@route("roll_damage")
async def apply_damage(
    interaction: Interaction, number: int, revision: int, apart: int = 0, keep: int = 0
) -> None:
    """Apply a roll's damage, from its card or its form or, with `apart`, from another message."""
    typed = routes.filled(interaction).get("amount")
    privately = clicks.in_private(interaction)

    async def work(table: GameTable) -> Rolled:
        full = text.number(_("Damage"), typed, 1) if typed else None
        return await attacks.apply_damage(table, number, revision, full)

    show = roll_messages.news if apart else partial(roll_messages.amended, privately=privately)
    await _settle(interaction, work, show, keep=bool(keep))


@route("roll_waive")
async def waive(interaction: Interaction, number: int, revision: int) -> None:
    """Waive a roll's damage."""
    await _settle(interaction, lambda t: attacks.waive(t, number, revision), roll_messages.news)
