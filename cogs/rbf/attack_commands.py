"""RBF's rolls against an enemy."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.rbf import attacks, turns
from bot.services.rbf.attacks import Aiming, Beyond, Caster, Defenders, SkillNeeded, Tap
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from cogs import options
from cogs.log import receipts
from cogs.rbf import attack_messages, roll_messages
from cogs.ui import clicks, routes
from cogs.ui.message import Dialog, Message, Reply, closing
from cogs.ui.respond import Work, act, look
from cogs.ui.routes import Click, Interaction
from rules import limits, text
from rules.builder_steps import Blank, Form
from rules.language import _
from rules.macros import Macro
from rules.rbf.catalogue import Pool
from rules.rbf.checks import Ask
from rules.rbf.sheet import FeatureKey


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


class AttackCommands(commands.Cog):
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


class Attack(Click, name="attack"):
    """Attack from the tracker, or from the question that a further attack gets."""

    foe: int
    turn: str
    after: int | None = None
    who: int = 0

    async def run(self, interaction: Interaction) -> None:
        await _roll_or_ask(
            interaction,
            lambda t: attacks.attack_from_tracker(t, self.foe, Tap(self.turn, self.after), self.who),
        )


class AttackPicked(Click, name="attack_pick"):
    """Attack from the tracker's menu."""

    turn: str

    async def run(self, interaction: Interaction) -> None:
        await Attack(int(routes.picks(interaction)[0]), self.turn).run(interaction)


class Cast(Click, name="spell"):
    """Make the attack that a mage's form describes."""

    who: int
    foe: int
    turn: str
    after: int | None = None

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)

        async def work(table: GameTable) -> Rolled:
            energy = text.number(_("Energy"), form["energy"].strip() or "0")
            damage = text.number(_("Damage"), form["damage"].strip() or "0")
            spell = Macro(
                form["skill"],
                damage=limits.within(_("Damage"), damage, 0),
                energy=limits.within(_("Energy"), energy, 0),
            )
            ask, tap = Ask(spell.skill), Tap(self.turn, self.after)
            return await attacks.attack(
                table, self.who, self.foe, ask, Extras(), None, None, tap=tap, spell=spell
            )

        await _roll_or_ask(interaction, work)


class MacroAttack(Click, name="macro_attack"):
    """Attack with a macro from the tracker, or repeat the roll `like`. A menu gives the targets."""

    who: int
    checksum: int
    turn: str
    after: int | None = None
    like: int = 0

    async def run(self, interaction: Interaction) -> None:
        picked = [int(each) for each in routes.picks(interaction)]

        async def work(table: GameTable) -> Reply:
            try:
                result = await attacks.attack_with_macro(
                    table, self.who, self.checksum, Tap(self.turn, self.after), self.like, picked
                )
            except SkillNeeded as needed:
                return attack_messages.question(needed)
            except Beyond as beyond:
                return attack_messages.macro_question(beyond, self.who, self.checksum, self.like)
            if isinstance(result, Aiming):
                return attack_messages.macro_question(result, self.who, self.checksum, self.like)
            return _made(interaction, result)

        await act(interaction, work, lambda reply: reply)


class Defend(Click, name="defend"):
    """Defend from the tracker, or from the question that a further defense gets."""

    foe: int
    turn: str
    after: int | None = None
    who: int = 0

    async def run(self, interaction: Interaction) -> None:
        await _roll_or_ask(
            interaction,
            lambda t: attacks.defend_from_tracker(t, self.foe, Tap(self.turn, self.after), self.who),
        )


class DefendPicked(Click, name="defend_pick"):
    """Defend with whoever was picked."""

    foe: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        await Defend(self.foe, self.turn, who=int(routes.picks(interaction)[0])).run(interaction)


class AskDamage(Click, name="roll_damage_form"):
    """Ask for the damage of a roll that has none on record."""

    number: int
    revision: int
    apart: bool = False
    keep: bool = False

    async def run(self, interaction: Interaction) -> None:
        form = Form("damage", _("Apply damage"), [Blank("amount", _("The damage of a full hit"), 9)])
        await look(
            interaction,
            lambda t: attacks.owing(t, self.number),
            lambda _record: Dialog(form, ApplyDamage(self.number, self.revision, self.apart, self.keep)),
        )


class ApplyDamage(Click, name="roll_damage"):
    """Apply a roll's damage, from its card or its form or, with `apart`, from another message."""

    number: int
    revision: int
    apart: bool = False
    keep: bool = False

    async def run(self, interaction: Interaction) -> None:
        typed = routes.filled(interaction).get("amount")
        privately = clicks.in_private(interaction)

        async def work(table: GameTable) -> Rolled:
            full = text.number(_("Damage"), typed, 1) if typed else None
            return await attacks.apply_damage(table, self.number, self.revision, full)

        show = roll_messages.news if self.apart else partial(roll_messages.amended, privately=privately)
        await _settle(interaction, work, show, keep=self.keep)


class Waive(Click, name="roll_waive"):
    """Waive a roll's damage."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await _settle(interaction, lambda t: attacks.waive(t, self.number, self.revision), roll_messages.news)


class GiveWeaponSkill(Click, name="arm"):
    """Keep the skill picked for a weapon, whose name comes as a checksum."""

    who: int
    weapon: int

    async def run(self, interaction: Interaction) -> None:
        skill = routes.picks(interaction)[0]
        await act(
            interaction,
            lambda t: attacks.give_skill(t, self.who, self.weapon, skill),
            lambda given: [
                closing(_("The skill is kept. Now make the attack again.")),
                receipts.show(given[0]),
            ],
        )
