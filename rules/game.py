"""The one interface through which the bot treats every game alike.

A game subclasses `Game` for its characters and `Kind` for its NPCs, and writes only the rules that it has.
A rule that changes someone returns the new value and a remark for the log, which may be empty.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from importlib.resources import files
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, get_type_hints

from rules import text
from rules.actions.action import Action, require_sense
from rules.actions.effects import COVER, Condition
from rules.changes import ShownFact
from rules.errors import RuleError
from rules.fields import Document, dump
from rules.fights.npcs import Group
from rules.fights.turns import Fight, Moment
from rules.intents import Intent
from rules.language import _, term
from rules.sheets import conditions, repertoire
from rules.sheets.builder_steps import Menu, Step, story_form
from rules.sheets.overrule import Setters, body_setters, sheet_setters
from rules.sheets.purchase import Purchasable, Wish, choose
from rules.sheets.sheet import B, Hit, S, Sheet, body_readings, sheet_readings
from rules.sheets.sheet_reader import Reader, write_common

# A campaign's house rules. Each game narrows this to a Protocol of the parts that it reads.
HouseRules: TypeAlias = Any


def unchanged(body: B, *_ignored: object) -> tuple[B, str]:
    """Stand in for a rule that a game does not have."""
    return body, ""


class Kind(Generic[B]):
    """How one kind of character or NPC is hurt and shown. It needs a `key`, a `title` and a `type`."""

    # Stored with each character, so it never changes.
    key: str
    title: str
    # The frozen dataclass that holds one of them.
    type: type[B]
    # For undo: the fields that go back by as much as they changed.
    amounts: tuple[str, ...] = ()
    # For undo: the fields that follow from damage and recovery, besides conditions and those amounts.
    health_marks: tuple[str, ...] = ()
    # For undo: the attribute that each amount stops at.
    ceilings: Mapping[str, str] = MappingProxyType({})
    # Its other rules that change health, by the name that an `Intent` gives them.
    health_rules: Mapping[str, Callable[..., tuple[Any, str]]] = MappingProxyType({})
    # The conditions that do something until a campaign defines them otherwise.
    built_in_conditions: tuple[Condition, ...] = (COVER,)
    # The rule for the end of each round.
    end_round: Callable[[B], tuple[B, str]] = staticmethod(unchanged)
    # The rule for the start of a fight, a scene or a session.
    refresh: Callable[[B, Collection[Moment]], tuple[B, str]] = staticmethod(unchanged)

    @property
    def has_maintenance(self) -> bool:
        """Whether anything happens to this kind at the end of a round."""
        return self.end_round is not unchanged

    @property
    def health_fields(self) -> set[str]:
        """The fields that undo works out by playing the later entries again."""
        return {*self.amounts, *self.health_marks, "conditions", "spent"} - {"xp", "money"}

    def play(self, body: B, intent: Intent, house: HouseRules, /) -> tuple[B, str]:
        """Apply the rule that an intent names."""
        values = intent.values
        match intent.rule:
            case "damage":
                return self.damage(body, Hit(**values))
            case "heal":
                return self.heal(body, Hit(**values))
            case "end_round":
                return self.end_round(body)
            case "refresh":
                # An NPC never rests, so what a rest would bring back comes with a session.
                rested = ["rest"] if "session" in values["moments"] and not isinstance(body, Sheet) else []
                return self.refresh(
                    repertoire.restore(body, [*values["moments"], *rested]), values["moments"]
                )
            case "spend":
                return repertoire.spend(body, values["name"]), ""
            case "reload":
                return repertoire.restore(body, ["reload"]), ""
            case "set":
                return self.setters(body, house)[values["field"]](values["value"]), ""
        return self.health_rules[intent.rule](body, **values)

    def damage(self, body: B, hit: Hit, /) -> tuple[B, str]:
        """Take damage."""
        raise RuleError(_("{name} cannot take damage in this game.").format(name=body.name))

    def heal(self, body: B, care: Hit, /) -> tuple[B, str]:
        """Take damage away."""
        raise RuleError(_("{name} cannot be healed in this game.").format(name=body.name))

    @staticmethod
    def settle(body: B) -> B:
        """Drop what no longer applies. This is done to every sheet before it is stored."""
        return body

    @staticmethod
    def alive(body: B, /) -> bool:
        """Say whether they are alive."""
        return True

    @staticmethod
    def conscious(body: B, /) -> bool:
        """Say whether they can take a turn."""
        return True

    @staticmethod
    def movement(body: B, /) -> int | None:
        """Give the spaces that one move takes them on a map, if the game has a limit."""
        return None

    def require_able(self, body: B, /) -> None:
        """Refuse an action by someone who cannot take one."""
        if not self.conscious(body):
            raise RuleError(_("{name} is down, and cannot act.").format(name=body.name))

    def defined_conditions(self, house: HouseRules, /) -> conditions.Defined:
        """List the conditions that have a meaning for this kind in a campaign."""
        return conditions.defined(self.built_in_conditions, house.conditions.values())

    def actions(self, body: B, /) -> dict[str, Action]:
        """List all that they can use, by name."""
        return repertoire.every(body)

    def levels(self, body: B, house: HouseRules, /) -> dict[str, int]:
        """Give the level of each skill that an amount can add."""
        return {}

    def devices(self, body: B, /) -> list[str]:
        """Name the gear that ACS damage could be meant for, what still works first."""
        return []

    def check_macro(self, body: B, action: Action, house: HouseRules, /) -> Action:
        """Give an action as it should be saved, or refuse one that they could not use."""
        return require_sense(action)

    @staticmethod
    def is_close(body: B, skill: str, /) -> bool:
        """Say whether a skill reaches only the next square of a map."""
        return False

    def status(self, body: B, /) -> str:
        """Describe their health in a line that everyone may see."""
        return _("in play")

    def readings(self, body: B, /) -> list[ShownFact]:
        """List the facts that everyone may see. A change is reported by comparing them."""
        return body_readings(body)

    @staticmethod
    def secrets(body: B, /) -> list[ShownFact]:
        """List the facts that only a GM may see."""
        return []

    def setters(self, body: B, house: HouseRules, /) -> Setters[B]:
        """List the fields that a GM can set, each with the function that sets it from typed text."""
        return body_setters(body, *self.amounts)


@dataclass(frozen=True, kw_only=True)
class Npcs:
    """How a game's NPCs are made from a GM's line."""

    kind: Kind[Any]
    # Each word that a GM may use, with the stat that it means.
    words: Mapping[str, str]
    example: str
    make: Callable[[str, Group], Any]
    # Gives an NPC who joins in mid-round any initiative, and the position that it earns.
    arrive: Callable[[Fight, int, Any], tuple[Fight, int | None]] = lambda fight, *_ignored: (fight, None)


@dataclass(frozen=True, kw_only=True)
class Builder(Generic[S]):
    """A game's guided creation: the next step for a sheet so far, and the effect of each answer."""

    start: Callable[[str], S]
    step: Callable[[S, Collection[str], HouseRules], Step]
    pick: Callable[[S, str, Sequence[str], HouseRules], S]
    write: Callable[[S, str, Mapping[str, str], HouseRules], S]


