"""The decks of a running table, as the keypad and the desk work on them.

Every task names cards, and also tells by elimination which are elsewhere. So none runs while a hand is in
play or can be undone, whichever deck it is for: the box does not always know which deck was dealt.
"""

import math
from collections.abc import Sequence
from functools import partial

from tablectl.model.card import Card
from tablectl.model.commands import CloseHand, Shuffle
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.table.leading import SCANS_WAIT
from tablectl.runtime.decks.count import Count
from tablectl.runtime.decks.deck_list import DeckFile, DeckList
from tablectl.runtime.decks.enrolment import Enrolment
from tablectl.runtime.decks.jobs import DeckJob
from tablectl.runtime.decks.replacement import Replacement
from tablectl.runtime.decks.task import DeckTask
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.table_setup import TableSetup
from tablectl.ui.keypad.deck_controls import DeckView, TaskResult, TaskView

_ORDER = "The order is spades and diamonds from ace to king, then clubs and hearts from king to ace."


class LiveDecks:
    """Any thread may read its properties and lists. The rest is for the state thread."""

    def __init__(self, runner: NightRunner, setup: TableSetup) -> None:
        self._runner, self._setup = runner, setup
        self.files = DeckList(runner.session.data, setup)

    @property
    def task(self) -> TaskView | None:
        task = self._latest()
        return task.view if task and not task.over else None

    @property
    def result(self) -> TaskResult | None:
        """Of the last task, until the next hand."""
        task = self._latest()
        return task.result if task and task.over else None

    @property
    def has_reader(self) -> bool:
        return any(role != "off" for role in self._setup.settings.roles().values())

    def in_use(self) -> Sequence[DeckView]:
        return [each.view for each in self.files.in_use()]

    def question(self) -> str:
        night = self._runner.session.night
        if night and night.table.waiting:
            raise Refusal(
                "in_hand",
                "A deal has begun, and this would name its cards. "
                f"If it was a stray card, try again in {SCANS_WAIT // 1000} seconds.",
            )
        if self._setup.in_hand:
            raise Refusal("in_hand", "A hand is in play, and this would name its cards. Finish it first.")
        words = ["The box cannot tell if cards are out. Go on only if nobody holds any."] * self._untracked()
        words += ["This names cards, so UNDO will no longer reach the last hand."] * self._undoable()
        words += [
            "The shoe must be shuffled afterwards, since its cards will have been seen."
        ] * self._mid_shoe()
        return " ".join(words)

    def enrol(self, name: str, packs: int, jokers: int, *, closing: bool = False) -> None:
        self._enrol(self.files.new(name, packs, jokers), closing)

    def carry_on(self, name: str, *, closing: bool = False) -> None:
        self._enrol(self._readable(name), closing)

    def verify(self, name: str, *, closing: bool = False) -> None:
        path, deck, _ = self._readable(name)
        self._begin(Count(deck, self.files.others(path)), name, f"Verifying {name}", closing)

    def replace(self, name: str, card: Card, *, closing: bool = False) -> None:
        path, deck, _ = self._readable(name)
        last = self._latest()
        lost = last.job.missing if last and isinstance(last.job, Count) else ()
        try:
            job = Replacement(deck, card, self.files.others(path), partial(self.files.save, path), lost)
        except SetupError as error:
            # That this card has no tag is news too, while an unread card may be in a hand.
            self._clear_table(closing)
            raise Refusal("bad_deck", str(error)) from None
        self._begin(job, name, f"Replacing a card of {name}", closing)

    def remove(self, name: str) -> None:
        self.files.remove(name)
        if self._latest():
            # Or its next scan would save the deck, and so list it again.
            self._setup.end()
            self._setup.task = None

    def correct(self, word: str) -> None:
        if (task := self._latest()) is None or task.over:
            raise Refusal("moved_on", "That has ended. Begin it again.")
        task.correct(word)

    def stop(self) -> TaskResult | None:
        if (task := self._latest()) and not task.over:
            task.tick(math.inf)
            self._setup.end()
        return self.result

    def tick(self, now: float) -> float:
        """Takes the scans that have waited long enough. Returns when it is next needed."""
        if (task := self._latest()) is None or task.over:
            return math.inf
        task.tick(now)
        return task.due

    def _enrol(self, file: DeckFile, closing: bool) -> None:
        job = Enrolment(file.deck, self.files.others(file.path), partial(self.files.save, file.path))
        self._begin(job, file.deck.name, f"Enrolling {file.deck.name}", closing, _ORDER)

    def _begin(self, job: DeckJob, deck: str, title: str, closing: bool, order: str = "") -> None:
        """The hand is closed last, so that a request which is refused costs no undo."""
        if not self.has_reader:
            raise Refusal("no_reader", "This table has no card reader. Add one under This box, Devices.")
        self._clear_table(closing)
        self._setup.begin(DeckTask(job, deck, title, order, self._setup.settings, self._last_hand()))

    def _clear_table(self, closing: bool) -> None:
        if question := self.question():
            if not closing:
                raise Refusal("hand_open", question, question=True)
            if mid_shoe := self._mid_shoe():
                self._runner.submit(Shuffle())
            if mid_shoe or self._undoable():
                self._runner.submit(CloseHand())

    def _readable(self, name: str) -> DeckFile:
        if (found := self.files.find(name)).problem:
            raise Refusal("bad_deck", found.problem)
        return found

    def _latest(self) -> DeckTask | None:
        task = self._setup.task
        if not isinstance(task, DeckTask) or self._setup.in_hand:
            return None
        return None if task.over and task.after_hand != self._last_hand() else task

    def _last_hand(self) -> int:
        night = self._runner.session.night
        return night.table.state.hand_number if night else 0

    def _undoable(self) -> bool:
        night = self._runner.session.night
        return bool(night and any(step.before.in_hand for step in night.table.steps))

    def _untracked(self) -> bool:
        """Whether a hand may be in play without the box."""
        night = self._runner.session.night
        if night is None or night.table.directives.finished or len((state := night.table.state).seats) < 2:
            return False
        poker, blackjack = state.hand, state.contest and state.contest.hand
        return not state.tracks_bets or "abandoned" in (poker and poker.stage, blackjack and blackjack.step)

    def _mid_shoe(self) -> bool:
        night = self._runner.session.night
        contest = night.table.state.contest if night and not night.table.directives.finished else None
        return bool(contest and contest.shoe.dealt)
