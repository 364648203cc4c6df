from bot.services.play import autocomplete, fights
from tests.services.club import ANN, CY, GM, THUGS


async def test_skills_come_with_their_levels_the_best_first(party):
    offered = await party.look(ANN, autocomplete.skills, None)
    assert list(offered.values())[:9] == [*(f"level {n}" for n in (3, 3, 2, 2, 1, 1, 1, 1)), "untrained"]


async def test_purchases_come_with_prices_the_affordable_first(party):
    offered = await party.look(CY, autocomplete.offers, None)
    assert (next(iter(offered.values())), offered["Metaphysics 5"]) == ("2 XP", "5 XP (has 2)")
    assert "Sword Expert" not in offered


async def test_the_giver_is_not_offered_as_a_receiver(party):
    assert list(await party.look(ANN, autocomplete.receivers, None)) == ["Ozen", "Mira"]


async def test_enemies_are_offered_without_their_numbers(party):
    await party.do(GM, fights.start, "rbf", THUGS)
    assert await party.look(ANN, autocomplete.enemies, None) == {"Thug 1": "unhurt", "Thug 2": "unhurt"}
