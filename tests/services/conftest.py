from contextlib import aclosing

import pytest

from bot.storage import schema
from bot.storage.database import Database
from tests.services.club import ANN, BEN, CY, Club


@pytest.fixture
async def club(migrated_url):
    async with aclosing(Database(migrated_url)) as database:
        await schema.upgrade(database)
        yield Club(database)


@pytest.fixture
async def party(club):
    """Ann plays Kade, Ben plays Ozen, and Cy plays Mira."""
    for member, file in ((ANN, "kade"), (BEN, "ozen"), (CY, "mira")):
        await club.bring(member, file)
    return club
