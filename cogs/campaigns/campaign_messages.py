"""How campaigns, their settings and their homebrew look."""

from collections.abc import Mapping, Sequence

from bot.services.campaigns.campaigns import Listed
from bot.services.campaigns.import_export import Imported
from bot.services.core.ledger import Receipt
from cogs.campaigns import campaign_commands, homebrew_commands
from cogs.characters.character_messages import file_name
from cogs.log import receipts
from cogs.ui.markup import Md, bold, join, labelled, lines, md, small
from cogs.ui.message import Download, Message, Tone, paged, private
from cogs.ui.respond import confirm
from rules.homebrew_changes import reading
from rules.house_rules import LISTS, SECRET_LISTS, House
from rules.language import _, ngettext, own_name, term


def listing(campaigns: Sequence[Listed]) -> Message:
    """List a server's campaigns and where each is played."""
    rows = (
        join(
            [
                bold(c.title),
                _("played here") if c.here else "",
                _("the default") if c.default else "",
                *(Md(f"<#{i}>") for i in c.channels),
            ]
        )
        for c in campaigns
    )
    return private(lines(*rows, small(_("Use /campaign link to play a campaign in a channel or category."))))


def _role(role: object) -> Md:
    return Md(f"<@&{role}>" if role else _("any role named GM or Game Master"))


def configured(receipt: Receipt, changes: Mapping[str, object]) -> Message:
    """Announce new settings, with the GM role, which the log does not name."""
    who = md(_("GMs here: {role}, and anyone with Manage Server."), role=_role(changes.get("gm_role")))
    return receipts.show(receipt, who if "gm_role" in changes else "")


def settings(house: House) -> Message:
    """Show the settings."""
    chosen = house.options
    return private(
        lines(
            md(_("**GMs:** {role}, and anyone with Manage Server."), role=_role(chosen.gm_role)),
            md(_("**Spending XP** waits for a GM's approval."))
            if chosen.approval
            else md(_("**Spending XP** needs no approval.")),
            md(_("**Base dice** in RBF: {dice}."), dice=chosen.base_dice),
            md(_("**Starting paths** in RBF: {count}."), count=chosen.starting_paths),
            md(_("**Decisive success** in FAITH: win by {margin:,} or more."), margin=chosen.decisive_margin),
            md(_("**Critical success** in FAITH: win by {margin:,} or more."), margin=chosen.critical_margin),
            md(_("**Language:** {language}."), language=own_name(chosen.language)),
            md(_("**Pace:** live. You are pinged when something new waits for you."))
            if chosen.pace == "live"
            else md(
                _("**Pace:** by post. Every hand-off pings, and so do enemy turns and requests for the GM.")
            ),
            md(
                ngettext(
                    "**Reminders:** after {hours} hour of waiting.",
                    "**Reminders:** after {hours} hours of waiting.",
                    chosen.reminder_hours,
                ),
                hours=chosen.reminder_hours,
            )
            if chosen.reminder_hours
            else md(_("**Reminders:** never.")),
            small(_("A GM changes one by adding it as an option of this command.")),
        )
    )


def homebrew(house: House, page: int = 0) -> Message:
    """List what a campaign has added and hidden."""
    kinds = {
        "upgrades": _("upgrade"),
        "prices": _("item"),
        "actions": _("action"),
        "conditions": _("condition"),
    }
    kinds |= {secret: kinds[key] for key, secret in SECRET_LISTS.items()}
    entries = ((key, reading(key, *each)) for key in LISTS for each in getattr(house, key).items())
    rows = [
        *(labelled(each.label, kinds.get(key, ""), each.details) for key, each in entries),
        *(labelled(term(name), _("hidden")) for name in house.hidden),
    ]
    nothing = _("No homebrew yet. A GM adds it with /homebrew skill, talent, upgrade or item.")
    return private(*paged("", rows or [nothing], homebrew_commands.ListHomebrew, page), replaces=True)


def brewed(receipt: Receipt) -> Message:
    """Announce a change to the homebrew. A secret one is told to its GM alone, with all its details."""
    changes = (each for line in receipt.lines for each in line.secret or line.changes)
    return receipts.show(receipt, details=", ".join(changes) if receipt.secret else "")


def linked(receipt: Receipt, place: int | None) -> Message:
    """Announce a new or newly linked campaign, and where it is played."""
    where = (
        md(_("It is played in {channel}."), channel=Md(f"<#{place}>"))
        if place
        else _("Use /campaign link to play it in a channel or category.")
    )
    return Message([lines(bold(receipt.headline), where)])


def last_warning(campaign: Listed) -> Message:
    """Ask before deleting a campaign."""
    question = _(
        "Delete **{name}** with all its characters and history? This cannot be undone, so export it first."
    )
    return confirm(md(question, name=campaign.title), campaign_commands.DeleteCampaign(), campaign.id)


def export(name: str, data: bytes, ending: str, *, history: bool = True) -> Message:
    """Hand over a campaign file."""
    words = md(
        _("**{name}**, whole, with every hand and secret roll. /campaign import reads it anywhere.")
        if history
        else _(
            "**{name}**, with every hand but only recent rolls and log entries. /campaign import reads it."
        ),
        name=name,
    )
    return private(words, Download(file_name(name, ending), data))


def imported(result: Imported) -> list[Message]:
    """Announce a campaign's arrival, after a private reply: a public first one would show the file."""
    arrived = ngettext(
        "**{name}** is imported, with {count} character.",
        "**{name}** is imported, with {count} characters.",
        result.characters,
    )
    where = (
        _("This channel now plays it.") if result.here else _("Use /campaign link to play it in a channel.")
    )
    words = join([md(arrived, name=result.name, count=result.characters), where], " ")
    return [private(_("The file is imported.")), Message([words], Tone.GOOD)]
