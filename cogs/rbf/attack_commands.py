"""RBF's ways into an action, its defenses, and the buttons that apply a roll."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.services.actions import uses
from bot.services.core.game_table import GameTable
from bot.services.rbf import attacks, defenses, outcomes, threats, turns
from bot.services.rbf.defenses import FurtherDefense, Tap
from bot.services.rbf.posted_rolls import Rolled
from cogs import options
from cogs.actions import turn_messages, use_commands
from cogs.log import receipts
from cogs.rbf import attack_messages, roll_messages
from cogs.ui import clicks, routes
from cogs.ui.message import Dialog, Message, Reply, closing
from cogs.ui.respond import Work, act, confirm, look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.actions import amounts
from rules.actions.action import Action
from rules.language import _
from rules.rbf.catalogue import Pool
from rules.rbf.sheet import FeatureKey
from rules.sheets.builder_steps import Blank, Form


async def _settle(
    interaction: Interaction,
    work: Work[Rolled],
    show: Callable[[Rolled], list[Message]],
    *,
    keep: bool = False,
) -> None:
    """Settle a roll's results and, unless the turn is to be kept, end a turn that this finishes."""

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
        damage: options.Dice | None = None,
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
            weapon: A weapon from the inventory; the one you used last if left out
            damage: The damage of a hit, as a number or dice; it adds to a macro's
        """

        async def work(table: GameTable) -> object:
            given = Action(
                skill or "", "", weapon or "", amounts.read(damage or 0), energy=energy or 0, note=note or ""
            )
            given = replace(given, advantage=advantage, disadvantage=disadvantage, bonus=bonus)
            return await attacks.typed(
                table, character, target, given, **options.given(dice=dice, feature=feature)
            )

        await use_commands.run(interaction, work)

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
            skill: A skill or a macro; the one you chose last, or Dodge, if left out
        """
        given = Action(
            skill or "", energy=energy or 0, advantage=advantage, disadvantage=disadvantage, bonus=bonus
        )
        given, chosen = replace(given, note=note or ""), options.given(dice=dice, feature=feature)
        await use_commands.run(
            interaction, lambda t: defenses.defend(t, character, attacker, given, None, **chosen)
        )


class AskOther(Click, name="other_form"):
    """Ask for any action, its targets, and its advantage and bonus."""

    who: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        async def form(table: GameTable) -> Dialog:
            actor, people = await uses.choices(table, self.who, self.turn)
            return Dialog(
                attack_messages.other_form(actor, people, table.house), UseOther(self.who, self.turn)
            )

        await look(interaction, form, lambda dialog: dialog)


class UseOther(Click, name="other"):
    """Do what the form describes."""

    who: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)

        async def work(table: GameTable) -> object:
            given, picks = turn_messages.filled(form)
            energy = text.number(_("Energy"), form.get("energy", "").strip() or "0")
            given = replace(given, energy=energy, damage=amounts.read(form.get("damage", "").strip() or 0))
            return await attacks.from_form(table, self.who, given, picks, self.turn)

        await use_commands.run(interaction, work, closes=clicks.in_private(interaction))


class Again(Click, name="again"):
    """Repeat a roll that was put together in the form."""

    number: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        await use_commands.run(interaction, lambda t: attacks.again(t, self.number, self.turn))


class NameVictims(Click, name="victims"):
    """Have the enemies on turn attack those whom a GM picked."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        picked = set(map(int, routes.picks(interaction)))
        await act(interaction, lambda t: threats.name_victims(t, self.token, picked), lambda _done: [])


class CallOffThreat(Click, name="threat_off"):
    """Stop waiting for the defenses against an enemy's action."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: threats.call_off(t, self.number), receipts.show)


class Defend(Click, name="defend"):
    """Defend against an enemy's action or, with no `threat`, against its usual attack."""

    foe: int
    turn: str
    who: int | None = None
    threat: int = 0
    after: int | None = None

    async def run(self, interaction: Interaction) -> None:
        async def work(table: GameTable) -> Reply:
            try:
                tap = Tap(self.threat, self.turn, self.after)
                rolled = await defenses.defend(table, self.who, self.foe, Action(), tap)
            except FurtherDefense as question:
                return confirm(str(question), replace(self, after=question.after))
            return [*([] if self.after is None else [closing(_("Done."))]), *roll_messages.made(rolled)]

        await act(interaction, work, lambda reply: reply)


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
            lambda t: outcomes.owing(t, self.number, typed=True),
            lambda _record: Dialog(form, ApplyDamage(self.number, self.revision, self.apart, self.keep)),
        )


class ApplyDamage(Click, name="roll_damage"):
    """Apply a roll's results, from its card or its form or, with `apart`, from another message."""

    number: int
    revision: int
    apart: bool = False
    keep: bool = False

    async def run(self, interaction: Interaction) -> None:
        typed = routes.filled(interaction).get("amount")
        privately = clicks.in_private(interaction)

        async def work(table: GameTable) -> Rolled:
            full = text.number(_("Damage"), typed, 1) if typed else None
            return await outcomes.apply(table, self.number, self.revision, full)

        show = roll_messages.news if self.apart else partial(roll_messages.amended, privately=privately)
        await _settle(interaction, work, show, keep=self.keep)


class Waive(Click, name="roll_waive"):
    """Waive a roll's results."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await _settle(
            interaction, lambda t: outcomes.waive(t, self.number, self.revision), roll_messages.news
        )
