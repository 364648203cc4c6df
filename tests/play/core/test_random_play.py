"""Short evenings at the table that plays at random. `python -m tests.play.random_table` plays longer."""

import pytest

from cogs.help import help_messages
from tests.play.random_table import run
from tests.play.random_table.commands import MOVES

MOVES_EACH = 400


@pytest.mark.parametrize("seed", range(5))
async def test_nothing_goes_wrong_whatever_the_table_does(sqlite_url, seed):
    table = await run.play(sqlite_url, seed, MOVES_EACH)
    if table.faults:
        again = f"python -m tests.play.random_table --seeds {seed} --moves {MOVES_EACH}"
        pytest.fail(f"{table.faults[0]}\nTo play it again: {again}", pytrace=False)
    for real_play in (
        "turns",
        "undos",
        "double taps",
        "messages redrawn",
        "campaigns moved",
        "workbooks moved",
        "moves on a map",
    ):
        assert table.tally[real_play], real_play


async def test_every_command_has_a_move(server):
    every = [*run.commands(server), *help_messages.menus(server.bot.tree)]
    assert {each.command for each in MOVES} == {each.qualified_name for each in every}
