"""What waits is shown as it stands, whatever has happened meanwhile."""

from tests.play.fight import now, seat_kades
from tests.play.gm import overrule


async def test_the_list_of_damage_follows_its_victim_outside_a_fight(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Ogre", stats="TN 5, 30 HP, 5 damage")
    await gm.run("damage", amount=1, character="Ogre")
    dice.next(4, 4, 4, 4)
    await ana.run("attack", target="Ogre")
    (owed,) = (each for each in (await gm.run("scene next")).messages if "still to apply" in each.text)
    await overrule(gm, "Ogre", "name", "Troll")
    assert "Kade hit Troll" in now(gm, owed).text
    await gm.run("damage", amount=99, character="Troll")
    assert not [each for each in gm.seen if "still to apply" in each.text]
