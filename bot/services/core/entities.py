"""The things that an action can change. Each wraps a row, and can say which of its fields differ."""

import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.core import kept_homebrew
from bot.services.core.kept_homebrew import Kept
from bot.services.core.records import RECORDS, Prompt, RecordValue
from bot.storage import queries
from bot.storage.models import CampaignRow, CharacterRow, HomebrewRow, RecordRow
from bot.storage.queries import DEFAULT_NAME
from rules import homebrew_changes, text
from rules.changes import ShownFact, compare
from rules.errors import RuleError
from rules.fields import Document, Snowflake, Total, checked, dump, load
from rules.game import Game
from rules.games import GAMES, KINDS
from rules.house_rules import Clock, House
from rules.intents import Intent
from rules.language import _, own_name, term
from rules.sheets import conditions, gear
from rules.sheets.sheet import Body

T = TypeVar("T", bound=RecordValue)
B = TypeVar("B", bound=Body)
# An NPC who has left is away. Like a deleted character they keep their row, so that they can come back.
Status = Literal["active", "retired", "away", "deleted"]
GONE = ("away", "deleted")
Side = Literal["party", "foes"]
# The campaign's own number among its subjects, which also stands for its GM's deck.
CAMPAIGN = 0


class Reference(NamedTuple):
    """Something that a message shows: a `record`, an `entry` of the log, or whatever a feature adds."""

    kind: str
    number: int


class Subject:
    """Changed by assigning new frozen values to it; `store` then writes them to its row."""

    kind_of_subject: str
    number: int
    name: str
    # The fields as last logged; None for something new.
    logged: Document | None
    # What has been meant for it since.
    meant: tuple[Intent, ...] = ()

    def store(self) -> None:
        """Check the values against their limits, and write them to the row."""
        raise NotImplementedError

    def document(self) -> Document:
        """Give what the row holds that the log follows."""
        raise NotImplementedError

    def restore(self, document: Document) -> None:
        """Take the values from a document."""
        raise NotImplementedError

    def mark_logged(self) -> None:
        """Take the present values as those that the log knows."""
        self.logged, self.meant = self.document(), ()

    def describe(self) -> tuple[list[str], list[str]]:
        """Describe what differs from the last logged fields: for everyone, and for GMs alone."""
        return [], []


def campaign_title(name: str) -> str:
    """Give what a campaign is called. Only the default one's name is ours to translate."""
    return term(name) if name == DEFAULT_NAME else name


class Campaign(Subject):
    """A campaign's house rules and clock."""

    kind_of_subject = "campaign"
    number = CAMPAIGN
    name = ""

    def __init__(self, session: AsyncSession, row: CampaignRow, kept: Kept) -> None:
        self.session, self.row, self.kept = session, row, kept
        self.house, self.clock = self._stored = self._logged = kept.house, checked(Clock, row.clock)
        self.logged = self.document()
        self._lists_row: HomebrewRow | None = None

    @property
    def title(self) -> str:
        """What it is called, in the language in use."""
        return campaign_title(self.row.name)

    def next_number(self) -> int:
        """Give a number that this campaign has never used."""
        self.row.serial += 1
        return self.row.serial

    def store(self) -> None:
        """Write the house rules and the clock. The lists' entries were checked as they were made."""
        if (self.house, self.clock) == self._stored:
            return
        old, self.kept = self.kept, kept_homebrew.changed(self.kept, self.house.within_limits())
        if self.kept.digest != old.digest:
            self._lists_row = row = self._lists_row or queries.homebrew_row(self.session, self.row)
            row.digest = self.row.homebrew = self.kept.digest
            row.lists = self.kept.lists
        self.clock = checked(Clock, dump(self.clock))
        self.row.house, self.row.clock = {"options": dump(self.house.options)}, dump(self.clock)
        self._stored = self.house, self.clock

    def document(self) -> Document:
        """Give the house rules' fields, and the clock."""
        return {**self.kept.lists, **self.row.house, "clock": self.row.clock}

    def restore(self, document: Document) -> None:
        """Take the house rules and the clock."""
        self.house, self.clock = self.kept.restored(document), checked(Clock, document["clock"])

    def mark_logged(self) -> None:
        """Take the present values as those that the log knows."""
        super().mark_logged()
        self._logged = self._stored

    def describe(self) -> tuple[list[str], list[str]]:
        """Describe the changes to settings, homebrew and the clock."""
        house, clock = self._logged
        if clock.stamp != self.clock.stamp:
            # That a new scene counts its rounds afresh is no news.
            clock = replace(clock, round=self.clock.round)
        shown, secret = homebrew_changes.in_short(house, self.house)
        return compare(_readings(house, clock), _readings(self.house, self.clock)) + shown, secret


