"""What a feature says about each thing that it stores.

It subclasses `RecordValue` once, with a `kind`. The log, undo, `/waiting`, messages, campaign files and
privacy all work from that class. A record names characters by number, so it holds none of their text.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from bot.services.core.undo_fields import UndoFields
from rules.actions.action import Action
from rules.changes import ShownFact
from rules.fields import Document, dump

RECORDS: dict[str, type["RecordValue"]] = {}


@dataclass(frozen=True)
class Prompt:
    """What a record waits for. It closes when the record no longer gives one, or when its time is over."""

    # The characters who must answer, or whom damage falls on. With none, it waits for a GM.
    characters: tuple[int, ...] = ()
    # What it lapses at the end of, if anything.
    lasts: Literal["scene", "session"] | None = None
    about: Literal["answer", "request", "damage", "turn"] = "answer"
    # Whether it is listed even when its characters are gone or down.
    always_listed: bool = False
    # Tells it from the one before, where both wait for the same characters.
    step: object = None
    # Whether it is listed for characters who are down, as help is, while one of them is alive and here.
    for_the_fallen: bool = False

    def goes_on_from(self, earlier: "Prompt") -> bool:
        """Say whether it is an earlier prompt still, though some of its characters may have answered."""
        rest = bool(self.characters) and set(self.characters) <= set(earlier.characters)
        return self == earlier or (rest and (self.about, self.step) == (earlier.about, earlier.step))


class RecordValue:
    """The base of every stored thing, which is a frozen dataclass.

    `character`, where a method takes it, is the number of the character that the record is about.
    """

    kind: ClassVar[str]
    undo_fields: ClassVar[UndoFields] = UndoFields()
    # Whether it is part of the game's state: every change to it is logged, and an export never leaves it out.
    always_logged: ClassVar[bool] = False
    # Whether every action loads it, for as long as it is not removed.
    always_loaded: ClassVar[bool] = False
    # Whether it is only history once it has closed, which a short export may leave out.
    is_history: ClassVar[bool] = True
    # Whether it is the campaign's, and so stays when the member who made it erases their data.
    is_shared: ClassVar[bool] = False
    # Whether its message offers what depends on the sheets and the scene, even once it waits for nobody.
    follows_play: ClassVar[bool] = False
    # Whether only GMs may see it while it is secret, whoever made it. By default it then always is.
    gms_only: ClassVar[bool] = False
    # Whether its coming or going is the news of an entry, whoever else changed.
    makes_headlines: ClassVar[bool] = False
    # What the log calls it, untranslated, if its changes have a line of their own.
    title: ClassVar[str] = ""
    # The fields that its maker may read in a copy of their own data.
    own_fields: ClassVar[tuple[str, ...]] = ()
    # How many a campaign may have, and the untranslated refusal at that `{limit}`.
    limit: ClassVar[tuple[int, str] | None] = None
    # Whether no two may have the same `key`.
    unique: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        """Register a type under the `kind` that is stored with each record, and so never changes."""
        if kind and RECORDS.setdefault(kind, cls) is not cls:
            raise ValueError(f"Two types of record are called {kind}")
        if kind:
            cls.kind = kind

    def prompt(self, character: int | None) -> Prompt | None:
        """Say what it waits for, if anything."""
        return None

    def mentions(self, character: int | None) -> Collection[int]:
        """List the characters whom its message depends on."""
        prompt = self.prompt(character)
        return [*filter(None, [character]), *(prompt.characters if prompt else ())]

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Stop waiting for those who have left play."""
        return self

    @property
    def has_message(self) -> bool:
        """Whether a message shows it, and has to be edited when it changes."""
        return not self.always_logged

    @property
    def part_of(self) -> int | None:
        """The number of another record whose message also shows this one."""
        return None

    @property
    def is_secret(self) -> bool:
        """Whether only the member who made it and the GMs may see it."""
        return self.gms_only

    @property
    def key(self) -> str:
        """The name or text that it is looked up by."""
        return ""

    @property
    def joining(self) -> str:
        """The name of a character who will join once it is answered."""
        return ""

    def readings(self) -> list[ShownFact]:
        """List the facts that its audience may see. A change is reported by comparing them."""
        return []

    def own_part(self) -> Document:
        """Give what its maker may read in a copy of their own data."""
        whole = dump(self)
        return {name: whole[name] for name in self.own_fields}

    def words_of(self, member: int) -> list[Document]:
        """Give what a member has added to a record that someone else made."""
        return []

    def erased(self, member: int, characters: Collection[int]) -> Self:
        """Drop what `words_of` gives for a member, and what others said of their characters."""
        return self

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether a campaign file has the characters that it needs. `kinds` has each one's kind."""
        return True

    def cards_in_play(self) -> list[tuple[int, int]]:
        """List each card that lies in it, after the holder of its deck."""
        return []

    def as_macro(self) -> Action | None:
        """Give what it was made with, if that can be saved and used again."""
        return None

    def why_no_undo(self) -> str:
        """Explain why `/undo` does nothing when this was the member's last action."""
        return ""
