"""What a member makes of a button or a menu: how much it invites a tap, and whom it is for."""

import re
from functools import lru_cache

# The first that fits a label counts, and any other has 4.
_WEIGHTS = [
    (
        r"End fight|Call off|Start over|Clear them|Redraw|Repost|Refresh|.*[Nn]umbers|Sit out|Send away|Fail",
        0.3,
    ),
    (r"Undo", 0.7),
    (r"Cancel|Back|Change|Sheet|Download|Waive|Decline|Close|Start the round|Stand in|Save as", 1),
    (r"Older|Newer|Previous|Next$|More help|Award more|Apply damage…", 1),
    (r"Reroll|\+1|Roll |Write in|Another|Let it pass|Pass", 2),
    (r"Defend |GM: targets|Take ", 40),
    (r"Apply|Confront|My hand|Top card|Lay top|Keep|Attack|Other…", 14),
    (r"Fight back|.*pick the targets|Use$|GM tools", 14),
    (r"End turn|Reveal$|Reveal one", 8),
    (r"Confirm|Finish|Update|Approve|Accept", 12),
]
_FOR_A_GM = re.compile(r".*\bGM\b|Approve|Top card|Advantages|Undo|Start the round")
# These are for the second one whom the words name, as in “Kade acts against Mira”.
_FOR_THE_OTHER = re.compile(r"Confront|Let it pass|Fight back|Take ")


@lru_cache(1024)
def weight(label):
    return next((weight for pattern, weight in _WEIGHTS if re.match(pattern, label)), 4)


def _words_above(message, control):
    texts = [each["content"] for each in message.parts[: message.parts.index(control)] if "content" in each]
    return texts[-1] if message.private and texts else message.text


def meant_for(table, message, control):
    """List the members whom a control seems to be for, the likeliest first. The GM is always among them."""
    if _FOR_A_GM.match(label := table.label(control)):
        return [table.gm]
    if control["custom_id"].startswith("sh:objective:"):
        return [table.gm]
    above = _words_above(message, control)
    members = {str(each.id): each for each in table.players} | {"GM": table.gm, "DJ": table.gm}
    members |= {each.name: table.player_of(each) for each in table.books.holders.values() if each.active}
    names = re.compile("|".join(map(re.escape, sorted(members, key=len, reverse=True))))
    # The small print of a private list says whom each thing waits for.
    named = names.findall(above.rpartition("\n")[2] if message.private else above)
    if _FOR_THE_OTHER.match(label) and not message.private:
        named = named[1:] + named[:1]
    if label == "Lay top card" or (label == "My hand" and table.books.fight and not table.books.on_turn):
        named = table.rng.sample(named[:4], len(named[:4]))
    in_label = [] if label.startswith(("Attack", "Again")) else names.findall(control.get("label", ""))
    ordered = [*(members[each] for each in in_label[:1] + named[:3]), table.gm]
    return list({each.id: each for each in ordered}.values())
