"""What an export keeps when it leaves out the old history."""

import time
from dataclasses import dataclass, field
from typing import get_args

from sqlalchemy import or_, select

from bot.services.core.entities import GONE
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Account
from bot.services.core.records import RECORDS
from bot.storage import bulk
from bot.storage.models import ChangeRow, CharacterRow, EntryRow, RecordRow
from rules.fields import Document
from rules.games import GAMES
from rules.language import _

# Of log entries, of their changes, of records, of deleted player characters, and of NPCs who have left.
RECENT = 500


@dataclass(frozen=True)
class KeptRows:
    """By table: which rows are kept, and the rows that stand for the rest. By default, all are kept."""

    rows: dict[str, list[bulk.Condition]] = field(default_factory=dict)
    summary: dict[str, list[Document]] = field(default_factory=dict)


def _entry(number: int, account: str) -> Document:
    return {
        "id": number,
        "number": None,
        "secret": False,
        "reader_id": None,
        "at": int(time.time()),
        "member_id": None,
        "by_gm": True,
        "headline": _("XP carried over from older entries"),
        "reason": "",
        "account": account,
        "final": _("it stands for older entries"),
        "reverses": None,
        "undone_by": None,
        "kind": "",
        "session": 0,
    }


def _change(entry: int, character: int, xp: int) -> Document:
    nothing: Document = {"before": {}, "after": {}, "shown": [], "secret": [], "meant": None, "silent": False}
    remark = _("{xp:+,} XP.").format(xp=xp)
    return {"entry": entry, "subject": character, "kind": "character", **nothing, "remark": remark, "xp": xp}


async def _recently_deleted(table: GameTable, among: bulk.Condition) -> bulk.Condition:
    number, deleted = CharacterRow.number, CharacterRow.status.in_(GONE)
    return among & (
        number > await bulk.before_latest(table.session, table.id, number, RECENT, among, deleted)
    )


async def leave_out(table: GameTable) -> KeptRows:
    """Keep all that is in play and what is recent. Older XP is summed up in one entry for each account."""
    session, c, h, r, accounts = table.session, ChangeRow, CharacterRow, RecordRow, get_args(Account)
    cut = max([await bulk.before_latest(session, table.id, n, RECENT) for n in (EntryRow.id, c.entry)])
    # The sums take the numbers of the last entries that are left out.
    numbers = {account: at for at, account in enumerate(accounts, cut - len(accounts) + 1)}
    cut = cut if cut >= len(accounts) else bulk.BEFORE_THE_LOG
    records = or_(
        r.open,
        r.kind.in_([kind for kind, each in RECORDS.items() if each.always_logged or not each.is_history]),
        r.number > await bulk.before_latest(session, table.id, r.number, RECENT),
    )
    characters = or_(
        h.status.not_in(GONE),
        # A saved NPC who is off stage keeps his wounds.
        h.template.is_not(None) & (h.group == ""),
        await _recently_deleted(table, h.kind.in_(list(GAMES))),
        await _recently_deleted(table, h.kind.not_in(list(GAMES))),
        h.number.in_(select(c.subject).where(c.campaign_id == table.id, c.entry > cut).correlate(None)),
        h.number.in_(select(r.character).where(r.campaign_id == table.id, records)),
    )
    sums = await bulk.xp_until(session, table.id, cut, characters)
    sums = sorted(sums, key=lambda each: (numbers[each.account], each.subject))
    used = {each.account for each in sums}
    return KeptRows(
        {
            "characters": [characters],
            "records": [records],
            "entries": [EntryRow.id > cut],
            "changes": [c.entry > cut],
        },
        {
            "entries": [_entry(numbers[account], account) for account in accounts if account in used],
            "changes": [_change(numbers[each.account], each.subject, int(each.xp)) for each in sums],
        },
    )
