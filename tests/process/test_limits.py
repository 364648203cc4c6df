"""Every limit, tried on a process that has little memory and little processor time to spare."""

import gzip
import json
import math
import resource

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")
KIB, MIB = 1 << 10, 1 << 20
# Processor time, unlike the clock's, does not grow when the machine is busy.
CPU_SECONDS, MEMORY = 10, 512 * MIB


@pytest.fixture(autouse=True)
def _capped(running):
    (process,) = running.processes
    process.limit(resource.RLIMIT_DATA, MEMORY)
    process.limit(resource.RLIMIT_CPU, math.ceil(process.cpu_seconds) + CPU_SECONDS)


async def assert_refused(member, words, command, **values):
    answer = await member.run(command, **values)
    assert answer.private
    assert words in answer.text
    assert len(answer.text) < 2_500


def file(document, name="file.json"):
    return name, json.dumps(document).encode()


@pytest.mark.parametrize(
    ("command", "values", "words"),
    [
        ("character pregen", {"template": "guard", "name": "x" * 65}, "64"),
        ("award xp", {"amount": 1, "reason": "x" * 201}, "200"),
        ("roll", {"skill": "Shoot", "note": "x" * 201}, "200"),
        ("character edit", {"notes": "x" * 1_001}, "1,000"),
        ("roll", {"skill": "Shoot", "advantage": 11}, "0 to 10"),
        ("odds", {"skill": "Shoot", "disadvantage": 10**9}, "0 to 10"),
        ("roll", {"skill": "1d6+" * 25 + "1"}, "100 characters"),
        ("roll", {"skill": "9" * 5_000 + "d6"}, "300 characters"),
        ("roll", {"skill": "60d6+41d6"}, "1 to 100"),
        ("roll", {"skill": "1d1001"}, "1,000"),
        ("roll", {"skill": "9999999d999999999"}, "1 to 100"),
        ("roll", {"skill": "x" * 6_000}, "300 characters"),
        ("award xp", {"amount": 0}, "1 to 1,000,000"),
        ("damage", {"amount": "1000001"}, "1,000,000"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_an_option_past_its_limit(gm, command, values, words):
    before = await gm.sheet()
    await assert_refused(gm, words, command, **values)
    assert await gm.sheet() == before


async def test_the_dearest_rolls_within_the_limits(gm):
    for command, values in [
        ("roll", {"skill": "100d1000kh50"}),
        ("roll", {"skill": "Shoot", "advantage": 10, "tn": 15}),
        ("odds", {"skill": "Shoot", "disadvantage": 10, "tn": 15}),
    ]:
        assert values["skill"] in (await gm.run(command, **values)).text


async def test_items(gm):
    sheet = await gm.sheet() | {"name": "Mule", "items": [f"{n:064}" for n in range(100)]}
    await gm.run("character import", file=file(sheet))
    await assert_refused(gm, "100", "item add", name="Straw")
    assert len((await gm.sheet())["items"]) == 100


async def test_combatants(gm):
    await gm.run("fight start")
    await gm.run("fight add", enemies="39 thugs, TN 12, 20 HP")
    await assert_refused(gm, "40", "fight add", enemies="Boss, TN 12, 20 HP")


async def test_characters_of_a_member_and_of_a_campaign(running, gm):
    for _ in range(24):
        await gm.run("character pregen", template="guard")
    await assert_refused(gm, "25 characters", "character pregen", template="guard")

    (data,) = (await gm.run("campaign export")).files.values()
    full = json.loads(data)
    model = full["characters"][-1]
    for number in range(1_000, 1_475):
        name = {"name": f"Guard {number}"}
        full["characters"].append(
            model | name | {"number": number, "owner_id": number, "sheet": model["sheet"] | name}
        )
    await gm.run("campaign import", file=file(full | {"serial": 2_000}), name="Full")
    await gm.run("campaign link", name="Full")
    newcomer = running.member(200)
    newcomer.server = gm.server
    await assert_refused(newcomer, "500 characters", "character pregen", template="pilot")


@pytest.mark.parametrize(
    ("kind", "limit", "words"), [("character", 256 * KIB, "256 KiB"), ("campaign", 8 * MIB, "8 MiB")]
)
async def test_a_file_that_is_too_large_is_not_even_fetched(running, gm, kind, limit, words):
    await assert_refused(gm, words, f"{kind} import", file=("large.json", b" " * (limit + 1)))
    assert "large.json" not in running.discord.downloads


def repeated(key, piece, size):
    return b'{"game":"rbf","campaign":"x","%s":[%s0]}' % (key, piece * ((size - 100) // len(piece)))


FILES = {
    "deep sheet": ("character", "a.json", lambda: b"[" * 200_000),
    "long number": ("character", "a.json", lambda: b'{"xp":%s}' % (b"9" * 200_000)),
    "many items": ("character", "a.json", lambda: repeated(b"items", b"{},", 256 * KIB)),
    "deep campaign": ("campaign", "a.json", lambda: b"[" * (8 * MIB)),
    "many entries": ("campaign", "a.json", lambda: repeated(b"entries", b"{},", 8 * MIB)),
    "fewer entries": ("campaign", "a.json", lambda: repeated(b"entries", b"{},", 1 * MIB)),
    "packed entries": ("campaign", "a.gz", lambda: gzip.compress(repeated(b"entries", b"{},", 64 * MIB), 1)),
    "long page": ("campaign", "a.gz", lambda: gzip.compress(b'{"format":2,' + b" " * (64 * MIB), 1)),
    "packed gigabyte": ("campaign", "a.gz", lambda: gzip.compress(bytes(MIB)) * KIB),
}


@pytest.mark.parametrize("name", FILES)
async def test_a_small_file_that_would_grow(gm, name):
    kind, filename, make = FILES[name]
    answer = await gm.run(f"{kind} import", file=(filename, make()))
    assert answer.private
    assert "went wrong" not in answer.text
    assert (await gm.sheet())["name"] == "Bram"
