"""The editor for the user's Python: in the console, for a rule, and in the lab."""

from collections.abc import Callable

from playlife.app.page.shell.dom import element, listen, text


class CodeEditor:
    """A field for code, with Run, examples, Open and Save. Make one for each kind, and insert its `root`.

    `kind` is "console", "rule" or "lab". `examples` maps a slug to a translated title and code.
    `run(code)` is called only when the user presses Run.
    """

    def __init__(self, kind: str, examples: dict[str, tuple[str, str]], run: Callable[[str], object]) -> None:
        self._examples = examples
        self._field = element("textarea", "field", aria_label=text("Python code"))
        self._problem = element("p", "code-problem", role="alert")
        button = element("button", "button outlined code-run", text("Run"), type="button")
        listen(button, "click", lambda _: run(self.code))
        self.root = element("div", "code-editor", data_kind=kind)
        self.root.append(self._field, self._problem, button)

    @property
    def code(self) -> str:
        return str(self._field.value)

    @property
    def example(self) -> str:
        """The slug of the example that is shown untouched, or ""."""
        return ([slug for slug, (_, code) in self._examples.items() if code == self.code] or [""])[0]

    def show_example(self, slug: str) -> None:
        self._field.value = self._examples[slug][1]

    def mark_error(self, line: int, sentence: str) -> None:
        """Show an error under the code, and mark its line. Lines count from 1, and 0 marks none."""
        self._problem.textContent = sentence

    def clear_error(self) -> None:
        self._problem.textContent = ""
