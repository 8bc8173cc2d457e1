"""Forward pointer and wheel events as they are. The worker turns them into strokes and gestures."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.tools import Pointer, PointerPhase
from playlife.app.messages.view import Pan, Zoom
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import listen

HOLD_MILLISECONDS = 500
PIXELS_PER_WHEEL_UNIT = (1, 33, 400)  # by deltaMode: pixels, lines, pages
WHEEL_PIXELS_TO_DOUBLE = 240
MOST_DOUBLINGS = 2  # in one event
PINCH_PIXELS_TO_DOUBLE = 70  # a trackpad pinch arrives as a wheel with Ctrl held, in much smaller steps


def forward(worker: Connection) -> None:
    # The canvas fills the window, so client coordinates are its own.
    # A restarted worker gets a new canvas, so events are heard on the stage around it.
    stage = js.document.querySelector(".stage")
    held: set[int] = set()
    hold_timer = 0

    def send(phase: PointerPhase, event: Any) -> None:
        pointer = Pointer(
            phase=phase,
            id=event.pointerId,
            x=event.clientX,
            y=event.clientY,
            kind=event.pointerType,
            button=event.button,
        )
        worker.send(pointer)

    hold = jsffi.create_proxy(lambda event: send("hold", event) if event.pointerId in held else None)

    def press(event: Any) -> None:
        nonlocal hold_timer
        js.clearTimeout(hold_timer)
        if event.pointerType == "touch" and js.document.querySelector(":popover-open"):
            return  # The tap is meant to close the pop-up, not to draw.
        held.add(event.pointerId)
        event.target.setPointerCapture(event.pointerId)
        send("down", event)
        if event.pointerType != "mouse":
            hold_timer = js.setTimeout(hold, HOLD_MILLISECONDS, event)

    def move(event: Any) -> None:
        if event.pointerId not in held:
            return
        # The browser merges the moves of one frame, and a fast curve needs them all. Plain HTTP lacks this API.
        moves = list(event.getCoalescedEvents()) if hasattr(event, "getCoalescedEvents") else []
        for each in moves or [event]:
            send("move", each)

    def release(phase: PointerPhase, event: Any) -> None:
        if event.pointerId in held:
            held.remove(event.pointerId)
            send(phase, event)

    def turn_wheel(event: Any) -> None:
        event.preventDefault()
        unit = PIXELS_PER_WHEEL_UNIT[event.deltaMode]
        if abs(event.deltaX) > abs(event.deltaY):
            worker.send(Pan(dx=-event.deltaX * unit, dy=0))
            return
        pixels_to_double = PINCH_PIXELS_TO_DOUBLE if event.ctrlKey else WHEEL_PIXELS_TO_DOUBLE
        doublings = max(-MOST_DOUBLINGS, min(MOST_DOUBLINGS, -event.deltaY * unit / pixels_to_double))
        worker.send(Zoom(factor=2.0**doublings, x=event.clientX, y=event.clientY))

    def on_board(name: str, handler: Callable[[Any], object], **options: bool) -> None:
        listen(stage, name, lambda event: event.target.id == "board" and handler(event), **options)

    on_board("pointerdown", press)
    on_board("pointermove", move)
    on_board("pointerup", lambda event: release("up", event))
    on_board("pointercancel", lambda event: release("cancel", event))
    on_board("wheel", turn_wheel, passive=False)
    on_board("contextmenu", lambda event: event.preventDefault())
    # Otherwise Chromium takes a quick drag for a fling, and swallows the next tap on a button to stop it.
    on_board("touchmove", lambda event: event.cancelable and event.preventDefault(), passive=False)
