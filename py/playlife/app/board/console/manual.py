"""What the console tells someone who asks for help, or who tries what a page cannot do."""

import inspect
import textwrap
from collections.abc import Callable

import playlife
from playlife.app.board.console.script import NO_INPUT
from playlife.errors import sentence

_WIDTH = 44  # Characters


def show_help(thing: object = playlife) -> None:
    """Replaces `help`, which would wait for keys, and whose text for our classes is too wide for a phone."""
    ours = _our_class(thing) or thing
    module = ours.__name__ if inspect.ismodule(ours) else getattr(ours, "__module__", "")
    if str(module).partition(".")[0] == "playlife":
        if inspect.isroutine(ours):
            print(textwrap.fill(_call(ours), _WIDTH, subsequent_indent="    "), end="\n\n")
        print(inspect.getdoc(ours) or "")
    else:
        import pydoc

        print(pydoc.plain(pydoc.render_doc(thing, "%s")))


def _our_class(thing: object) -> type | None:
    kind = thing if isinstance(thing, type) else type(thing)
    return next((each for each in (playlife.Universe, playlife.Pattern) if issubclass(kind, each)), None)


def _call(function: Callable[..., object]) -> str:
    """Its name and parameters, without their types."""
    parameters = inspect.signature(function).parameters.values()
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"{function.__name__}{plain}"


def advice_on(error: BaseException) -> str:
    if isinstance(error, EOFError) and str(error) == NO_INPUT:
        return sentence("Put the answer in the code instead, as in n = 5, and run it again.")
    if isinstance(error, ModuleNotFoundError):
        return sentence("The page has only the everyday parts of the standard library and NumPy.")
    return ""
