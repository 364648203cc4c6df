"""What is stored behind FAITH's buttons."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services.core.entities import CAMPAIGN
from bot.services.core.records import Prompt, RecordValue
from bot.services.core.undo_fields import UndoFields
from rules.actions.action import Action
from rules.actions.results import Results
from rules.faith.cards import Cards
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Side
from rules.faith.game import FAITH
from rules.fields import Document, Note, Snowflake, Total, Word, dump
from rules.language import _


def holder(side: Side) -> int:
    """Say whose deck a side plays from."""
    return side.who if side.role == "character" and side.who else CAMPAIGN


@dataclass(frozen=True)
class Nomination:
    """One member's word on a character's best moment."""

    member: Snowflake
    character: int
    skill: str
    moment: Note


@dataclass(frozen=True)
class Milestone(RecordValue, kind="milestone"):
    """A round of nominations, and the skill that each character has been given."""

    follows_play = True

    characters: tuple[int, ...]
    nominations: tuple[Nomination, ...] = ()
    awarded: dict[int, str] = field(default_factory=dict)
    # Those of the party who were not playing.
    left_out: tuple[int, ...] = ()

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for the awards that are still to give."""
        late = tuple(who for who in self.characters if who not in self.awarded)
        return Prompt(late) if late else None

    def words_of(self, member: int) -> list[Document]:
        """Give a member's nominations."""
        return [dump(each) for each in self.nominations if each.member == member]

    def erased(self, member: int, characters: Collection[int]) -> Self:
        """Drop a member's nominations, and those of their characters."""
        kept = (
            each for each in self.nominations if each.member != member and each.character not in characters
        )
        return replace(self, nominations=tuple(kept))


@dataclass(frozen=True)
class Stake:
    """What one side's action does if it wins: to its `friends` or, with none, to the loser."""

    name: Word = ""
    results: Results = field(default_factory=Results)
    friends: tuple[int, ...] = ()
    # Its cost was undone, so it no longer counts.
    void: bool = False

    @property
    def is_attack(self) -> bool:
        """Whether it would harm the other side."""
        return bool(self.results) and not self.friends


@dataclass(frozen=True)
class Contest(RecordValue, kind="confrontation"):
    """A confrontation. `round` names the fight's round that its cards count against, if any."""

    follows_play = True

    play: Confrontation
    round: str = ""
    note: Note = ""
    patient: int | None = None
    applied: bool = False
    # Its damage was let go without being applied.
    waived: bool = False
    # The turn of a fight whose own action it is.
    turn: str = ""
    # The log entry that applied or waived its damage.
    entry: int | None = None
    # What the actor chose in a form.
    made_with: Action | None = None
    # Its round ended before its neural damage was applied.
    late: bool = False
    # The actor's, and the opponent's.
    action: Stake = field(default_factory=Stake)
    answer: Stake = field(default_factory=Stake)
    # The targets of an action on several. Each gets a confrontation of their own once the actor has played.
    several: tuple[int, ...] = ()
    # The numbers of those confrontations.
    compared: tuple[int, ...] = ()

    undo_fields = UndoFields(entangled=("applied", "action.void", "answer.void"))

    # The play holds the other side's cards and numbers.
    own_fields = ("note", "made_with")

    def as_macro(self) -> Action | None:
        """Give what the actor chose in a form, to save under a name."""
        return self.made_with

    @property
    def won(self) -> Stake:
        """The winner's action, if there is a winner and it still counts."""
        stake = Stake() if self.play.winner is None else (self.action, self.answer)[self.play.winner]
        return Stake() if stake.void else stake

    @property
    def recipients(self) -> tuple[int, ...]:
        """Those whom the winner's results fall on."""
        return self.won.friends or ((self.loser,) if self.loser else ())

    @property
    def damage_due(self) -> bool:
        """Whether the winner's action has results that are still to be applied."""
        return bool(self.won.results and self.recipients) and not (self.applied or self.waived)

    def why_no_undo(self) -> str:
        """Say that a played card cannot be taken back."""
        return _("Your last action was a move with cards, and that stays played. Nothing was changed.")

    @property
    def loser(self) -> int | None:
        """The character who lost, once one has."""
        return None if self.play.winner is None else self.play.sides[1 - self.play.winner].who

    @property
    def awaited(self) -> tuple[int, ...]:
        """The character whose move it is, or else those whom the results fall on."""
        play = self.play
        who = play.sides[1 if play.stage == "asked" else play.turn].who
        return self.recipients if not play.open else (who,) if who else ()

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for a move, or for its damage. One that is under way can always be called off."""
        if self.play.open:
            return Prompt(self.awaited, always_listed=True, step=self.play)
        if not self.damage_due:
            return None
        return Prompt(self.awaited, "session", "damage", for_the_fallen=bool(self.won.friends))

    def mentions(self, character: int | None) -> Collection[int]:
        """List both sides, any patient, and any other targets."""
        others = *self.several, *self.action.friends, *self.answer.friends
        return [each for each in (*(side.who for side in self.play.sides), self.patient, *others) if each]

    def without(self, gone: Collection[int], character: int | None) -> Self:
        """Waive the damage to a loser who has left."""
        return replace(self, waived=True) if self.damage_due and set(self.recipients) <= set(gone) else self

    def cards_in_play(self) -> list[tuple[int, int]]:
        """List the cards that have been played, while it is open."""
        playing = (side for side in self.play.sides if self.play.open and not side.committed)
        return [(holder(side), card) for side in playing for card in side.played]

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether each side is of the kind that it plays as. A finished one outlives the erased."""
        play, wanted = self.play, {"character": FAITH.key, "npc": FAITH.npcs.kind.key}
        sides = [side for side in play.sides if play.open or side.who in kinds]
        return (
            play.sides[ACTOR].role
            in (("character",) if play.sides[OPPONENT].role == "gm" and play.open else wanted)
            and all(kinds.get(side.who or 0) == wanted.get(side.role) for side in sides)
            and kinds.get(self.patient or 0) in (None, *wanted.values())
        )


@dataclass(frozen=True)
class StandIn(RecordValue, kind="stand_in"):
    """A GM holds the cards of the record's character, for the record's scene."""

    has_message = False


@dataclass(frozen=True)
class GmCard(RecordValue, kind="gm_card"):
    """Which of the GM's face-down cards is for one fight's initiative. Like a deck, it is never logged."""

    fight: Total
    cards: Cards

    gms_only = is_shared = True
    is_history = has_message = False

    @property
    def key(self) -> str:
        """Its fight."""
        return str(self.fight)
