"""The Learn tab's examples, its tour and Why? mode. Each is loaded when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.board.present.presentation import Presentation
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages.learn import RestoreTourStop, StepExample, TakeTour, WhyPoint

if TYPE_CHECKING:
    from playlife.app.board.learn.tour import Tour
    from playlife.app.board.learn.why import WhyMode


def attach(parts: Parts, toolbox: Toolbox, presentation: Presentation) -> None:
    @cache
    def why() -> "WhyMode":
        from playlife.app.board.learn.why import WhyMode

        return WhyMode(parts, toolbox)

    def step_example(sent: StepExample) -> None:
        from playlife.app.board.learn.example import stepped

        parts.channel.send(stepped(sent.name, sent.cells))

    @cache
    def tour() -> "Tour":
        from playlife.app.board.learn.tour import Tour

        return Tour(parts, presentation)

    parts.channel.on(TakeTour, lambda sent: tour().start(sent.stop))
    parts.channel.on(RestoreTourStop, lambda sent: tour().expect(sent))
    parts.channel.on(StepExample, step_example)
    parts.modes.offer("why", why)
    parts.channel.on(WhyPoint, lambda sent: why().press(sent.x, sent.y))
