"""One action: who is asking, and all that has been loaded for them."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, Self, TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.core import kept_homebrew, last_action
from bot.services.core.entities import Campaign, Character, Record, Reference, Subject
from bot.services.core.last_action import ActionKind, LastAction
from bot.services.core.records import RecordValue
from bot.services.core.side_effects import SideEffects
from bot.storage import places, queries
from bot.storage.models import CampaignRow, CharacterRow, RecordRow
from rules import text
from rules.errors import RuleError
from rules.fights.turns import Fight
from rules.house_rules import House
from rules.intents import Intent
from rules.language import _

T = TypeVar("T", bound=RecordValue)
U = TypeVar("U")
# Not "DJ", the Spanish for GM: music bots hand out a role of that name.
GM_ROLE_NAMES = ("gm", "game master")
# Seconds.
_BREATH = 0.002
# How many characters are loaded at once.
_PAGE = 20


class Crowded(Exception):
    """An action needs more characters or records than can be loaded while other servers wait for the lock."""


class Stale(RuleError):
    """A click on a message that is behind. The message of that record, if any, is brought up to date."""

    def __init__(self, message: str, record: int | None) -> None:
        super().__init__(message)
        self.stale = {Reference("record", record)} if record else set()


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where: the channel, then its parent and its category."""

    guild_id: int
    member_id: int
    places: tuple[int, ...] = ()
    manages_server: bool = False
    roles: Mapping[int, str] = field(default_factory=dict)
    # A button stays with the campaign that it was posted for, whatever the channel is linked to since.
    campaign_id: int | None = None
    fingerprint: int | None = None
    # For a button: the time of its campaign's latest change when it was drawn.
    drawn: int | None = None
    # What they chose when this action was `Undecided`.
    choice: str = ""