def _story_step(sheet: Sheet, answered: Collection[str], house: object) -> Step:
    return Step("story", _("Add a name, then finish."), forms=[story_form(sheet, _("Goal"))], last=True)


def _write_story(sheet: S, key: str, values: Mapping[str, str], house: object) -> S:
    return replace(sheet, name=text.name(values["name"]), concept=values["concept"], goal=values["goal"])


def pregens_in(package: str) -> dict[str, Document]:
    """Load the `pregens.json` of a game's package."""
    documents: dict[str, Document] = json.loads(files(package).joinpath("pregens.json").read_bytes())
    return documents


class Game(Kind[S]):
    """A game's player characters. It also needs `npcs`, and a default for each field that its sheet adds."""

    npcs: Npcs
    # Whether its characters hold cards, and play one for initiative.
    cards: bool = False
    amounts: tuple[str, ...] = ("xp", "money")
    # The rule for when the whole party is given XP.
    party_bonus: Callable[[S], tuple[S, str]] = staticmethod(unchanged)
    # Whether a completed objective earns XP at once.
    xp_for_objectives = True

    def terms(self) -> list[str]:
        """List the game's own names that are shown through `term`, for translators."""
        return []

    # Making a character

    @cached_property
    def builder(self) -> Builder[S]:
        """The steps of `/character create`. By default it asks only for a name and a story."""
        return Builder(
            start=lambda name: self.type(name=name),
            step=_story_step,
            pick=lambda sheet, *_ignored: sheet,
            write=_write_story,
        )

    def pregens(self) -> dict[str, Document]:
        """Give the sheet files of the ready characters, by template name."""
        return {}

    def illegal(self, sheet: S, /) -> list[str]:
        """List what the sheet has that no character may have."""
        return []

    def past_start(self, sheet: S, house: HouseRules, /) -> list[str]:
        """List what the sheet has that no new character may have."""
        return []

    def needs_approval(self, sheet: S, house: HouseRules, /) -> list[str]:
        """List what a GM must approve on a new character."""
        return []

    # Sheet files

    def _own_fields(self) -> dict[str, Any]:
        """Give the type of each field that this game adds to the common sheet."""
        common, hints = {each.name for each in fields(Sheet)}, get_type_hints(self.type, include_extras=True)
        return {each.name: hints[each.name] for each in fields(self.type) if each.name not in common}

    def read(self, source: Reader, house: HouseRules, /) -> S:
        """Read a sheet file, noting its problems in `source`. By default each field is one key."""
        own = {name: source.take(name, kind) for name, kind in self._own_fields().items()}
        given = {name: value for name, value in own.items() if value is not None}
        return self.type(**source.common(needs_skills=False), **given)

    def write(self, sheet: S, /) -> Document:
        """Write the keys that `read` takes."""
        whole = dump(sheet)
        return write_common(sheet) | {name: whole[name] for name in self._own_fields()}

    # In play

    def readings(self, sheet: S, /) -> list[ShownFact]:
        """List the facts that everyone may see. A change is reported by comparing them."""
        return sheet_readings(sheet, _("Money"))

    def setters(self, sheet: S, house: HouseRules, /) -> Setters[S]:
        """List the fields that a GM can set, each with the function that sets it from typed text."""
        return body_setters(sheet, *self.amounts) | sheet_setters(sheet)

    def play(self, sheet: S, intent: Intent, house: HouseRules, /) -> tuple[S, str]:
        """Apply the rule that an intent names. Only player characters rest."""
        if intent.rule == "rest":
            return self.rest(
                repertoire.restore(sheet, ["rest"]), intent.values["hours"], intent.values["poor"]
            )
        return super().play(sheet, intent, house)

    def rest(self, sheet: S, hours: int, poor: bool, /) -> tuple[S, str]:
        """Rest for some hours, in good conditions or poor ones."""
        return sheet, ""

    @staticmethod
    def warning(sheet: S, /) -> str:
        """Say what the player should know about their gear, such as carrying too much."""
        return ""

    def skills(self, sheet: S, house: HouseRules, /) -> dict[str, str]:
        """List the skills that they can use, each with a line of detail."""
        return {}

    # Advancement

    def offers(self, sheet: S, house: HouseRules, /) -> list[Purchasable[S]]:
        """List what XP can buy, whether or not they can buy it now."""
        return []

    def quote(self, sheet: S, wish: Wish, house: HouseRules, /) -> Purchasable[S]:
        """Find the offer that a player asks for."""
        return choose(wish.name, self.offers(sheet, house), {}, self.show_label)

    def show_label(self, label: str, /) -> str:
        """Translate the label of an offer."""
        return term(label)

    def open_choice(self, sheet: S, house: HouseRules, /) -> Menu | None:
        """Give a choice that the player has yet to make. The builder's `pick` takes the answer."""
        return None

    def talents(self, sheet: S, /) -> list[str]:
        """List the names of the sheet's talents or upgrades."""
        return []

    def annotate(self, sheet: S, typed: str, note: str, /) -> S:
        """Write a note on the talent or upgrade that `typed` names."""
        raise RuleError(_("{name} has no talents to write a note on.").format(name=sheet.name))

    def adopt(self, sheet: S, name: str, house: HouseRules, /) -> S:
        """Update the sheet's copy of a homebrew entry that a GM has changed."""
        return sheet
