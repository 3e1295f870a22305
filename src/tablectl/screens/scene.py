"""All that one frame is drawn from."""

from tablectl.keypad.display import PadView
from tablectl.views import PublicView, View


class Scene(View, frozen=True, kw_only=True):
    # None until a house has been picked; the keypad's menu is then all there is to show.
    view: PublicView | None
    pad: PadView
    # Device name: what is wrong with it.
    faults: dict[str, str] = {}
    # Why the journal cannot be written, while it cannot.
    not_saving: str = ""