class GameTable:
    """One member at one campaign's table, for one action: all that has been loaded for it.

    Services change it, and the ledger records the difference.
    """

    def __init__(self, session: AsyncSession, caller: Caller, campaign: Campaign, rng: Random) -> None:
        self.session, self.caller, self.rng = session, caller, rng
        self.campaign, row = campaign, campaign.row
        self.id = row.id
        self.characters: dict[int, Character] = {}
        self.records: dict[int, Record[Any]] = {}
        self.remarks: dict[int, str] = {}
        # The records whose changes belong to the next entry, so that its undo restores them.
        self.to_log: list[Record[Any]] = []
        # The caller's active character, once looked up. Only a log entry can change who that is.
        self.active: Character | None = None
        # The NPCs who have come into play by being named, which the next entry will record.
        self.entering: list[Character] = []
        # The receipts of what was done first to make this action possible, such as a move into reach.
        self.on_the_way: list[Any] = []
        self.acted_as_gm = False
        # Why the rest of this action cannot be secret, if it has already shown the table something.
        self.why_not_secret = ""
        # The messages that are now behind, beyond those that `references.behind` works out.
        self.stale: set[Reference] = set()
        # Why the next entry cannot be undone, if something has settled that.
        self.final = ""
        self.side_effects = SideEffects()
        # Whether this became the caller's last action.
        self.acted = False
        # The names of those whom an action for the party left out, since they are not playing.
        self.left_out: list[str] = []
        # Past this many characters, loading more raises `Crowded`.
        self.most_characters: int | None = None
        self._breathed = time.perf_counter()
        self._reminder_hours = self.house.options.reminder_hours
        self.last_action = last_action.read(row, caller.member_id)
        self._did: tuple[ActionKind, int] | None = None
        # The number of the fight that this action has turned to, and of the one that is nearest otherwise.
        self.chosen_fight: int | None = None
        self._nearest_fight: int | None = None

    @classmethod
    async def open(cls, session: AsyncSession, caller: Caller, row: CampaignRow, rng: Random) -> Self:
        """Open a campaign for an action, with the records that every action needs."""
        table = cls(session, caller, Campaign(session, row, await kept_homebrew.load(session, row)), rng)
        for number in row.loaded or ():
            await table.any_record(number)
        if len(table.fights) > 1:
            table._nearest_fight = await table._find_nearest_fight()
        return table

    async def _find_nearest_fight(self) -> int | None:
        """Give the fight in this channel, or in a thread's parent, or else the caller's character's."""
        by_channel = {channel: fight for fight, channel in (await self.fight_channels()).items()}
        for place in self.caller.places:
            if place and place in by_channel:
                return by_channel[place]
        own = await queries.active_character(self.session, self.id, self.caller.member_id)
        return fight.number if own and (fight := self.fight_of(own.number)) else None

    async def fight_channels(self) -> dict[int, int | None]:
        """Give each fight's channel, which is where its tracker stands. An imported fight has none yet."""
        found = {}
        for each in self.fights:
            place = await places.find(self.session, self.id, *each.reference)
            found[each.number] = place[0] if place else None
        return found

    @property
    def fights(self) -> list[Record[Any]]:
        """The records of the fights that are on."""
        return [each for each in self.records.values() if isinstance(each.value, Fight) and not each.removed]

    @property
    def fight(self) -> Fight | None:
        """The fight that this action is in: the chosen one, the only one, or the nearest."""
        on: dict[int | None, Fight] = {each.number: each.value for each in self.fights}
        if self.chosen_fight is None and len(on) == 1:
            return on.popitem()[1]
        return on.get(self.chosen_fight or self._nearest_fight)

    def fight_of(self, character: int | None) -> Fight | None:
        """Give the fight that someone is in, if any."""
        return next((each.value for each in self.fights if character in each.value.order), None)

    def follow(self, character: int | None) -> None:
        """Turn to the fight of the one who acts, unless a fight has been chosen."""
        if self.chosen_fight is None and (fight := self.fight_of(character)):
            self.chosen_fight = fight.number

    @contextmanager
    def in_fight(self, number: int | None) -> Iterator[None]:
        """Turn to one fight for a while."""
        before, self.chosen_fight = self.chosen_fight, number
        try:
            yield
        finally:
            self.chosen_fight = before

    def update_fight(self, fight: Fight) -> None:
        """Change a fight that is on."""
        self.records[fight.number].value = fight

    @property
    def house(self) -> House:
        """The campaign's settings and homebrew."""
        return self.campaign.house

    @property
    def is_gm(self) -> bool:
        """Manage Server, the campaign's GM role or, while none is set, a role named for it."""
        caller, role = self.caller, self.house.options.gm_role
        named = role is None and any(text.fold(name) in GM_ROLE_NAMES for name in caller.roles.values())
        return caller.manages_server or role in caller.roles or named

    def require_gm(self) -> None:
        """Refuse anyone but a GM."""
        if not self.is_gm:
            raise RuleError(
                _("Only a GM can do that: someone with the campaign's GM role, or with Manage Server.")
                if self.house.options.gm_role
                else _("Only a GM can do that: someone with a role named GM, or with Manage Server.")
            )
        self.acted_as_gm = True

    def owns(self, character: Character) -> bool:
        """Say whether a character is the caller's own."""
        return character.row.owner_id == self.caller.member_id

    def require_control(self, character: Character) -> Character:
        """Refuse anyone but the character's player or a GM."""
        if not self.owns(character):
            if not self.is_gm:
                said = (
                    _("{name} is not yours. Only a GM can do that.")
                    if character.is_npc
                    else _("{name} is not yours. Only their player or a GM can do that.")
                )
                raise RuleError(said.format(name=character.name))
            self.acted_as_gm = True
        return character

    def apply(self, character: Character, result: tuple[Any, str]) -> None:
        """Take a rule's result: the new sheet, and its remark."""
        character.sheet = result[0]
        self.remark(character, result[1])

    def play(self, character: Character, rule: str, **values: object) -> str:
        """Change someone's health by a rule, in a way that undo can play again. Give the rule's remark."""
        intent = Intent(rule, values)
        after, remark = character.kind.play(character.sheet, intent, self.house)
        character.meant += (intent,)
        if after != character.sheet:
            character.sheet = after
        return remark

    def remark(self, character: Character, remark: str) -> None:
        """Say something of a character in this action's entry. It must name no other character."""
        if remark:
            self.remarks[character.number] = f"{self.remarks.get(character.number, '')} {remark}".strip()

    def track(self, row: CharacterRow, *, new: bool = False) -> Character:
        """Give the one object that stands for a character in this action."""
        if row.number not in self.characters:
            self.characters[row.number] = Character(row, new=new)
        return self.characters[row.number]

    def expect(self, things: int) -> None:
        """Say how many things the action will change. If they are many, it is worked out without the lock."""
        if self.most_characters and things > self.most_characters:
            raise Crowded

    async def numbered(self, numbers: Collection[int]) -> dict[int, Character]:
        """Load characters by number, whatever their status. Erased ones are left out."""
        missing = sorted(set(numbers) - self.characters.keys())
        self.expect(len(self.characters) + len(missing))
        for start in range(0, len(missing), _PAGE):
            for row in await queries.characters(self.session, self.id, number=missing[start : start + _PAGE]):
                self.track(row)
            await self.breathe()
        return {number: self.characters[number] for number in numbers if number in self.characters}

    async def character(self, number: int | None) -> Character:
        """Load a character that a button or a record refers to."""
        found = (await self.numbered([number])).get(number) if number else None
        if found is None:
            raise RuleError(_("That character is no longer here."))
        if found.is_gone:
            raise RuleError(_("{name} is no longer here.").format(name=found.name))
        return found

    def add_record(self, value: T, character: Character | None = None, *, number: int = 0) -> Record[T]:
        """Store something new. If it is always logged, the next entry's undo removes it."""
        if value.is_secret and self.why_not_secret:
            raise RuleError(self.why_not_secret)
        row = RecordRow(campaign_id=self.id, number=number or self.campaign.next_number(), kind=value.kind)
        row.member_id, row.character = self.caller.member_id, character.number if character else None
        row.scene, row.revision, row.since = self.campaign.clock.stamp, 0, 0
        row.data, row.open, row.removed = {}, False, False
        self.records[row.number] = record = Record(row, value)
        record.write_row()
        record.logged = record.document() | {"removed": value.always_logged}
        record.changed = record.new = True
        self.session.add(row)
        return record

    def track_record(self, row: RecordRow) -> Record[Any]:
        """Give the one object that stands for a record in this action."""
        if row.number not in self.records:
            self.records[row.number] = Record(row)
        return self.records[row.number]

    async def any_record(self, number: int) -> Record[Any] | None:
        """Load a record, if it still exists."""
        row = None if number in self.records else await queries.record(self.session, self.id, number)
        return self.track_record(row) if row else self.records.get(number)

    async def load_records(self, numbers: Collection[int]) -> None:
        """Load some records in one go."""
        if missing := set(numbers) - self.records.keys():
            rows = await queries.records(self.session, self.id, None, RecordRow.number.in_(missing))
            async for row in self.one_by_one(rows):
                self.track_record(row)

    async def load_record(self, number: int, kind: type[T]) -> Record[T]:
        """Load the record behind a button."""
        if (found := await self.any_record(number)) is None or not isinstance(found.value, kind):
            raise RuleError(_("That button has expired."))
        return found

    async def _records(self, most: int | None, **where: object) -> list[Record[Any]]:
        """List records with these column values, the newest first, as this action has them so far."""
        stored = map(self.track_record, await queries.records(self.session, self.id, most, skip=0, **where))
        found = {*stored, *self.records.values()}
        for record in found:
            record.store()
        fitting = (each for each in found if all(getattr(each.row, key) == where[key] for key in where))
        return sorted(fitting, key=lambda each: -each.number)[:most]

    async def search(self, kind: type[T], most: int | None = None, **where: object) -> list[Record[T]]:
        """List the records of one kind, the newest first."""
        return await self._records(most, kind=kind.kind, removed=False, **where)

    async def latest_records(self, kinds: Collection[str], most: int) -> list[Record[Any]]:
        """List the latest stored records of these kinds, the newest first."""
        return [
            self.track_record(row) for row in await queries.latest_records(self.session, self.id, kinds, most)
        ]

    async def open_records(self, **where: Any) -> list[Record[Any]]:
        """List the records that wait for someone, the oldest first."""
        found = reversed(await self._records(None, open=True, **where))
        return [each for each in found if not each.has_lapsed(self.campaign.clock)]

    async def close_lapsed(self) -> None:
        """Stop looking at earlier sessions' lapsed records, so that a long campaign has few open ones.

        Any other may yet wait again, since an undone scene or session can come back.
        """
        clock = self.campaign.clock
        for record in await self._records(None, open=True):
            record.row.open = not (record.session < clock.session and record.has_lapsed(clock))

    async def one_by_one(self, things: Iterable[U]) -> AsyncIterator[U]:
        """Go through things that there may be very many of, without holding up other servers."""
        for each in things:
            yield each
            await self.breathe()

    async def breathe(self) -> None:
        """Let other members' work run, if this action has held the event loop for a while."""
        if time.perf_counter() - self._breathed > _BREATH:
            await asyncio.sleep(0)
            self._breathed = time.perf_counter()

    def did(self, kind: ActionKind, number: int = 0) -> None:
        """Say what this action was, for `/undo`. Log entries and changed records are noticed without it."""
        self._did = kind, number
        if kind == "cards":
            # Every action leaves a mark on the campaign's row, which is how `crowds` notices it.
            self.campaign.next_number()

    @contextmanager
    def on_the_side(self) -> Iterator[None]:
        """Log something that is not what the member set out to do, and so not what `/undo` takes back."""
        did, left_out, self.left_out = self._did, self.left_out, []
        yield
        self._did, self.left_out = did, left_out

    def did_first(self, receipt: Any) -> None:
        """Note an entry that made way for this action. It is announced too, but `/undo` means the action."""
        self.on_the_way.append(receipt)
        self._did = None

    def _remember(self) -> None:
        changed: list[tuple[ActionKind, int]] = [
            ("record", number) for number, record in self.records.items() if record.changed
        ]
        if did := self._did or max(changed, default=None):
            kind, number = did
            record = self.records.get(number) if kind in ("record", "pass") else None
            revision = record.row.revision if record else 0
            action = LastAction(kind, number, revision, self.campaign.row.entries)
            last_action.write(self.campaign.row, self.caller.member_id, action)
            self.acted = True

    def _plan_reminders(self) -> None:
        """Ask for a look at what is due, unless one is planned. No new prompt can be due before that."""
        row, hours = self.campaign.row, self.house.options.reminder_hours
        if hours and (row.remind_at is None or hours != self._reminder_hours):
            row.remind_at = int(time.time())

    @property
    def subjects(self) -> list[Subject]:
        """All that has been loaded, of what the log follows."""
        logged = (each for each in self.records.values() if each.value.always_logged)
        return [*self.characters.values(), self.campaign, *logged]

    def finish(self) -> None:
        """Write the records, and make sure that no change to the game escaped the log."""
        for record in self.records.values():
            record.store()
        self._remember()
        self._plan_reminders()
        loaded = sorted(
            n for n, each in self.records.items() if each.value.always_loaded and not each.removed
        )
        self.campaign.row.loaded = loaded or None
        for subject in self.subjects:
            subject.store()
            if subject.document() != subject.logged:
                raise RuntimeError(f"A change to {subject.kind_of_subject} {subject.number} was not logged")
