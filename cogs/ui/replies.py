"""Sending a reply, and then editing every message that the action left behind."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from bot.services.core import prompts, references
from bot.services.core.entities import Reference
from bot.services.core.game_table import Caller, GameTable
from bot.services.core.side_effects import SideEffects
from cogs.ui import context, live, routes
from cogs.ui.markup import join, member
from cogs.ui.message import (
    Dialog,
    Dismiss,
    Message,
    Part,
    Ping,
    Post,
    Reply,
    Tone,
    private,
)
from cogs.ui.outbox import Outbox
from rules.language import _


class Replies:
    """One interaction's messages."""

    def __init__(self, out: Outbox) -> None:
        self.out, self.interaction = out, out.interaction
        self.stale: set[Reference] = set()
        self.sent: set[int | None] = set()
        self._new_records: set[Reference] = set()
        self._new_turns: set[Reference] = set()
        # The messages that are edited only if they turn out to differ.
        self._to_check: set[Reference] = set()
        self._side_effects, self._new_scene = SideEffects(), False
        self._clicked_mover: Reference | None = None
        self._pace, self._scene = "live", ""
        self._requests: dict[Reference, int] = {}

    async def note_opened(self, table: GameTable) -> None:
        """Note how the campaign stands before the work."""
        self._pace, self._scene = table.house.options.pace, table.campaign.clock.stamp
        self._clicked_mover = await live.clicked_mover(self.out, table)

    async def note_worked(self, table: GameTable) -> None:
        """Note whom the work's requests are to ping, while its transaction is still open."""
        self._requests = await prompts.gm_to_ask(table)

    def note_saved(self, table: GameTable) -> None:
        """Note what a committed action changed."""
        self.stale, self._side_effects = references.behind(table), table.side_effects
        self._new_records = {each.reference for each in table.records.values() if each.new}
        self._new_turns = {each.reference for each in table.records.values() if each.is_new_turn}
        self._to_check = references.always_shown(table) if table.acted else set()
        self._new_scene = self._scene != table.campaign.clock.stamp

    async def send(self, reply: Reply, shown: Callable[[], None]) -> bool:
        """Send a reply, then bring up to date the messages that the action left behind.

        Call `shown` once the member has seen some of it. Give False after a form, which nothing can follow.
        """
        parts: Sequence[Part] = reply if isinstance(reply, Sequence) else [reply]
        first, changed = parts[0] if parts else None, self.stale | self._new_records
        self.stale = set(filter(references.can_be_public, self.stale))
        in_place = isinstance(first, Message) and first.replaces and self.out.can_replace(first)
        picked = bool(routes.picks(self.interaction)) and not isinstance(first, Dialog)
        moves = self._clicked_mover is not None or any(isinstance(part, Post | Dismiss) for part in parts)
        self.out.clicked_will_go = moves and self.out.clicked is not None
        if picked and not in_place and self._clicked_mover is not None:
            self.stale.add(self._clicked_mover)
        if self._clicked_mover in self._to_check - {references.OWED} and not (self.stale or picked):
            # As the first answer to the click, this edit costs no request of its own.
            await self._recheck(SideEffects(), changed)
        if (
            self.out.clicked
            and not in_place
            and (self.stale or picked or not parts or isinstance(first, Post))
        ):
            # This keeps the clicked message within the interaction's reach.
            await self.out.acknowledge()
        for part in parts:
            match part:
                case Message():
                    await self._say(part)
                case Dialog():
                    await self.out.ask(part)
                    return False
                case Post():
                    await self._refresh(Reference("record", part.record), repost=True)
                    self.sent.add(None)
                case Ping():
                    await self._ping(part)
                case Dismiss():
                    await self.out.dismiss()
            shown()
        shown()
        if self._new_turns or self._new_scene:
            await self._refresh(references.OWED, repost=True)
        # What may move down the channel comes last, so that it ends up at the bottom.
        for subject in sorted(self.stale, key=lambda each: (each in self._to_check, each)):
            await self._refresh(subject)
        if self.out.owes_reply:
            # All that there was to show is in another channel.
            await self.out.send(private(_("Done.")))
        if picked:
            await self.out.clear_pick()
        await self._recheck(self._side_effects, changed)
        await live.refresh_private(self.out, changed, self._side_effects, skip=self.sent)
        return True

    @cached_property
    def _caller(self) -> Caller:
        return context.caller(self.interaction)

    async def _refresh(self, subject: Reference, *, repost: bool = False) -> None:
        self.stale.discard(subject)
        await live.refresh(
            self.out, self._caller, subject, repost=repost, new_turn=subject in self._new_turns
        )

    async def _say(self, message: Message) -> None:
        if self.interaction.guild_id is None:
            await self.out.send(message)
            return
        if message.subject and not message.private and (gm := self._requests.get(message.subject)):
            message = replace(message, pings=(*message.pings, gm))
        self.sent.add(await live.send(self.out, self._caller, message, new=self._new_records))
        if message.subject is not None and not message.private:
            self.stale.discard(message.subject)

    async def _ping(self, ping: Ping) -> None:
        others = tuple(dict.fromkeys(m for m in ping.members if m and m != self.interaction.user.id))
        if others and (self._pace == "post" or not ping.hand_off):
            words = join([*map(member, others), ping.words], " ")
            await self.out.send(Message([words, list(ping.buttons)], Tone.WAITING, pings=others))

    async def _recheck(self, effects: SideEffects, done: set[Reference]) -> None:
        """Edit what the action made untrue on the side, and add all that it may have to `done`."""
        if effects.logged or self._to_check:
            also, self._to_check = self._to_check, set()
            maybe, behind = await live.recheck(self.out, self._caller, effects, also, done=done)
            done |= maybe | behind
            for subject in sorted(behind):
                await self._refresh(subject)
