"""An objective, as it is stored."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.services.core.records import RecordValue
from bot.services.core.undo_fields import UndoFields
from rules import limits
from rules.changes import ShownFact
from rules.fields import Amount, Name, Total
from rules.language import N_, _

Outcome = Literal["", "completed", "failed"]


@dataclass(frozen=True)
class Objective(RecordValue, kind="objective"):
    """A goal with `count` steps, each worth `xp`. It is open until it has an outcome."""

    name: Name
    count: Annotated[int, Field(ge=1, le=limits.STEPS)]
    xp: Amount
    secret: bool
    # The sessions in which the table learnt of it, and of its outcome.
    first_session: Total
    last_session: Total = 0
    # The campaign's newest number when the table learnt of its outcome, which places it among the milestones.
    after_record: Total = 0
    done: Amount = 0
    outcome: Outcome = ""

    always_logged = is_shared = gms_only = has_message = True
    is_history = False
    title = N_("Objective")
    own_fields = ("name", "count", "xp", "secret")
    limit = limits.OBJECTIVES, N_("A campaign can have {limit:,} objectives.")
    undo_fields = UndoFields(
        amounts=("done",),
        entangled=("outcome", "done"),
        together=("outcome", "secret"),
        all_or_nothing=("removed",),
    )

    def __post_init__(self) -> None:
        # Undoing a step back could take it past its last step.
        object.__setattr__(self, "done", min(self.done, self.count))

    @property
    def is_secret(self) -> bool:
        """Whether it has yet to be revealed."""
        return self.secret

    @property
    def key(self) -> str:
        """Its name."""
        return self.name

    def readings(self) -> list[ShownFact]:
        """Give the steps that are done, if it has several."""
        return [ShownFact(_("Steps done"), self.done)] if self.count > 1 else []
