"""The top bar's menu, which folds into a pop-up where the window is narrow, and the help in it."""

from playlife.page.dom import by_id, listen, on_click


def wire() -> None:
    on_click("show-help", lambda: by_id("help").togglePopover(True))
    listen(by_id("menu"), "click", lambda _: by_id("menu").togglePopover(False), capture=True)
