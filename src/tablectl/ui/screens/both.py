"""The wall and the dealer's panel on one display."""

from tablectl.ui.screens import dealer, theme, wall
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.key_caps import KeyCaps
from tablectl.ui.screens.scene import Scene


def draw(screen: Canvas, scene: Scene, caps: KeyCaps | None) -> None:
    if scene.wall_only:
        wall.draw(screen, scene)
        return
    box = screen.box
    rule = max(2, round(box.h / 360))
    if box.w >= box.h:
        room, panel = box.split_left(round(box.w - min(box.w * 0.34, box.h * 0.57)), rule)
        screen.fill(panel._replace(x=room.right, w=rule), theme.LINE)
    else:
        room, panel = box.split_top(round(box.h * 0.6), rule)
        screen.fill(panel._replace(y=room.bottom, h=rule), theme.LINE)
    wall.draw(screen.within(room, room.w, room.h), scene)
    dealer.draw(screen.within(panel, panel.w, panel.h), scene, caps)