def _readings(house: House, clock: Clock) -> list[ShownFact]:
    options = house.options
    return [
        ShownFact(_("Session"), clock.session),
        ShownFact(_("Scene"), clock.scene),
        ShownFact(_("Round"), clock.round),
        ShownFact(_("Ambience"), term(clock.ambience) if clock.ambience else ""),
        ShownFact(_("Approval for spending XP"), _("needed") if options.approval else _("not needed")),
        ShownFact(_("Base dice"), options.base_dice),
        ShownFact(_("Starting paths"), options.starting_paths),
        ShownFact(_("Decisive margin"), options.decisive_margin),
        ShownFact(_("Critical margin"), options.critical_margin),
        ShownFact(_("Pace"), _("live") if options.pace == "live" else _("by post")),
        ShownFact(_("Hours until a reminder"), options.reminder_hours or _("never")),
        ShownFact(_("Language"), own_name(options.language)),
        ShownFact(_("GM role"), str(house.options.gm_role), "story"),
    ]


@dataclass(frozen=True)
class _Holding:
    owner: Snowflake | None
    status: Status
    chosen: Total
    side: Side


def _without_same_items(old: Any, new: Any) -> tuple[Any, Any]:
    """Leave out the items that both sheets have, but for the best armour. They are slow to put in words."""
    same = set(getattr(old, "items", ())) & set(getattr(new, "items", ()))
    if not same:
        return old, new
    same.remove(max(same, key=lambda item: gear.armour((item,))))
    old, new = (replace(s, items=tuple(item for item in s.items if item not in same)) for s in (old, new))
    return old, new


class Character(Subject):
    """A player character or an NPC."""

    kind_of_subject = "character"

    def __init__(self, row: CharacterRow, *, new: bool = False) -> None:
        self.row, self.number, self.name = row, row.number, row.name
        self.kind = KINDS[row.kind]
        self.logged = None if new else self.document()
        # The sheet as last logged, once a newer one is stored.
        self._logged_sheet: Body | None = None

    @cached_property
    def stored(self) -> Body:
        """The sheet as its row has it."""
        sheet: Body = load(self.kind.type, self.row.sheet)
        return sheet

    @cached_property
    def sheet(self) -> Body:
        """The sheet. `sheet_as` gives it with the fields of a player character, or of one game."""
        return self.stored

    @property
    def owner_id(self) -> int | None:
        """The member who plays it. An NPC has none."""
        return self.row.owner_id

    @property
    def status(self) -> Status:
        """Whether it is in play, retired, away or deleted."""
        return cast(Status, self.row.status)

    @property
    def is_gone(self) -> bool:
        """Whether it is a deleted character, or an NPC who has left."""
        return self.row.status in GONE

    @property
    def is_npc(self) -> bool:
        """Whether it belongs to a fight and not to a member."""
        return self.row.kind not in GAMES

    @property
    def game(self) -> Game[Any]:
        """The game of a player character."""
        if self.is_npc:
            raise RuleError(_("{name} is an NPC, and that is for player characters.").format(name=self.name))
        return GAMES[self.row.kind]

    @property
    def is_foe(self) -> bool:
        """Whether it is an NPC who is not on the party's side."""
        return self.row.side == "foes"

    @property
    def able(self) -> bool:
        """Whether they can take a turn."""
        return self.row.status == "active" and self.kind.conscious(self.sheet)

    @property
    def can_be_hurt(self) -> bool:
        """Whether they are in play, and damage would still mean something."""
        return self.able or (self.row.status == "active" and not self.is_npc and self.kind.alive(self.sheet))

    def sheet_as(self, kind: type[B], advice: str = "") -> B:
        """Give the sheet for a rule that only one game has."""
        if not isinstance(self.sheet, kind):
            said = (
                _("That is not for {name}, who is an NPC.")
                if self.is_npc
                else _("That is not for {name}, who plays {game}.")
            )
            raise RuleError(text.sentences(said.format(name=self.name, game=self.kind.title), advice))
        return self.sheet

    def _checked(self, sheet: Any) -> Any:
        """Check a sheet against its limits. Items that were stored already need no second check."""
        if not (items := getattr(sheet, "items", ())):
            return checked(self.kind.type, dump(sheet))
        known = set(map(id, getattr(self.stored, "items", ())))
        fields = dump(replace(sheet, items=()))
        return checked(self.kind.type, fields | {"items": [i if id(i) in known else dump(i) for i in items]})

    def mark_logged(self) -> None:
        """Take the present values as those that the log knows."""
        super().mark_logged()
        self._logged_sheet = None

    def store(self) -> None:
        """Write the sheet."""
        if "sheet" in self.__dict__ and self.sheet is not self.stored:
            self._logged_sheet = self._logged_sheet or self.stored
            self.sheet = self.stored = self._checked(conditions.tidy(self.kind.settle(self.sheet)))
            self.row.sheet = dump(self.sheet)
            self.name = self.row.name = self.sheet.name

    def document(self) -> Document:
        """Give the sheet, and whose it is. Cards stay out, so that the log can neither show nor undo them."""
        return {
            **self.row.sheet,
            "owner": self.row.owner_id,
            "status": self.row.status,
            "chosen": self.row.chosen,
            "side": self.row.side,
        }

    def restore(self, document: Document) -> None:
        """Take the sheet, and whose it is."""
        self.sheet = checked(self.kind.type, document)
        held = checked(_Holding, document)
        self.row.owner_id, self.row.status, self.row.chosen = held.owner, held.status, held.chosen
        self.row.side = held.side

    def describe(self) -> tuple[list[str], list[str]]:
        """Describe the changes in the game's own terms."""
        if self.logged is None:
            return [], []
        kind, (old, new) = self.kind, _without_same_items(self._logged_sheet or self.sheet, self.sheet)
        moves = {
            "active": _("enters") if self.is_npc else _("back in play"),
            "retired": _("retired"),
            "away": _("leaves"),
            "deleted": _("deleted"),
        }
        status = [moves[self.row.status]] if self.logged["status"] != self.row.status else []
        status += [_("changes player")] if self.logged["owner"] != self.row.owner_id else []
        shown = compare(kind.readings(old), kind.readings(new))
        return status + shown, compare(kind.secrets(old), kind.secrets(new))


