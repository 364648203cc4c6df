"""The order of a FAITH round."""

from collections.abc import Mapping
from dataclasses import replace

from rules.faith.npc import Npc
from rules.faith.sheet import Mortal, Sheet
from rules.fights.turns import Fight, with_initiative


def score(body: Mortal, card: int) -> int:
    """Add Initiative to a card's value. An NPC uses its Physical skill."""
    assert isinstance(body, Sheet | Npc)
    return card + body.skill("Physical" if isinstance(body, Npc) else "Initiative")


def ranked(fight: Fight, bodies: Mapping[int, Mortal], values: Mapping[int, int]) -> Fight:
    """Put the highest first, player characters ahead of NPCs on a tie, and those with no card last."""
    scores = {who: score(bodies[who], card) for who, card in values.items()}
    order = sorted(fight.order, key=lambda who: (-scores.get(who, -1), isinstance(bodies[who], Npc)))
    return with_initiative(replace(fight, order=tuple(order)), scores)


def arrive(fight: Fight, who: int, npc: Npc) -> tuple[Fight, int | None]:
    """Rank an NPC who joins in mid-round by the GM's card, if one was laid."""
    if fight.gm_card is None:
        return fight, None
    value = score(npc, fight.gm_card)
    position = 1 + sum(fight.initiative.get(each, -1) >= value for each in fight.order)
    return with_initiative(fight, {**fight.initiative, who: value}), position
