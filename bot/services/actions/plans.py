"""An action that is about to happen: who does it, to whom, and what it costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.services.actions.record_types import Use
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from rules import text
from rules.actions import amounts, results
from rules.actions.action import Action
from rules.actions.results import Results
from rules.errors import RuleError
from rules.intents import Intent
from rules.language import _
from rules.sheets import gear, repertoire
from rules.sheets.sheet import Sheet


class Question(Exception):
    """Something to settle before an action is paid for or rolled. The answer goes into `Use.answers`.

    `choices` has each answer with its label. They are buttons or, with a `menu` title, a menu.
    """

    def __init__(
        self, words: str, key: str, choices: Mapping[str, tuple[str, str]], menu: str = "", most: int = 1
    ) -> None:
        super().__init__(words)
        self.key, self.choices, self.menu, self.most = key, choices, menu, most


def confirmation(words: str, key: str, answer: str = "yes") -> Question:
    """Ask for a yes."""
    return Question(words, key, {answer: (_("Confirm"), "")})


@dataclass(frozen=True)
class Plan:
    """A use whose action is complete, with its item's numbers in it."""

    actor: Character
    use: Use
    targets: list[Character] = field(default_factory=list)

    @property
    def action(self) -> Action:
        """What is done."""
        return self.use.action

    @property
    def note(self) -> str:
        """The note that the table sees. One that is saved with an NPC's action is the GM's own."""
        saved = self.actor.sheet.macros.get(self.use.name, Action()).note
        return "" if self.actor.is_npc and self.action.note == saved else self.action.note

    def results(self, table: GameTable, *, attack: bool = False) -> Results:
        """Throw the action's amount, once."""
        levels = self.actor.kind.levels(self.actor.sheet, table.house)
        thrown = results.of(self.action, levels, table.rng, attack=attack)
        if self.actor.is_npc and amounts.adds_skill(thrown.amount.formula):
            # The dice beside the total would give the NPC's skill away.
            thrown = replace(thrown, amount=amounts.Thrown(thrown.amount.total))
        return replace(thrown, device=self.use.answers.get("device", ""))


def require_means(table: GameTable, plan: Plan, *, may_ask: bool = True) -> None:
    """Refuse an action that its actor cannot pay for. A GM may allow one more use than there are."""
    actor, action = plan.actor, plan.action
    actor.kind.require_able(actor.sheet)
    repertoire.item_used(actor.sheet, action)
    if action.energy:
        actor.kind.play(actor.sheet, Intent("energy", {"change": -action.energy}), table.house)
    if why := repertoire.why_no_use(actor.sheet, plan.use.name):
        if not (table.is_gm and may_ask):
            raise RuleError(why)
        if "no_uses" not in plan.use.answers:
            raise confirmation(text.sentences(why, _("Use it anyway?")), "no_uses")
        table.require_gm()


def pay(table: GameTable, plan: Plan) -> bool:
    """Take an action's energy, its use and any item that it uses up, and say whether there was a cost."""
    actor, action, before = plan.actor, plan.action, plan.actor.sheet
    if action.energy:
        table.play(actor, "energy", change=-action.energy)
    if repertoire.left(actor.sheet, plan.use.name) is not None:
        table.play(actor, "spend", name=plan.use.name)
    if (item := repertoire.item_used(actor.sheet, action)) and item.single_use:
        sheet = actor.sheet_as(Sheet)
        actor.sheet = replace(sheet, items=gear.remove(sheet.items, item, 1))
    return actor.sheet is not before or bool(actor.meant)
