"""What a turn offers: its likeliest actions, an NPC's for the GM, and the form for any other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.services.actions.likeliest import Choices, NpcTurn
from bot.services.core.entities import Character
from bot.services.maps.moving import spaces_words
from cogs.actions.use_commands import UseAction
from cogs.drawing import advantages
from cogs.fights.tracker_messages import menu
from cogs.ui.markup import labelled, lines, md, quoted
from cogs.ui.message import CHOICES, Block, Button, Select
from rules import text
from rules.actions.action import Action
from rules.language import _
from rules.sheets import repertoire
from rules.sheets.builder_steps import Blank

# For the actions of a turn. Where each foe cannot have a button of its own, the attack is one menu.
_BUTTONS = 3
# Of an NPC's actions. The form has the rest.
_LISTED = 5
_EDGES, _BONUSES = (1, 2, 3, -1, -2, -3), (1, 2, 3, 4, 5, -1, -2, -3, -4, -5)


def _attack_button(weapon: str, attack: UseAction, foe: Character, choices: Choices) -> Button:
    """Offer an attack on one foe, with its weapon if it has one."""
    said = _("Attack {name} ({weapon})") if weapon else _("Attack {name}")
    if moves := bool(choices.closing.get(foe.number)):
        said = _("Move and attack {name} ({weapon})") if weapon else _("Move and attack {name}")
    label = said.format(name=text.clip(foe.name, 30), weapon=weapon)
    return Button(label, replace(attack, target=foe.number, moves=moves), "primary")


def _attack_menu(title: str, attack: UseAction, choices: Choices) -> Select:
    """Offer each foe. On a map, one who is out of reach has the move that goes with the attack."""
    plain = menu(title, replace(attack, moves=any(choices.closing.values())), choices.foes)
    options = dict(plain.options)
    for who, route in choices.closing.items():
        name, health = options[str(who)]
        way = f"{route[0]}, {spaces_words(route[1])}" if route else _("out of reach")
        label = _("Move and attack {name}").format(name=name) if route else name
        options[str(who)] = label, text.DETAIL.join([way, health])
    return replace(plain, options=options)


def offered(actor: Character, choices: Choices, turn: str, more: Sequence[Button] = ()) -> list[Block]:
    """Offer the usual attack, and then the likeliest other actions. An NPC's attack is not named."""
    body = actor.sheet
    others = [
        *more,
        *(
            Button(repertoire.label(body, n), UseAction(actor.number, text.checksum(n), turn))
            for n in choices.others
        ),
    ]
    if not (choices.attack and choices.foes):
        return [others]
    weapon = (
        "" if actor.is_npc or choices.attack == repertoire.ATTACK else repertoire.label(body, choices.attack)
    )
    attack = UseAction(
        actor.number, 0 if actor.is_npc else text.checksum(choices.attack), turn, guarded=choices.at_once
    )
    if len(choices.foes) + len(others) <= _BUTTONS:
        buttons = [_attack_button(weapon, attack, each, choices) for each in choices.foes]
        return [[*buttons, *others]]
    title = _("Attack with {weapon}…").format(weapon=weapon) if weapon else _("Attack…")
    return [_attack_menu(title, attack, choices), others]


def for_gm(found: NpcTurn, turn: str) -> list[Block]:
    """Show a GM the actions of the NPC on turn, each with its targets, and her note on that NPC."""
    npc = found.npc
    blocks: list[Block] = [lines(md("### {}", npc.name), quoted(found.note))]
    for name, action, targets in found.actions[:_LISTED]:
        use, label = (
            UseAction(npc.number, text.checksum(name), turn, closes=True),
            repertoire.label(npc.sheet, name),
        )
        blocks.append(labelled(label, text.clip(action.details, 200)))
        if action.aim in ("self", "none"):
            blocks.append([Button(label, use, "primary")])
        elif targets:
            title = _("{action}: pick the targets").format(action=label)
            blocks.append(menu(title, use, targets[:CHOICES], len(targets)))
    return blocks


def pick(
    key: str,
    title: str,
    labels: Mapping[str, str],
    default: str = "",
    *,
    required: bool = True,
    most: int = 1,
) -> Blank:
    """Give a form's menu, with as many of these as it can hold."""
    return Blank(
        key,
        title,
        required=required,
        default=default,
        options=list(labels)[:CHOICES],
        labels=labels,
        most=most,
    )


def actions_of(actor: Character) -> dict[str, str]:
    """Label each of someone's actions, for a form."""
    return {
        name: text.DETAIL.join(filter(None, [repertoire.label(actor.sheet, name), each.details_under(name)]))
        for name, each in actor.kind.actions(actor.sheet).items()
    }


def targets(people: Sequence[Character], **more: str) -> Blank:
    """Ask for any number of targets. Left empty, it leaves them to the action."""
    labels = {str(each.number): each.name for each in people[: CHOICES - len(more)]} | more
    return pick("against", _("Targets"), labels, required=False, most=len(labels))


def edge(default: str = "") -> Blank:
    """Ask for advantages and a bonus, with no typing."""
    labels = {str(each): advantages.label(each) for each in _EDGES}
    labels |= {"0": _("no advantage")} if default else {}
    labels |= {f"({each:+})": _("bonus {amount:+,}").format(amount=each) for each in _BONUSES}
    return pick("edge", _("Advantage and bonus"), labels, default, required=False, most=2)


def filled(form: Mapping[str, str]) -> tuple[Action, list[int]]:
    """Read a form's action or skill with its advantages and bonus, and the targets that were picked."""
    picked = [each for each in form.get("edge", "").split(",") if each]
    edges = [int(each) for each in picked if not each.startswith("(")]
    action = Action(
        form.get("skill", ""),
        form.get("attribute", ""),
        form.get("weapon", ""),
        advantage=sum(each for each in edges if each > 0),
        disadvantage=-sum(each for each in edges if each < 0),
        bonus=sum(int(each.strip("()")) for each in picked if each.startswith("(")),
    )
    return action, [int(each) for each in form.get("against", "").split(",") if each]