class Record(Subject, Generic[T]):
    """Something that a feature stores. Its revision rises with each change, and so tells a stale click."""

    def __init__(self, row: RecordRow, value: T | None = None) -> None:
        self.row, self.number, self.kind_of_subject = row, row.number, row.kind
        self.value: T = cast(T, load(RECORDS[row.kind], row.data)) if value is None else value
        self.name = _(self.value.title) if self.value.title else ""
        self.removed = row.removed
        self._stored = self._logged_value = self.value
        self._first_prompt = self.prompt
        self.logged = self.document()
        self.changed = self.new = False

    @property
    def reference(self) -> Reference:
        """What its message shows."""
        return Reference("record", self.number)

    @property
    def revision(self) -> int:
        """How many times it has changed."""
        return self.row.revision

    @property
    def member_id(self) -> int | None:
        """The member who made it."""
        return self.row.member_id

    @property
    def character(self) -> int | None:
        """The number of the character that it is about."""
        return self.row.character

    @property
    def scene(self) -> str:
        """The stamp of the scene in which it was made."""
        return self.row.scene

    @property
    def session(self) -> int:
        """The session in which it was made."""
        return int(self.scene.partition(".")[0])

    @property
    def prompt(self) -> Prompt | None:
        """What it waits for, if anything."""
        return None if self.removed else self.value.prompt(self.character)

    @property
    def owes_damage(self) -> bool:
        """Whether the table waits for its damage. What was applied and then undone is no longer owed."""
        return self.row.open and self.prompt is not None and self.prompt.about == "damage"

    @property
    def was_about_damage(self) -> bool:
        """Whether it has had damage to apply, before this action or after it."""
        return any(each and each.about == "damage" for each in (self._first_prompt, self.prompt))

    @property
    def is_new_turn(self) -> bool:
        """Whether this action began a turn of it, or ended the last."""
        was, now = None if self.new else self._first_prompt, self.prompt
        return was != now and any(each and each.about == "turn" for each in (was, now))

    @property
    def turn_takers(self) -> set[int]:
        """The characters whose turn of it this action began or ended."""
        prompts = (self._first_prompt, self.prompt) if self.is_new_turn else ()
        return {who for each in prompts if each for who in each.characters}

    def has_lapsed(self, clock: Clock) -> bool:
        """Say whether the time for answering it is over."""
        lasts = self.prompt.lasts if self.prompt else None
        return (lasts == "scene" and self.scene != clock.stamp) or (
            lasts == "session" and self.session != clock.session
        )

    def store(self) -> None:
        """Write the value, and what is looked up about it."""
        same = self.value is self._stored or self.value == self._stored
        if not same or self.removed != self.row.removed:
            was = self._stored.prompt(self.character)
            if self.value.always_logged:
                self.value = checked(type(self.value), dump(self.value))
            self.row.revision, self.changed = self.row.revision + 1, True
            self.write_row(was)

    def write_row(self, was: Prompt | None = None) -> None:
        """Fill in the row from the value. `was` is what it waited for until now."""
        row, value, prompt = self.row, self.value, self.prompt
        if prompt and not (row.open and was and prompt.goes_on_from(was)):
            row.since = int(time.time())
        row.data, row.open, row.removed, self._stored = dump(value), prompt is not None, self.removed, value
        row.key, row.secret = text.fold(value.key), value.is_secret

    def document(self) -> Document:
        """Give the value's fields, and whether it is removed."""
        return {**self.row.data, "removed": self.row.removed}

    def restore(self, document: Document) -> None:
        """Take the value."""
        self.value, self.removed = checked(type(self.value), document), document["removed"]

    def mark_logged(self) -> None:
        """Take the present value as the one that the log knows."""
        super().mark_logged()
        self._logged_value = self.value

    def describe(self) -> tuple[list[str], list[str]]:
        """Describe the changes. Those to a secret record are for the GMs."""
        old, new = _without_same_items(self._logged_value, self.value)
        said = compare(old.readings(), new.readings())
        return ([], said) if self.value.is_secret else (said, [])
