"""The figures of what was identified, the key to its map of periods, and the copy as text."""

from playlife.app.messages.inspect import PERIOD_MAP, Identified, ShowPeriods
from playlife.app.page.inspect import findings
from playlife.app.page.shell import clipboard, keys, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, on_click, set_flag, show_error, text
from playlife.app.page.shell.notices import Notices


class Figures:
    """Shows the statistics and the period legend of an Identify result, and copies them as text."""

    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker, self._notices = worker, notices
        self._text = ""
        on_click("show-periods", lambda: self._show_map(not self._map_shown()))
        on_click("copy-finding", lambda: clipboard.write(self._text, self._report_copy))
        keys.bind("escape", lambda: self._show_map(False), "", self._map_shown)
        worker.watch(PERIOD_MAP, self.mark_map)

    def show(self, found: Identified | None) -> None:
        rows, key = [], []
        for label, value, meaning in findings.figures(found) if found else ():
            rows += [element("dt", content=label, title=meaning), element("dd", content=value)]
        for each in found.cell_periods if found else ():
            swatch, item = element("i"), element("li", content=findings.cell_period(each))
            swatch.style.background = each["colour"]
            item.prepend(swatch)
            key.append(item)
        by_id("finding-figures").replaceChildren(*rows)
        by_id("finding-periods").replaceChildren(*key)
        by_id("finding-figures").hidden = not rows
        by_id("finding-periods").hidden = by_id("show-periods").hidden = not key
        by_id("finding-actions").hidden = not found
        self._text = findings.as_text(found) if found else ""

    def mark_map(self, state: str) -> None:
        by_id("show-periods").disabled = not state
        set_flag(by_id("show-periods"), "aria-pressed", state == "shown")

    def _map_shown(self) -> bool:
        return self._worker.status(PERIOD_MAP) == "shown"

    def _show_map(self, on: bool) -> None:
        self._worker.send(ShowPeriods(on=on))
        if on:
            panel.close_sheet()

    def _report_copy(self, copied: bool) -> None:
        if copied:
            self._notices.notice(text("Copied to the clipboard."))
        else:
            show_error(text("The browser would not copy the text."))
