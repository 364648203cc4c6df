"""What FAITH adds to the shared views."""

from bot.services.actions.likeliest import Choices, NpcTurn
from bot.services.core.entities import Character
from bot.services.faith.confrontation_state import ConfrontationView
from bot.services.faith.milestones import Board
from bot.services.fights.tracker import Tracker
from cogs.actions import turn_messages
from cogs.drawing.bars import bar
from cogs.faith import (
    confrontation_commands,
    confrontation_messages,
    hand_commands,
    initiative_buttons,
    milestone_buttons,
    milestone_messages,
    sheet_messages,
    skill_messages,
)
from cogs.game_views import GameViews
from cogs.ui import views
from cogs.ui.markup import join, md
from cogs.ui.message import Block, Button
from cogs.ui.views import Summary, View
from rules import text
from rules.faith.game import FAITH
from rules.faith.sheet import Sheet, State
from rules.games import VIEWS
from rules.language import _, pgettext, term


def _my_hand(tracker: Tracker) -> Button:
    return Button(pgettext("cards", "My hand"), hand_commands.OpenFightHand(tracker.fight.number), "primary")


def _other(tracker: Tracker, actor: Character) -> Button:
    return Button(_("Other…"), confrontation_commands.AskAction(actor.number, tracker.token))


def _awaited(tracker: Tracker) -> str:
    return text.listing((text.clip(name, 24) for name in tracker.awaited), most=6)


class Views(GameViews):
    """FAITH's sheet, turns and initiative."""

    identity = staticmethod(sheet_messages.identity)
    numbers = staticmethod(sheet_messages.numbers)
    bars = staticmethod(sheet_messages.bars)
    sheet_buttons = staticmethod(sheet_messages.buttons)
    public_buttons = staticmethod(sheet_messages.shared_buttons)
    instead_of_roll = staticmethod(skill_messages.show)

    def health(self, character: Sheet) -> str:
        """Show physical health as a bar, and neural health in numbers."""
        physical, neural = character.maximums
        mind = _("neural {left}/{most}").format(left=character.neural_health, most=neural)
        state = "" if character.state is State.NORMAL else character.state.words
        return join([bar(character.physical_health, physical), mind, state])

    def turn_buttons(self, tracker: Tracker, current: Character, end_turn: Button) -> list[Block]:
        """Offer the likeliest actions, and the form for any other."""
        if not (current.able and isinstance(choices := tracker.details, Choices)):
            return [[end_turn]]
        likeliest = turn_messages.offered(current, choices, tracker.token)
        return [*likeliest, [end_turn] if current.is_npc else [_other(tracker, current), end_turn]]

    def npc_turn(self, tracker: Tracker, turn: NpcTurn) -> list[Block]:
        """Offer each of an NPC's actions, and the form."""
        return [*turn_messages.for_gm(turn, tracker.token), [_other(tracker, turn.npc)]]

    def initiative_buttons(self, tracker: Tracker) -> list[Button]:
        """Offer the two ways to lay a card, while any is missing."""
        top_card = Button(_("Lay top card"), initiative_buttons.LayTopCard(tracker.fight.number))
        return [_my_hand(tracker), top_card] if tracker.awaited else []

    def initiative_line(self, tracker: Tracker) -> str:
        """Name those who have not laid a card."""
        names = _awaited(tracker)
        return _("Waiting for a card from {names}.").format(names=names) if names else ""

    def initiative_summary(self, tracker: Tracker) -> Summary:
        """Name those who have not laid a card, and offer the hand."""
        words = md(_("**Initiative** needs a card from {names}."), names=_awaited(tracker))
        return Summary(words, [_my_hand(tracker)])

    def tracker_note(self, tracker: Tracker) -> str:
        """Give the ambience."""
        suit = tracker.clock.ambience
        return _("Ambience: {suit}").format(suit=term(suit)) if suit else ""


def _open_milestone(board: Board) -> Summary:
    again = Button(_("Show the milestone"), milestone_buttons.RepostBoard(board.record.number), "primary")
    return Summary(md(_("A **milestone** has awards left to give.")), [again], gm_only=True)


def _open_confrontation(state: ConfrontationView) -> Summary:
    play, (actor, opponent) = state.play, state.names
    buttons = confrontation_messages.next_steps(state)
    if play.open:
        sentence = _("**{actor}** is in a confrontation with {opponent}.")
        return Summary(md(sentence, actor=actor, opponent=opponent), buttons)
    winner, loser = (opponent, actor) if play.winner else (actor, opponent)
    sentence = _("**{winner}** beat {loser}, and the damage is not applied yet.")
    if not state.record.value.won.results.hurts:
        sentence = _("**{winner}** beat {loser}, and the results are not applied yet.")
    return Summary(md(sentence, winner=winner, loser=loser), buttons, _("Waiting for the attacker or a GM"))


VIEWS[FAITH.key] = Views
views.register(Board, View(lambda board: milestone_messages.board(board)[0], _open_milestone))
views.register(
    ConfrontationView, View(confrontation_messages.show, _open_confrontation, needed_for_play=True)
)
