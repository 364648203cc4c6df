"""Where each posted message stands, so that it can be edited later.

Nearly every reply has a bookmark, and a commit for each would halve the bot's speed, so they are saved in
batches. They are not game state: one that a crash loses only leaves its message unedited until it is clicked.
"""

from bot.services.core.entities import Reference
from bot.services.core.game_table import GameTable
from bot.storage import places
from bot.storage.database import Database

# A channel, and a message in it.
Place = tuple[int, int]


class Bookmarks:
    """The places that are not saved yet, in front of those that are."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[tuple[int, Reference], Place | None] = {}

    def note(self, campaign: int, subject: Reference, place: Place | None) -> None:
        """Note where a subject's message now stands, or that it has none."""
        self._unsaved[campaign, subject] = place

    async def find(self, table: GameTable, subject: Reference) -> Place | None:
        """Give the channel and id of a subject's message."""
        if (table.id, subject) in self._unsaved:
            return self._unsaved[table.id, subject]
        return await places.find(table.session, table.id, *subject)

    async def shown_by(self, table: GameTable, message_id: int) -> set[Reference]:
        """List what a message shows, by the saved bookmarks."""
        return {Reference(*each) for each in await places.shown_by(table.session, table.id, message_id)}

    async def save(self, campaign: int | None = None) -> None:
        """Store one campaign's bookmarks, or everyone's."""
        if batch := {key: place for key, place in self._unsaved.items() if campaign in (None, key[0])}:
            async with self._database.write(lane=("bookmarks", campaign)) as session:
                await places.store(session, batch)
            for key, place in batch.items():
                if self._unsaved.get(key) == place:
                    self._unsaved.pop(key, None)
