"""Every released command, route and public name still works as it did. Each may only accept more."""

import asyncio
from random import Random

import pytest

from bot.simulator.server import simulate
from tests.release import breaks, interface
from tests.release.releases import RELEASES, each_release, read

# Signatures that differ from 1.0's, although every call that 1.0 took still gives what it gave.
WIDENED = {
    "bot.services.approvals:decide_application": "gives a new type only for updates, which are new",
    "bot.services.challenges:apply_damage": "defaults to the declared type, which was always physical",
    "bot.services.posts:state": "gives the state of more kinds of message",
    "cogs.ui.attacks:from_tracker": "replies have one more kind of part",
    "cogs.ui.tracker:begun": "replies have one more kind of part",
}


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    async def describe():
        async with simulate(f"sqlite:///{tmp_path_factory.mktemp('bot') / 'game.db'}", Random(1)) as server:
            return {"commands": interface.commands(server.bot), "routes": interface.routes()}

    return asyncio.run(describe())


def assert_unbroken(old, look_up, compare):
    found = []
    for name, was in old.items():
        try:
            now = look_up(name)
        except (KeyError, ImportError, AttributeError) as error:
            found.append(f"{name}: is gone ({error!r})")
        else:
            found += (f"{name}: {what}" for what in compare(was, now) if name not in WIDENED)
    assert old
    assert not found, "\n".join(found)


def test_there_is_a_release():
    assert RELEASES


@each_release
def test_commands_and_their_options(release, current):
    assert_unbroken(read(release / "commands.json"), current["commands"].__getitem__, breaks.command)


@each_release
def test_routes_and_their_arguments(release, current):
    assert_unbroken(read(release / "routes.json"), current["routes"].__getitem__, breaks.options)


@each_release
def test_public_names_import_and_take_the_old_calls(release):
    old = read(release / "names.json")
    assert_unbroken(old, lambda name: interface.describe(interface.find(name)), breaks.name)


AMOUNT = {"name": "amount", "type": 4, "required": False, "min_value": 1, "choices": [1, 2]}
NOTE = {"name": "note", "type": 3, "required": False}


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ([AMOUNT, NOTE], False),
        ([AMOUNT | {"min_value": 0, "choices": [1, 2, 3]}], False),
        ([NOTE, AMOUNT], True),
        ([AMOUNT, NOTE | {"required": True}], True),
        ([AMOUNT | {"required": True}], True),
        ([AMOUNT | {"type": 3}], True),
        ([AMOUNT | {"min_value": 2}], True),
        ([AMOUNT | {"max_value": 9}], True),
        ([AMOUNT | {"choices": [1]}], True),
    ],
)
def test_which_changes_to_options_are_breaks(new, broken):
    assert any(breaks.options([AMOUNT], new)) == broken


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, d=0, *, c=2: None, False),
        (lambda a=0, b=1, c=2: None, False),
        (lambda a, d=0, b=1, *, c=2: None, True),
        (lambda z, b=1, *, c=2: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, b, *, c=2: None, True),
        (lambda a, b=5, *, c=2: None, True),
        (lambda a, b=1: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
    ],
)
def test_which_changes_to_a_function_are_breaks(new, broken):
    def old(a, b=1, *, c=2): ...

    old.__module__ = new.__module__ = "rules"
    assert any(breaks.name(interface.describe(old), interface.describe(new))) == broken
