"""How campaigns, their settings and their homebrew look."""

from collections.abc import Mapping, Sequence

from bot.services.admin.campaigns import Listed
from bot.services.admin.import_export import Imported
from bot.services.core.ledger import Receipt
from cogs.ui.markup import Md, bold, join, labelled, lines, md, small
from cogs.ui.message import Download, Message, Tone, confirm, paged, private
from cogs.views import receipts
from cogs.views.characters import file_name
from rules import text
from rules.house_rules import House
from rules.language import _


def listing(campaigns: Sequence[Listed]) -> Message:
    """List a server's campaigns and where each is played."""
    rows = (
        join(
            [
                bold(c.name),
                "played here" * c.here,
                "the default" * c.default,
                *(Md(f"<#{i}>") for i in c.channels),
            ]
        )
        for c in campaigns
    )
    return private(lines(*rows, small("/campaign link gives a channel or a category to a campaign.")))


def _role(role: object) -> Md:
    return Md(f"<@&{role}>" if role else "any role named GM or Game Master")


def configured(receipt: Receipt, changes: Mapping[str, object]) -> Message:
    """Announce new settings, with the GM role, which the log does not name."""
    who = md("GMs here: {}, and anyone with Manage Server.", _role(changes.get("gm_role")))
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
            small(_("A GM changes one by adding it as an option of this command.")),
        )
    )


def homebrew(house: House, page: int = 0) -> Message:
    """List what a campaign has added and hidden."""
    rows = [
        *(labelled(name, f"{category} skill") for name, category in house.skills.items()),
        *(labelled(talent.name, talent.summary) for talent in house.talents.values()),
        *(labelled(upgrade.name, "upgrade", upgrade.details) for upgrade in house.upgrades.values()),
        *(labelled(name, "hidden") for name in house.hidden),
    ]
    nothing = "No homebrew yet. A GM adds it with /homebrew skill, talent or upgrade."
    return private(*paged("", rows or [nothing], ("homebrew",), page), replaces=True)


def linked(receipt: Receipt, place: int | None) -> Message:
    """Announce a new or newly linked campaign, and where it is played."""
    where = (
        Md(f"It is played in <#{place}>.") if place else "/campaign link gives it a channel or a category."
    )
    return Message([lines(bold(receipt.headline), where)])


def last_warning(campaign: Listed) -> Message:
    """Ask before deleting a campaign."""
    question = "Delete **{}** with all its characters and history? No undo brings it back; an export would."
    return confirm(md(question, campaign.name), ("campaign_delete",), campaign.id)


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
    where = "This channel now plays it." if result.here else "Use /campaign link to play it in a channel."
    words = md(
        "**{}** is imported, with {}. {}", result.name, text.count(result.characters, "character"), where
    )
    return [private("The file is in."), Message([words], Tone.GOOD)]
