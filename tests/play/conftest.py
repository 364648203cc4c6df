"""A simulated server with a GM and three players, on a real database."""

import pytest

from bot.simulator.server import simulate
from tests.play import coverage
from tests.play.dice import LoadedDice
from tests.play.table import seat


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
async def server(migrated_url, dice):
    async with simulate(migrated_url, dice) as simulated:
        simulated.watchers.append(coverage.note)
        yield simulated


@pytest.fixture
def gm(server):
    return server.join("GM", gm=True)


@pytest.fixture
def ana(server):
    return server.join("Ana")


@pytest.fixture
def ben(server):
    return server.join("Ben")


@pytest.fixture
def cy(server):
    return server.join("Cy")


@pytest.fixture
async def mixed_party(gm, ana, ben, cy):
    """Ana plays Kade and Cy plays Mira, in RBF. Ben plays Ozen, in FAITH."""
    for player, stem in ((ana, "kade"), (ben, "ozen"), (cy, "mira")):
        await seat(gm, player, stem)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name == coverage.LAST)
