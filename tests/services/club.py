"""Members of one server, calling services on a real database as the cogs do."""

import json
from dataclasses import replace

from sqlalchemy import func, select

from bot.services.admin import campaign_file, import_export, privacy
from bot.services.core import roster
from bot.services.core.game_table import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.faith import decks
from bot.services.play import characters, overruling
from bot.services.rbf import checks
from bot.services.rbf.checks import Extras
from bot.storage.models import CampaignRow, ChangeRow, CharacterRow, EntryRow, RecordRow
from rules.faith import cards
from rules.faith.cards import Deck
from rules.rbf.checks import Ask
from tests.rules.samples import Loaded, document

GM = Caller(1, 900_001, (10,), roles={7: "Game Master"})
ANN, BEN, CY = (Caller(1, 900_002 + n, (10,)) for n in range(3))
# Writers in different channels share no queue, so only the database keeps them apart.
GM_NEXT_DOOR = replace(GM, places=(11,))
FAR_GM = replace(GM, guild_id=2, places=(20,))
THUGS = "2 thugs, TN 12, 20 HP, 8 damage"
GUARDS = "2 guards, physical 4, mental 2, 4 health, 3 damage"


def at(record):
    """Give what a button on a record carries."""
    return record.number, record.row.revision


class Club:
    def __init__(self, database):
        self.rng = Loaded()
        self.tables = UnitOfWork(database, self.rng)

    async def do(self, caller, service, *args, **options):
        async with self.tables.write(caller) as table:
            return await service(table, *args, **options)

    async def look(self, caller, service, *args):
        async with self.tables.read(caller) as table:
            return await service(table, *args)

    async def bring(self, member, file, **changes):
        data = json.dumps(document(file, **changes)).encode()
        return (await self.do(GM, characters.import_file, data, member.member_id)).character

    async def who(self, name):
        return await self.look(GM, roster.find, name)

    async def sheet(self, name):
        return (await self.who(name)).sheet

    async def set(self, name, field, value):
        return await self.do(GM, overruling.overrule, name, field, str(value), None)

    async def roll(self, caller, skill, *faces, extras=None, **asked):
        self.rng.faces = list(faces)
        return await self.do(caller, checks.roll, None, Ask(skill, **asked), extras or Extras())

    async def deck(self, holder):
        return await self.do(GM, decks.get, holder)

    async def stack(self, holder, hand, top=()):
        """Arrange a whole deck: this hand, and these cards on top of the rest."""
        async with self.tables.write(GM) as table:
            rest = sorted(set((await decks.get(table, holder)).cards) - {*hand, *top})
            decks.put(table, holder, Deck((*top, *rest), tuple(hand)))

    async def export(self, caller=GM, **options):
        _, data, _ = await self.look(caller, lambda table: import_export.export_file(table, **options))
        return json.loads(data)

    async def receive(self, file, name=None, caller=FAR_GM):
        return await self.upload(json.dumps(file).encode(), "campaign.json", name, caller)

    async def upload(self, data, filename, name=None, caller=FAR_GM):
        checked = campaign_file.check(data, filename)
        async with import_export.staging(self.tables, checked) as staged:
            return await self.do(caller, import_export.reveal, staged, name or checked.head.campaign, ())

    async def erase(self, caller):
        return (await privacy.erase_in_steps(self.tables, caller))[0]

    async def stored(self):
        """Count the rows of the tables that hold campaigns, whether or not any server can see them."""
        async with self.tables.database.read() as session:
            models = (CampaignRow, CharacterRow, RecordRow, EntryRow, ChangeRow)
            return [await session.scalar(select(func.count()).select_from(model)) for model in models]


def pile(names):
    known = {cards.name(card): card for card in range(cards.PACK + 1)}
    return [known[name] for name in names.split(", ")]
