"""Every word that members read goes through the catalogue. Help's articles are translated as whole files."""

import pytest

from tests.fixtures.scenes import SCENES, Table
from tests.play.pseudo import Listener
from tests.play.random_table import RandomTable
from tests.play.table import seat
from tests.release import posted

PARTS = 4


@pytest.fixture
def listener(monkeypatch, server):
    listener = Listener(monkeypatch)
    listener.listen(server)
    return listener


@pytest.mark.parametrize("part", range(PARTS))
async def test_every_button_and_its_answer(server, dice, listener, part):
    for name, play in list(SCENES.items())[part::PARTS]:
        if not name.startswith("help"):
            listener.listen(here := server.neighbour())
            dice.seed(1)
            move = await play(Table(here.join("GM", gm=True), here.join("Ana"), here.join("Ben"), dice))
            await posted.make(*move)
    assert listener.english() == []


@pytest.mark.parametrize("game", ["rbf", "faith"])
async def test_random_play_with_its_refusals(database_url, listener, gm, ana, ben, game):
    for member, name in ((ana, "Kade"), (ben, "Mira")):
        await seat(gm, member, name.lower() if game == "rbf" else "ozen", name=name, xp=9)
    table = RandomTable(database_url, 5, game, gm, [(ana, "Kade"), (ben, "Mira")])
    await table.read()
    for _ in range(100):
        await table.move()
    assert listener.english() == []


async def test_a_sentence_that_misses_the_catalogue_is_noticed(monkeypatch, listener, ana):
    monkeypatch.setattr("cogs.views.waiting._", lambda message: message)
    await ana.run("waiting")
    assert listener.english() == [
        "['Nothing', 'is', 'waiting', 'for', 'anyone'] in: Nothing is waiting for anyone."
    ]
