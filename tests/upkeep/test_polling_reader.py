from contextlib import ExitStack
from dataclasses import replace

from tablectl.formats.deck_file import Deck, Decks
from tablectl.formats.table_settings import Pn532Settings, TableSettings
from tablectl.sim.mischief import Field
from tablectl.sim.pn532 import SimPn532
from tablectl.upkeep.desk import work
from tablectl.upkeep.device_checks import check_devices
from tablectl.upkeep.enrolment import Enrolment

TAGS = [f"04{number:012X}" for number in range(3)]


def test_a_pn532_answers_the_doctor_and_a_stack_on_it_is_not_enrolled(hands, tmp_path):
    field = Field()
    board = SimPn532(tmp_path / "pn532", field)
    settings = Pn532Settings(port=str(board.path))

    def serving(*gestures):
        around = hands.doing(*gestures, gap=2)

        def sleep(seconds):
            # A sweep takes several exchanges, so time must pass at the listener's own pace.
            around.sleep(seconds)
            hands.clock.advance(seconds - 0.05)
            while board.serve():
                board.await_delivery()

        return replace(around, sleep=sleep)

    def stack():
        field.put(TAGS[1])
        field.put(TAGS[2])

    saved, notes = [], []
    with ExitStack() as cleanup:
        cleanup.callback(board.unplug)
        [found] = check_devices(TableSettings(readers=(settings,)), serving(lambda: None))
        assert (found.status, found.detail) == ("ok", "It answers.")
        job = Enrolment(Deck(name="red"), Decks(), saved.append)
        work(job, settings, serving(lambda: field.put(TAGS[0]), stack), notes.extend, None)
    assert [entry.tag for entry in saved[-1].cards] == TAGS[:1]
    assert "2 tags at once" in notes[-1].text
